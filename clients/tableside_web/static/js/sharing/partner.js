// The second player on a shared device, who has a token and a connection of their own.

import { entropy } from "../../sdk/entropy.js";
import { ignoreRefusal } from "../../sdk/refusal.js";
import { Player } from "../connection/player.js";
import { save, saved } from "../ui/saved.js";

export class Partner extends Player {
  /** Sign in as the saved partner, or as a new player.
   * @param {Connection} owner @param {{name: string, token?: string}} who */
  async open(owner, { name, token }) {
    const { password, device } = owner.greeting;
    await this.connection.open({ name, token, password, device });
    save({ partner: { ...saved.partner, name, token: this.connection.greeted.token } });
    this.connection.wantsASeat = true;
  }

  /** @param {string | undefined} code Whether they have a seat there, and are at it. */
  isAt(code) {
    const { view, held } = this.connection;
    return Boolean(view && view.table.code === code && (view.you !== null || held !== null));
  }

  /** Sit down at a seat that is theirs already. It never takes a new one. @param {Data} table */
  async resumeAt({ code, status }) {
    const wasHere = saved.partner?.table === code;
    if (!this.isAt(code)) {
      await this.mine.refresh();
      const row = this.mine.rows.find((each) => each.code === code);
      if (status === "finished" ? !wasHere : !row || row.taken) return;
      // A reload is not their asking for the seat back from a bot.
      const fields = { table: code, entropy: entropy(), take_back: !wasHere };
      await this.connection.request("join", fields);
    }
    if (!wasHere && saved.partner) save({ partner: { ...saved.partner, table: code } });
  }

  /** Be a guest whom plans seat with the device's owner. @param {Night} night The owner's.
   * @param {string} [claims] The guest that they were on their own device. */
  async attend({ view, you }, claims) {
    const night = view?.code;
    await this.connection.request("attend", { night });
    // The owner's connection follows the night for both.
    await this.connection.request("unfollow_night");
    const wasAGuest = Boolean(claims ?? saved.partner?.wasAGuest);
    save({ partner: { ...saved.partner, night, wasAGuest } });
    await this.connection.request("set_guest", { night, shares: you, claims });
  }

  /** Give up their seat, and their place in a night's plans. */
  async leave() {
    const { night, wasAGuest } = saved.partner ?? {};
    if (this.connection.view) await this.connection.request("leave");
    // Someone who was a guest before has a device of their own to go back to.
    const fields = { night, shares: "", status: wasAGuest ? undefined : "resting" };
    if (night) await this.connection.request("set_guest", fields).catch(ignoreRefusal);
  }
}
