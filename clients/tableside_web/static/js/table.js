// The page for a table: the board, the dock with the hand and the question, and the log.

import { boardFor } from "./boards/index.js";
import { chime } from "./chime.js";
import { choices } from "./choices.js";
import { Chooser } from "./chooser.js";
import { commands, showRules } from "./commands.js";
import { attempt, form, textBox } from "./dialogs.js";
import { button, h, prefersStillness, redraw } from "./dom.js";
import { DoubleTapGuard } from "./double-tap.js";
import { invitation, openTable } from "./invitation.js";
import { Scene } from "./scene.js";
import { menuButton, settings, topBar } from "./settings.js";
import { finalScores, headline, seatNotes } from "./status.js";
import { showLog } from "./table-log.js";
import { oneLine } from "./typed.js";
import { t } from "./words.js";

const LATEST = 3;

export class TablePage {
  /** @type {Chooser | null} */ #chooser = null;
  /** @type {number | null} The prompt whose answer is on its way. */ #answered = null;
  /** What was last touched. */ #about = "";
  #wasMyTurn = false;
  #parts = {
    headline: h("h2", { "aria-live": "polite" }),
    notes: h(".notes"),
    latest: h(".latest", { "aria-live": "polite" }),
    board: h(".board"),
    dock: h("section.dock", { "aria-label": t("Your move"), tabindex: -1 }),
    log: h(".log", { tabindex: 0, role: "group", "aria-label": t("Log and chat") }),
  };

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {import("./table-log.js").TableLog} log
   * @param {Data} game Its entry in `games`. @param {Data} described @param {boolean} forTv
   */
  constructor(connection, log, game, described, forTv) {
    this.connection = connection;
    this.log = log;
    this.game = game;
    this.described = described;
    this.board = boardFor(game.id);
    this.scene = new Scene(connection.view ?? {}, described);
    this.code = this.scene.table.code;

    const parts = this.#parts;
    const menu = menuButton(() => [...commands(this.scene, connection, described), ...settings()]);
    const status = h(".status", {}, h(".turn", {}, parts.headline, parts.notes), parts.latest);
    const below = forTv ? invitation(connection, this.code) : this.#chatBox();
    this.element = h(
      ".page.table",
      { class: forTv ? "tv" : "" },
      topBar(
        game.title,
        button(t("Rules"), () => showRules(this.scene), "quiet"),
        menu,
      ),
      h(
        "main",
        {},
        status,
        h(
          ".scroll",
          {},
          parts.board,
          h("aside", {}, h("h2", {}, t("Log and chat")), parts.log, below),
        ),
        parts.dock,
      ),
    );
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      this.#chooser?.back();
      this.#draw();
    });
    this.doubleTap = new DoubleTapGuard(this.element);
    this.ticker = setInterval(() => redraw(parts.notes, seatNotes(this.scene, connection)), 1000);
    queueMicrotask(() => this.update());
  }

  close() {
    clearInterval(this.ticker);
  }

  /** @param {Data} message */
  update(message = {}) {
    const { view } = this.connection;
    if (!view || view.table.code !== this.code) return;
    this.scene = new Scene(view, this.described);
    const someoneElse = (/** @type {Data} */ event) => "seat" in event && event.seat !== view.you;
    if (message.events?.some(someoneElse)) this.doubleTap.disarm();
    const prompt = view.prompt?.id === this.#answered ? null : view.prompt;
    const isNew = prompt?.id !== this.#chooser?.prompt.id;
    if (isNew)
      [this.#chooser, this.#about] = [prompt && new Chooser(prompt, this.board, this.scene), ""];

    const myTurn = view.table.waiting.includes(view.you);
    if (myTurn && !this.#wasMyTurn) chime();
    this.#wasMyTurn = myTurn;
    this.element.classList.toggle("my-turn", myTurn);
    document.title = `${myTurn ? `▶ ${t("Your turn")} · ` : ""}${this.game.title}`;
    this.#draw();
    if (isNew && prompt && !prompt.optional) this.#bringIntoSight();
  }

  #draw() {
    const [{ scene, connection }, parts] = [this, this.#parts];
    const hadFocus = [parts.board, parts.dock].some((part) =>
      part.contains(document.activeElement),
    );
    scene.chooser = this.#chooser;
    scene.onTouch = (target, about) => {
      this.#about = about;
      this.#settle(this.#chooser?.touch(target) ?? null);
    };
    if (parts.headline.textContent !== headline(scene))
      parts.headline.textContent = headline(scene);
    redraw(parts.notes, seatNotes(scene, connection));
    showLog(parts.latest, scene, this.log.entries.slice(-LATEST));
    showLog(parts.log, scene, this.log.entries);
    redraw(
      parts.board,
      scene.table.result && finalScores(scene),
      scene.public ? this.board.draw(scene) : openTable(scene, connection, this.game),
    );
    redraw(parts.dock, this.#dock());
    if (this.element.matches(".tv")) this.#fitTheScreen();
    // The keyboard must not be dropped at the top of the page each time a button goes.
    if (hadFocus && document.activeElement === document.body)
      parts.dock.focus({ preventScroll: true });
    if (scene.table.result && !this.sawTheEnd) parts.board.scrollIntoView();
    this.sawTheEnd = Boolean(scene.table.result);
  }

  /** Nobody can scroll a TV, so its board is made as large as fits. */
  #fitTheScreen() {
    const { board } = this.#parts;
    for (let tenths = 16; tenths >= 6; tenths--) {
      board.style.setProperty("--zoom", String(tenths / 10));
      if (board.scrollHeight <= board.clientHeight) return;
    }
  }

  #dock() {
    const { scene, connection } = this;
    if (scene.table.result) {
      const next = commands(scene, connection, this.described).slice(0, 3);
      return h(
        ".offers",
        {},
        next.map(([label, deed], index) => button(label, deed, index ? "" : "main")),
      );
    }
    const asked = this.#chooser && choices(scene, this.#chooser, (move) => this.#settle(move));
    const undo = () => attempt(() => connection.request("undo"));
    const extras = [
      asked?.extras,
      scene.you !== null && scene.table.undo === scene.you && button(t("Undo"), undo, "quiet"),
    ];
    const sending = !connection.online && scene.prompt?.id === this.#answered;
    const about = this.#about && h("p.about", {}, this.#about);
    const words = h(
      "div",
      { "aria-live": "polite" },
      asked?.question,
      about || null,
      sending && h("p.question", {}, t("Your move will be sent as soon as the link is back.")),
    );
    return [
      h(".asking", {}, words, extras),
      asked && h(".offers", {}, asked.offers),
      scene.private && this.board.hand && h(".hand", {}, this.board.hand(scene)),
    ];
  }

  /** @param {Data | null} move */
  async #settle(move) {
    const prompt = this.#chooser?.prompt;
    if (!move || !prompt) {
      this.#draw();
      if (this.#chooser?.touched.length) this.#bringIntoSight();
      return;
    }
    this.#answered = prompt.id;
    this.doubleTap.arm();
    this.update();
    if (await attempt(() => this.connection.request("move", { prompt: prompt.id, move }))) return;
    this.#answered = null;
    this.update();
  }

  /** On a phone the board is taller than the screen. */
  #bringIntoSight() {
    const { board, latest, dock } = this.#parts;
    const midMove = Boolean(this.#chooser?.touched.length);
    const lit = [...board.querySelectorAll(".lit, .ghost")];
    const inSight = lit.some((each) => {
      const { top, bottom } = each.getBoundingClientRect();
      return (
        top >= latest.getBoundingClientRect().bottom && bottom <= dock.getBoundingClientRect().top
      );
    });
    const behavior = prefersStillness() ? "auto" : "smooth";
    if (!lit.length && !midMove) board.scrollIntoView({ behavior });
    else if (midMove || !inSight) {
      (lit[0]?.closest(".reserve, .map, .field") ?? lit[0])?.scrollIntoView({
        block: "nearest",
        behavior,
      });
    }
  }

  #chatBox() {
    const box = textBox(t("Say something"), {
      maxlength: 500,
      required: true,
      placeholder: t("Say something"),
    });
    const send = async () => {
      if (box.readOnly) return;
      box.readOnly = true;
      // Cleared only once it has been stored, so that a refusal loses nothing.
      const text = oneLine(box.value);
      if (!text || (await attempt(() => this.connection.request("chat", { text })))) box.value = "";
      box.readOnly = false;
    };
    return form(send, t("Send"), box);
  }
}
