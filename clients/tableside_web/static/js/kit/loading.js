// Fetching a game's own board, and doing without it if it fails.

import { t } from "../translations/words.js";
import { toast } from "../ui/dialogs.js";
import { build, h } from "../ui/dom.js";
import { fetchSheets } from "./art.js";
import { GENERIC } from "./generic.js";

export class LoadedBoard {
  /** @type {Board} */ board = GENERIC;
  /** @type {Element[]} Its styles and its pictures. */ #added = [];

  /** @param {string | null} folder As `describe` gives it. */
  async load(folder) {
    if (!folder) return this;
    const styles = build(h("link", { rel: "stylesheet", href: `${folder}board.css` }));
    const styled = new Promise((done) => Object.assign(styles, { onload: done, onerror: done }));
    document.head.append(styles);
    this.#added.push(styles);
    try {
      this.board = (await import(new URL(`${folder}board.js`, location.href).href)).default;
      const sheets = await fetchSheets((this.board.sheets ?? []).map((file) => folder + file));
      this.#added.push(document.body.appendChild(sheets));
      await styled;
    } catch (error) {
      this.#giveUp(error);
    }
    return this;
  }

  /** Do something with the board. If that throws, do it again with the generic one.
   * @template T @param {(board: Board) => T} deed */
  use(deed) {
    try {
      return deed(this.board);
    } catch (error) {
      if (this.board === GENERIC) throw error;
      this.#giveUp(error);
      return deed(GENERIC);
    }
  }

  unload() {
    for (const element of this.#added) element.remove();
  }

  /** @param {unknown} error */
  #giveUp(error) {
    console.warn("This game's board failed.", error);
    toast(t("This game's own board failed, so here is a plain one."));
    this.unload();
    this.board = GENERIC;
  }
}
