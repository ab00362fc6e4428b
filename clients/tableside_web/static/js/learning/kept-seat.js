// During a lesson, a second connection stays in the learner's waiting room. So they don't seem to
// have gone, they stay its host, and they hear when the game starts.

import { Refusal } from "../../sdk/refusal.js";
import { Connection } from "../connection/connection.js";
import { t } from "../translations/words.js";
import { attempt, pick } from "../ui/dialogs.js";
import { sound } from "../ui/sounds.js";

export class KeptSeat {
  #sitter = new Connection(() => this.#listen());
  #hasStarted = false;

  /** @param {Connection} connection The one that is at the lesson. */
  constructor(connection) {
    this.connection = connection;
    // The seat is theirs in any case, so a failure needs no telling.
    this.#sit().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }

  close() {
    this.#sitter.close();
  }

  /** A command, if there is a table to go back to. @returns {[string, () => unknown][]} */
  get wayBack() {
    return this.#sitter.view ? [[t("Back to your table"), () => this.#goBack()]] : [];
  }

  async #sit() {
    const { tables } = await this.connection.request("tables", { mine: true });
    const waiting = tables.filter((/** @type {Data} */ table) => table.status === "open");
    if (!waiting.length) return;
    await this.#sitter.open({ ...this.connection.greeting });
    for (const { code, you } of waiting) {
      // To join would be to accept an invitation, which only the person may do.
      await this.#sitter.request("watch", { table: code });
      if (this.#sitter.view?.table.invited?.includes(you)) continue;
      await this.#sitter.request("join", { table: code });
      return;
    }
    await this.#sitter.request("detach");
  }

  async #listen() {
    if (this.#hasStarted || this.#sitter.view?.table.status !== "playing") return;
    this.#hasStarted = true;
    sound("turn");
    const choice = await pick(t("Your game has started"), [
      ...this.wayBack,
      [t("Stay in the lesson"), () => {}],
    ]);
    choice?.();
  }

  async #goBack() {
    const [code, here] = [this.#sitter.view?.table.code, this.connection.view?.table];
    // A lesson that was never played on would only clutter their list of tables.
    if (here?.lesson.guiding) await attempt(() => this.connection.request("end"));
    location.replace(`#${code ?? ""}`);
  }
}
