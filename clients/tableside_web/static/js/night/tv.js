// A night on the wall. Nobody touches it, so it turns its own pages.

import { isolated } from "../connection/typed.js";
import { t } from "../translations/words.js";
import { build, h, render } from "../ui/dom.js";
import { stayAwake } from "../ui/wake-lock.js";
import { headcount, liveTables, titleOf } from "./facts.js";
import { sentAway } from "./guest-page.js";
import { TvBoard } from "./tv-board.js";
import { overview } from "./tv-overview.js";
import { turnPages } from "./tv-pages.js";

const PAGE_SECONDS = 8;
const STOP_SECONDS = 24;
const RESULT_MS = 2 * 60 * 1000;

export class TvPage {
  element = build(h(".night-tv"));
  #closing = new AbortController();
  #seconds = 0;
  /** Where the tour is. The number 0 is the overview. */ #stop = { number: 0, code: "", since: 0 };

  /** @param {Night} night @param {import("../connection/journal.js").Journal} journal */
  constructor(night, journal) {
    this.night = night;
    this.title = night.view?.name;
    this.board = new TvBoard(night, journal, () => this.#draw());
    const { signal } = this.#closing;
    stayAwake(signal);
    addEventListener("resize", () => this.#draw(), { signal });
    this.ticker = setInterval(() => this.#tick(), 1000);
    // It must be in the page before anything can be measured.
    requestAnimationFrame(() => this.#follow());
  }

  leave() {
    clearInterval(this.ticker);
    this.#closing.abort();
    this.board.close();
  }

  close() {
    this.leave();
  }

  /** @param {Data} message */
  update(message) {
    this.board.hear(message);
    if (["night", "night_patch", "address", "link"].includes(message.type)) this.#follow();
  }

  #tick() {
    if (++this.#seconds % PAGE_SECONDS === 0) this.#follow();
  }

  #follow() {
    if (this.#closing.signal.aborted) return;
    const { view } = this.night;
    this.board.show(view && (view.tv === "tour" ? this.#toured(view) : this.#featured(view)));
    this.#draw();
  }

  /** The chosen table or its latest rematch, until its result has been up for long enough.
   * @param {Data} view */
  #featured({ tv, tables }) {
    const hasBegun = (/** @type {string} */ code) => tables[code] && tables[code].status !== "open";
    let code = tv;
    while (hasBegun(tables[code]?.rematch)) code = tables[code].rematch;
    if (!hasBegun(code) || tables[code].private) return null;
    const { ended_at } = tables[code];
    return ended_at && this.night.connection.now() - ended_at > RESULT_MS ? null : code;
  }

  /** @param {Data} view */
  #toured(view) {
    const { number, code, since } = this.#stop;
    const isLost = code && (!view.tables[code] || view.tables[code].private);
    if (isLost || this.#seconds - since >= STOP_SECONDS) {
      const next = liveTables(view).find(
        (table) => table.number > number && table.status === "playing" && !table.private,
      );
      this.#stop = { number: next?.number ?? 0, code: next?.code ?? "", since: this.#seconds };
    }
    return this.#stop.code || null;
  }

  #draw() {
    const { night, board, element } = this;
    const { view } = night;
    if (this.#closing.signal.aborted) return;
    if (!view) return render(element, sentAway());
    this.title = view.name;
    const table = board.page && view.tables[board.page.code];
    const text = view.announcement?.text;
    const news = text && h("p.tv-news", { class: text.length > 70 ? "long" : "" }, isolated(text));
    const name = h("h1", {}, isolated(view.name));
    if (table) {
      const title = `${titleOf(table)} · ${night.game(table.game).title}`;
      const code = h("b.code", {}, view.code.replace(/...(?=.)/g, "$& "));
      board.drawWayIn(view);
      const strip = h("header.tv-strip", {}, h("h2", {}, title), news || name, view.open && code);
      return render(element, strip, board.page?.element);
    }
    const state = [view.round > 0 && t("Round {round} of the night", view), headcount(view)];
    const top = h("header.tv-top", {}, name, h("p", {}, state.filter(Boolean).join(" · ")));
    render(element, top, overview(night, view), news);
    turnPages(element, Math.floor(this.#seconds / PAGE_SECONDS));
  }
}
