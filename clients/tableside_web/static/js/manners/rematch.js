// After a game: asking the same people to another, and being asked.

import { entropy } from "../../sdk/entropy.js";
import { ignoreRefusal } from "../../sdk/refusal.js";
import { normalCode } from "../connection/typed.js";
import { settleAt } from "../pages/new-table.js";
import { language, t } from "../translations/words.js";
import { attempt, pick, toast } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";

// A TV leaves the final scores up for this long.
const TV_FOLLOWS_MS = 6000;
const MOST_REMEMBERED = 20;

/** @param {string} code */
function noteAnswered(code) {
  save({ answered: [...new Set([code, ...saved.answered])].slice(0, MOST_REMEMBERED) });
}

export class Rematch {
  /** @type {Data[]} */ #games = [];
  #isPutOff = false;
  /** @type {Promise<unknown> | null} */ #lookingUp = null;
  #following = 0;

  /** @param {import("../pages/table.js").TablePage} page @param {MyTables} mine
   * @param {() => void} redraw */
  constructor(page, mine, redraw) {
    this.page = page;
    this.mine = mine;
    this.redraw = redraw;
  }

  close() {
    clearTimeout(this.#following);
  }

  /** Call it whenever the table has changed. */
  follow() {
    const { scene, forTv } = this.page;
    const { rematch, code } = scene.table;
    if (!rematch) return;
    if (!forTv) this.#lookingUp ??= this.#lookUp().catch(ignoreRefusal);
    // A night's TV page chooses for itself what to show.
    else if (normalCode(location.hash) === code)
      this.#following ||= setTimeout(() => location.replace(`#${rematch}/tv`), TV_FOLLOWS_MS);
  }

  putOff() {
    this.#isPutOff = Boolean(this.page.scene.table.rematch);
  }

  /** It covers the stage until the player answers it or puts it off. */
  card() {
    if (!this.#isAsked || this.#isPutOff) return null;
    const { scene, journal, game } = this.page;
    const fields = { name: scene.names[journal.rematchAsker ?? -1], game: this.#title };
    let words = t("You are asked to a game of {game}, with the same people.", fields);
    if (fields.name && fields.game === game.title)
      words = t("{name} wants a rematch of {game}.", fields);
    else if (fields.name) words = t("{name} asks you all to play {game} next.", fields);
    const later = () => {
      this.putOff();
      this.redraw();
    };
    return h(
      "section.moment.asked",
      { "aria-label": t("Another game?") },
      h("h2", {}, t("Another game?")),
      h("p", { role: "alert" }, h("b", {}, words)),
      h(
        ".row",
        {},
        button(t("See the scores"), later, "quiet"),
        button(t("Not this time"), () => attempt(() => this.#decline())),
        button(t("Join"), () => attempt(() => this.#ask()), "main"),
      ),
    );
  }

  /** Each with whether it is possible. @returns {[unknown, string, () => unknown][]} */
  get commands() {
    const { scene, connection, game } = this.page;
    const { status, rematch } = scene.table;
    const [seated, fields] = [scene.you !== null, { game: this.#title }];
    if (status !== "finished") return [];
    const again = fields.game === game.title ? t("Play again") : t("Join them at {game}", fields);
    const watch = () => location.assign(`#${rematch}/watch`);
    return [
      [seated, again, () => this.#ask()],
      [!seated && rematch, t("Follow them to {game}", fields), watch],
      [this.#isAsked, t("Not this time"), () => this.#decline()],
      [seated && !rematch && connection.has("seating"), t("Play another game"), () => this.#pick()],
    ];
  }

  get #isAsked() {
    const { scene, journal, connection } = this.page;
    const { rematch } = scene.table;
    if (!rematch || scene.you === null || !this.#games.length || !connection.has("seating"))
      return false;
    const hasAnswered = saved.answered.includes(rematch) || journal.rematchAsker === scene.you;
    return !hasAnswered && this.mine.rows.some(({ code }) => code === rematch);
  }

  get #title() {
    const { scene, game } = this.page;
    return this.#games.find(({ id }) => id === scene.table.rematch_game)?.title ?? game.title;
  }

  async #lookUp() {
    const asked = this.page.connection.request("games", { lang: language() });
    this.#games = (await Promise.all([asked, this.mine.refresh()]))[0].games;
    this.redraw();
  }

  /** @param {string} [game] */
  async #ask(game) {
    const { connection } = this.page;
    const { table } = await connection.request("rematch", { entropy: entropy(), game });
    noteAnswered(table);
    await settleAt(connection, table);
  }

  async #pick() {
    const { scene, game } = this.page;
    /** @type {Data} */
    const { seats, resigned = [] } = scene.table;
    const people = scene.names.filter((_, seat) => !seats[seat].bot || resigned.includes(seat));
    await this.#lookUp();
    const fitting = this.#games.filter((it) => it.id !== game.id && it.max_seats >= people.length);
    if (!fitting.length) return toast(t("No other game has room for you all."));
    const chosen = await pick(
      t("Play another game"),
      fitting.map(({ title, id }) => [title, id]),
    );
    if (chosen) await this.#ask(chosen);
  }

  async #decline() {
    const { connection, scene, sharing } = this.page;
    const table = scene.table.rematch;
    await connection.request("decline", { table });
    await sharing?.other?.connection.request("decline", { table });
    noteAnswered(table);
    this.redraw();
  }
}
