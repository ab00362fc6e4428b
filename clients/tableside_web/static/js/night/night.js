// The game night that this device is at. It is followed on every page, tables included.

import { ignoreRefusal } from "../../sdk/refusal.js";
import { gamesAndTeams } from "../teams/teams.js";
import { language } from "../translations/words.js";
import { save, saved } from "../ui/saved.js";
import { Alerts } from "./alerts.js";

const EVENING_MS = 12 * 60 * 60 * 1000;

export class Night {
  /** @type {Data[]} The server's, with the easiest to pick up first. */ games = [];
  isScreen = false;
  #gamesAreIn = "";
  #hasBeenAsked = false;

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    this.alerts = new Alerts(this);
    addEventListener("languagechange", () => this.view && this.#fetchGames().catch(ignoreRefusal));
  }

  get view() {
    return this.connection.night;
  }

  /** Our guest's id. */
  get you() {
    return this.connection.guest;
  }

  /** @returns {Data} Our guest. */
  get me() {
    return this.view?.guests[this.you ?? ""] ?? {};
  }

  /** It may have been uninstalled since its table was made. @param {string} id @returns {Data} */
  game(id) {
    return this.games.find((game) => game.id === id) ?? { id, title: id };
  }

  /** Whether we may do all that a host can at this table. @param {Data} table */
  isOrganiserAt(table) {
    return Boolean(this.view && table.night === this.view.code && this.me.organiser);
  }

  /** A request about this night. @param {string} type @param {Data} fields */
  request(type, fields = {}) {
    return this.connection.request(type, { night: this.view?.code, ...fields });
  }

  /** @param {string} code @param {boolean} asScreen */
  async attend(code, asScreen) {
    this.#hasBeenAsked = true;
    await this.#fetchGames();
    if (this.view?.code !== code || this.isScreen !== asScreen) {
      await this.connection.request("attend", { night: code, screen: asScreen });
      this.isScreen = asScreen;
    }
    if (!asScreen) save({ night: { code, until: Date.now() + EVENING_MS } });
    this.alerts.draw();
  }

  /** @param {Data} message Anything that the connection reports. */
  hear(message) {
    if (message.type === "link" && this.connection.online && !this.view)
      this.#recall().catch(ignoreRefusal);
    if (["night", "night_patch", "snapshot", "detached"].includes(message.type)) this.alerts.draw();
  }

  /** The programs on offer come and go, so whoever shows them asks again. */
  async refreshGames() {
    if (!this.connection.has("programs")) return;
    this.#gamesAreIn = "";
    await this.#fetchGames().catch(ignoreRefusal);
  }

  async #fetchGames() {
    const lang = language();
    if (this.#gamesAreIn === lang) return;
    /** @type {Data[]} */
    const games = await gamesAndTeams(this.connection);
    this.games = games.sort((one, other) => (one.weight ?? 4) - (other.weight ?? 4));
    this.#gamesAreIn = lang;
    this.alerts.draw();
  }

  /** After a reload at the front page or in a lesson, a guest must still be called. */
  async #recall() {
    const { code, until } = saved.night ?? {};
    if (!(until > Date.now()) || !this.connection.has("nights")) return;
    // This browser may have become another player, who never asked to be a guest.
    const { nights } = await this.connection.request("nights");
    const isGuest = nights.some((/** @type {Data} */ night) => night.code === code);
    if (isGuest && !this.#hasBeenAsked) await this.attend(code, false);
  }
}
