// One table's real board on a night's TV. It only ever watches, so it is never sent a hand.

import { ignoreRefusal } from "../../sdk/refusal.js";
import { MyTables } from "../connection/my-tables.js";
import { LoadedBoard } from "../kit/loading.js";
import { TablePage } from "../pages/table.js";
import { language } from "../translations/words.js";
import { build, h, render } from "../ui/dom.js";
import { wayIn } from "./widgets.js";

export class TvBoard {
  /** @type {TablePage | null} */ page = null;
  /** @type {string | null} */ #wanted = null;
  #isClosed = false;
  #changing = Promise.resolve();
  /** It stands where a table's own invitation would, which is no use to a newcomer. */
  #wayIn = build(h(".tv-dock"));

  /** @param {Night} night @param {import("../connection/journal.js").Journal} journal
   * @param {() => void} redraw */
  constructor(night, journal, redraw) {
    this.night = night;
    this.journal = journal;
    this.redraw = redraw;
    // The organiser's own browser may hold a seat there, and must not resume at it.
    night.connection.wantsASeat = false;
  }

  /** @param {string | null} code */
  show(code) {
    if (code === this.#wanted) return;
    this.#wanted = code;
    this.#changing = this.#changing.then(() => this.#change(code));
  }

  close() {
    this.#isClosed = true;
    this.#giveUp();
  }

  /** @param {Data} message */
  hear(message) {
    const { view } = this.night.connection;
    if (!this.page || view?.you === null) return this.page?.update(message);
    this.#giveUp();
    this.redraw();
  }

  /** @param {Data} view The night's. */
  drawWayIn({ open, code }) {
    render(this.#wayIn, open && wayIn(this.night.connection, code));
  }

  /** The overview shows until the next try. */
  #giveUp() {
    this.#wanted = null;
    this.#drop();
  }

  #drop() {
    this.page?.close();
    this.page = null;
  }

  /** @param {string | null} code */
  async #change(code) {
    if (code !== this.#wanted || this.#isClosed) return;
    try {
      if (code) await this.#watch(code);
      else {
        this.#drop();
        await this.night.connection.request("detach");
      }
    } catch (error) {
      ignoreRefusal(error);
      if (code === this.#wanted) this.#giveUp();
    }
    this.redraw();
  }

  /** The last board stays up until this one is ready. @param {string} table */
  async #watch(table) {
    const { night, journal } = this;
    const { connection } = night;
    const game = night.game(night.view?.tables[table]?.game);
    const asked = { game: game.id, table, lang: language() };
    const described = await connection.request("describe", asked);
    if (table !== this.#wanted) return;
    await connection.request("watch", { table });
    const board = await new LoadedBoard().load(described.board);
    if (table !== this.#wanted || connection.view?.you !== null) return board.unload();
    this.#drop();
    const noTables = new MyTables(connection, () => {});
    this.page = new TablePage(connection, journal, noTables, board, game, described, true);
    this.page.element.append(this.#wayIn);
  }
}
