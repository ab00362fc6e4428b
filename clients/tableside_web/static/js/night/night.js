// The game night that this device is at. It is followed on every page, tables included.

import { ignoreRefusal } from "../connection/connection.js";
import { applyOps } from "../connection/patch.js";

export class Night {
  /** @type {Data | null} */ view = null;
  /** @type {string | null} Our guest's id. */ you = null;
  #isScreen = false;

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
  }

  /** Whether we may do all that a host can at this table. @param {Data} table */
  isOrganiserAt(table) {
    const isHere = this.view && table.night === this.view.code;
    return Boolean(isHere && this.view?.guests[this.you ?? ""]?.organiser);
  }

  /** @param {string} code @param {boolean} asScreen */
  async attend(code, asScreen) {
    if (this.view?.code === code && this.#isScreen === asScreen) return;
    this.#isScreen = asScreen;
    await this.connection.request("attend", { night: code, screen: asScreen });
  }

  /** @param {Data} message Anything that the connection reports. */
  hear(message) {
    if (message.type === "night") [this.view, this.you] = [message.view, message.you];
    if (message.type === "night_patch" && this.view) applyOps(this.view, message.ops);
    if (message.type === "link" && this.connection.online && this.view) {
      const fields = { night: this.view.code, screen: this.#isScreen };
      this.connection.request("attend", fields).catch(ignoreRefusal);
    }
  }
}
