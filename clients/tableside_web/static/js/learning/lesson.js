// A lesson's pages, one at a time. The server keeps the script; only the reading is done here.

import { t } from "../translations/words.js";
import { attempt } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";

/** @param {Connection} connection @param {string} game */
export async function startLesson(connection, game) {
  location.hash = (await connection.request("learn", { game })).table;
}

export class Guide {
  /** @type {import("./kept-seat.js").KeptSeat | null} */ keptSeat = null;
  /** @type {Data} */ #lesson = { guiding: false, pages: [] };
  /** Among the pages of this step. */ #index = 0;

  /** @param {Connection} connection @param {() => void} onStep Called when a page is turned. */
  constructor(connection, onStep) {
    this.connection = connection;
    this.onStep = onStep;
  }

  /** @param {Data | undefined} lesson `table.lesson`, which each patch changes in place. */
  follow(lesson) {
    if (!lesson || this.connection.view?.you === null) return;
    if (lesson.read !== this.#lesson.read) this.#index = 0;
    this.#lesson = { ...lesson };
  }

  /** @returns {boolean} */
  get isOn() {
    return this.#lesson.guiding;
  }

  /** Null while the server makes a move. @returns {{text: string, show: string[]} | null} */
  get page() {
    return this.#lesson.pages[this.#index] ?? null;
  }

  /** The move that this page asks for. @returns {Data | null} */
  get move() {
    return this.#isLastOfStep ? this.#lesson.move : null;
  }

  get canGoBack() {
    return this.page !== null && this.#index > 0;
  }

  get progress() {
    const { read, length } = this.#lesson;
    return t("Lesson {page}/{pages}", {
      page: read + (this.page ? this.#index + 1 : 0),
      pages: length,
    });
  }

  get #isLastOfStep() {
    return this.#index === this.#lesson.pages.length - 1;
  }

  /** @param {number} by */
  turnPage(by) {
    this.#index += by;
    this.onStep();
  }

  end() {
    return attempt(() => this.connection.request("end_lesson"));
  }

  /** The dock, for a page that asks for no move. @param {TableScene} scene */
  reading(scene) {
    const wayBack = (this.#isLastOfStep && this.keptSeat?.wayBack) || [];
    return h(
      ".reading",
      {},
      h("p.taught", { "aria-live": "polite" }, scene.say(this.page?.text ?? "")),
      h(
        ".row",
        {},
        this.canGoBack && button(t("Back"), () => this.turnPage(-1), "quiet"),
        wayBack.map(([label, go]) => button(label, go)),
        this.#isLastOfStep
          ? button(t("Play on"), () => this.end(), "main")
          : button(t("Next"), () => this.turnPage(1), "main"),
      ),
    );
  }
}
