// What a table says besides its game: about a seat, a proposal, or another game that waits. There
// is room for one notice, so the most pressing is shown.

import { ignoreRefusal } from "../../sdk/refusal.js";
import { isolated } from "../connection/typed.js";
import { linkThisDevice } from "../identity/linking.js";
import { makeRecoveryKey } from "../identity/recovery-key.js";
import { hasResigned } from "../manners/resigning.js";
import { whatWasRevealed } from "../manners/take-backs.js";
import { t } from "../translations/words.js";
import { attempt, pick } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";
import { openNotifications } from "./notifications.js";
import {
  absentSeats,
  askForSeat,
  isAsker,
  mayVote,
  proposalWords,
  stillNeeded,
  voteButtons,
} from "./proposals.js";

/** @param {string} kind @param {Child} words @param {Child[]} buttons */
const notice = (kind, words, ...buttons) =>
  h(
    ".notice",
    { class: kind, "data-key": kind },
    h("p", { role: "status" }, words),
    h(".row", {}, buttons),
  );

export class Notices {
  /** @type {unknown} The proposal that the player will answer later. */ #putOff = null;
  #lacks = { key: false, notifications: false };

  /** @param {Connection} connection @param {MyTables} mine @param {() => void} redraw */
  constructor(connection, mine, redraw) {
    this.connection = connection;
    this.mine = mine;
    this.redraw = redraw;
    this.#findWhatIsLacking().catch(ignoreRefusal);
  }

  /** @param {Data} message */
  hear({ type }) {
    // A spectator may have been given a seat.
    if (type === "snapshot") this.#findWhatIsLacking().catch(ignoreRefusal);
  }

  /** @param {TableScene} scene @returns {Child} */
  current(scene) {
    const seat = !scene.table.result && this.#heldSeat(scene);
    if (seat) return seat;
    // A turn needs the whole dock, unless the player would rather go back than take it.
    if (scene.table.waiting.includes(scene.you))
      return scene.table.proposal?.kind === "take_back" && isAsker(scene) && this.#proposal(scene);
    const next = this.#nextGame(scene);
    const other = this.#proposal(scene) || this.#absent(scene) || this.#offer(scene);
    return [next, other];
  }

  /** A proposal covers the stage until the player answers it or puts it off.
   * @param {TableScene} scene */
  card(scene) {
    const { proposal } = scene.table;
    if (!proposal || proposal.id === this.#putOff || !mayVote(scene)) return null;
    const later = () => {
      this.putOff(scene);
      this.redraw();
    };
    return h(
      "section.moment",
      { "data-key": `proposal ${proposal.id}`, "aria-label": t("Do you agree?") },
      h("h2", {}, t("Do you agree?")),
      h("p", { role: "alert" }, h("b", {}, proposalWords(scene))),
      proposal.kind === "seat" && h("p", {}, t("Anyone can type any name, so be sure who it is.")),
      proposal.kind === "take_back" &&
        h("p", { class: proposal.revealed ? "warning" : "" }, whatWasRevealed(proposal)),
      h(".row", {}, button(t("Later"), later, "quiet"), voteButtons(scene, this.connection)),
    );
  }

  /** @param {TableScene} scene */
  putOff({ table }) {
    this.#putOff = table.proposal?.id;
  }

  /** For the menu. @param {TableScene} scene @returns {[string, () => unknown][]} */
  commands(scene) {
    const reopen = () => {
      this.#putOff = null;
    };
    return scene.table.proposal && mayVote(scene) ? [[t("Answer the proposal"), reopen]] : [];
  }

  /** @param {TableScene} scene */
  #heldSeat({ table, you }) {
    const { connection } = this;
    const seat = connection.held ?? (table.seats[you]?.bot ? you : null);
    if (seat === null) return null;
    if (hasResigned(table, seat))
      return notice("resigned", t("You have resigned. A bot plays your seat to the end."));
    const taker = table.takeovers?.filter((/** @type {Data} */ it) => it.seat === seat).pop();
    let words = t("You are only watching your seat.");
    if (table.seats[seat]?.bot) words = t("A bot is playing for you.");
    else if (taker) words = t("Your seat was given to {name}.", { name: isolated(taker.name) });
    const takeBack = () => attempt(() => connection.takeBack());
    return notice("pressing", words, button(t("Take your seat back"), takeBack, "main"));
  }

  /** @param {TableScene} scene */
  #proposal(scene) {
    if (!scene.table.proposal) return null;
    const { proposal } = scene.table;
    // Nobody may agree from here without being told.
    const warning = proposal.revealed && mayVote(scene) && [whatWasRevealed(proposal), " "];
    const words = [proposalWords(scene), " ", warning, stillNeeded(scene)];
    return notice("pressing", words, voteButtons(scene, this.connection));
  }

  /** @param {TableScene} scene */
  #absent(scene) {
    const { connection, mine } = this;
    const seats = absentSeats(scene, connection);
    if (!seats.length || mine.rows.some(({ code }) => code === scene.table.code)) return null;
    /** @type {[string, number][]} */
    const choices = seats.map((seat) => [
      t("Ask for {name}'s seat", { name: scene.names[seat] }),
      seat,
    ]);
    const ask = async () => {
      const seat = seats.length > 1 ? await pick(t("Ask for a seat"), choices) : seats[0];
      if (seat !== null) await askForSeat(scene, connection, seat);
      this.redraw();
    };
    return notice(
      "absent",
      t("You are watching. Is one of these seats yours, or are you standing in for someone?"),
      button(t("Enter a code or key"), () => attempt(() => linkThisDevice(connection))),
      button(seats.length > 1 ? t("Ask for a seat") : choices[0][0], () => attempt(ask), "main"),
    );
  }

  /** A game that is being played now is not interrupted for another of its kind.
   * @param {TableScene} scene */
  #nextGame({ table, you }) {
    const others = this.mine.waiting.filter(
      (row) => (row.code !== table.code || row.you !== you) && (table.slow || row.slow),
    );
    if (you === null || !others.length || table.status === "open" || table.lesson) return null;
    const label = t("Next game ({count} waiting)", { count: others.length });
    return button(label, () => location.assign(this.mine.addressOf(others[0])), "waits next-game");
  }

  /** Each is offered until it has been taken up or turned down, and then never again.
   * @param {TableScene} scene */
  #offer({ you, table }) {
    if (you === null || table.result) return null;
    /** @param {string} flag @param {string} words @param {string} label
     * @param {(connection: Connection) => unknown} deed */
    const offer = (flag, words, label, deed) => {
      const settle = () => {
        save({ [flag]: true });
        this.redraw();
      };
      const accept = async () => (await attempt(() => deed(this.connection))) && settle();
      return notice(
        "offered",
        words,
        button(t("No, thanks"), settle, "quiet"),
        button(label, accept),
      );
    };
    if (this.#lacks.key && !saved.keyOffered) {
      const words = t("Browsers forget. A recovery key keeps your seats safe.");
      return offer("keyOffered", words, t("Make a recovery key"), makeRecoveryKey);
    }
    if (!this.#lacks.notifications || saved.notifyOffered) return null;
    const words = t("Do you want to be told when it is your turn?");
    return offer("notifyOffered", words, t("Notifications"), openNotifications);
  }

  async #findWhatIsLacking() {
    const { connection } = this;
    if (!connection.view?.table.slow || connection.view.you === null) return;
    if (!saved.keyOffered)
      this.#lacks.key = !(await connection.request("devices")).has_recovery_key;
    if (!saved.notifyOffered && connection.has("notify")) {
      const { webhook, push } = await connection.request("notifications");
      this.#lacks.notifications = !webhook && !push;
    }
    if (this.#lacks.key || this.#lacks.notifications) this.redraw();
  }
}
