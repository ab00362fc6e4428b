// What the server's pushes keep up to date.

import { applyOps } from "./patch.js";

/** @import { Data } from "./patch.js" */

export class Follower {
  /** @type {Data | null} It is changed in place, as `night` is. */ view = null;
  /** @type {boolean[]} */ connected = [];
  /** @type {Data | null} */ night = null;
  /** @type {string | null} Our id in the night. */ guest = null;
  /** @type {Data} The reply to `hello`. */ greeted = {};
  seq = 0;
  #awaitsSnapshot = false;

  /** @param {Data} message
   * @returns {"taken" | "dropped" | "needs_snapshot" | "needs_night"} */
  take(message) {
    switch (message.type) {
      case "snapshot":
        [this.view, this.seq, this.#awaitsSnapshot] = [message.view, message.seq, false];
        break;
      case "patch":
        if (!this.view || this.#awaitsSnapshot || message.seq <= this.seq) return "dropped";
        this.#awaitsSnapshot = message.seq !== this.seq + 1 || !fits(this.view, message);
        if (this.#awaitsSnapshot) return "needs_snapshot";
        this.seq = message.seq;
        break;
      case "presence":
        this.connected = message.connected;
        break;
      case "night":
        [this.night, this.guest] = [message.view, message.you];
        break;
      case "night_patch":
        if (!this.night) return "dropped";
        if (!fits(this.night, message)) return "needs_night";
        break;
      case "address":
        this.greeted.address = message.address;
        break;
      case "detached":
        [message.was, this.view] = [this.view, null];
    }
    return "taken";
  }
}

/** Apply a patch, and say whether it could be. @param {Data} view @param {Data} patch */
function fits(view, { ops }) {
  try {
    applyOps(view, ops);
    return true;
  } catch {
    return false;
  }
}
