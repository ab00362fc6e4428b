// All that has been done and said at a table, in order. It is kept raw, so that it can be told in
// any language, and with the seats as they were at the time.

import { applyOps, copyOf } from "../../sdk/patch.js";
import { isMuted } from "../manners/muted.js";
import { isAroundTheGame, isTakeBack } from "../manners/take-backs.js";

/** @typedef {{key: string, seq: number, seats: Data[], event?: Data, line?: Data,
 * isTakenBack?: boolean}} Entry */

/** @param {Connection} connection @param {boolean} everything */
export async function history(connection, everything) {
  /** @type {Data[]} */
  const steps = [];
  for (let after = null; ; ) {
    const page = await connection.request("history", { after, everything });
    steps.push(...page.steps);
    after = page.next;
    if (after === null) return { rules: page.rules, steps };
  }
}

/** @param {Data} step @param {Data} view After it. @returns {Entry[]} */
function entriesOf({ seq, events }, view) {
  const seats = events.length ? copyOf(view.table.seats) : [];
  return events.map((/** @type {Data} */ event, /** @type {number} */ index) => ({
    key: `${seq}.${index}`,
    seq,
    seats,
    event,
  }));
}

export class Journal {
  /** @type {Entry[]} */ entries = [];
  /** @type {Data | null} The public view as the game began. */ opening = null;
  /** Whether the history has come, or has failed to. */ isRecalled = false;
  /** @type {Entry[]} */ #events = [];
  /** @type {Entry[]} */ #chat = [];
  #code = "";
  /** @type {number | null} */ #seat = null;
  #forgotAt = -1;
  #linesHeard = 0;

  /** The event that ended the game early, if one did. */
  get stop() {
    const stops = ["abandoned", "ended_by_operator", "too_long"];
    return this.#events.find(({ event }) => stops.includes(event?.event))?.event;
  }

  /** The seat that asked for the next game. @returns {number | undefined} */
  get rematchAsker() {
    return this.#events.filter(({ event }) => event?.event === "rematch").pop()?.event?.seat;
  }

  /** The last line of each person who has spoken, muted or not. @returns {Data[]} */
  get speakers() {
    const lines = this.#chat.flatMap(({ line }) => (line?.who ? [line] : []));
    return [...new Map(lines.map((line) => [line.who, line])).values()];
  }

  /** Those among the last lines of chat that are not muted. @param {number} count */
  lastSaid(count) {
    return count ? this.#chat.slice(-count).filter(({ line }) => !isMuted(line ?? {})) : [];
  }

  /** @param {Data} message @param {Data | null} view */
  hear(message, view) {
    if (!view) return;
    if (message.type === "snapshot") {
      if (view.table.code !== this.#code) {
        [this.#events, this.#chat, this.opening, this.isRecalled] = [[], [], null, false];
      }
      // Another seat was told other things.
      if (view.you !== this.#seat) this.#events = [];
      const team = view.table.seats[view.you]?.team;
      this.#chat = this.#chat.filter(({ line }) => !line?.team || line.team === team);
      [this.#code, this.#seat, this.#forgotAt] = [view.table.code, view.you, -1];
    } else if (message.type === "patch") {
      if (message.forgets) [this.#events, this.#forgotAt] = [[], message.seq];
      else this.#events.push(...entriesOf(message, view));
      if (message.events.some(isTakeBack)) this.#markTakenBack();
      if (this.isRecalled) this.opening ??= view.public && copyOf(view.public);
    } else if (message.type === "chat") this.#hearChat(message.lines, message.earlier, view);
    else return;
    this.merge();
  }

  /** After a snapshot, fetch what happened before it. @param {Connection} connection */
  async recall(connection) {
    const code = this.#code;
    // The log can do without it, if it fails.
    const { steps } = await history(connection, false).catch(() => ({ steps: [] }));
    if (code !== this.#code) return;
    /** @type {Data} */
    const view = {};
    const recalled = steps.flatMap((/** @type {Data} */ step) => {
      applyOps(view, step.ops);
      this.opening ??= view.public && copyOf(view.public);
      return entriesOf(step, view);
    });
    this.opening ??= copyOf(connection.view?.public ?? null);
    const last = steps[steps.length - 1]?.seq ?? -1;
    const known = new Map(this.#events.map((entry) => [entry.key, entry]));
    this.#events = [...recalled, ...this.#events.filter(({ seq }) => seq > last)]
      .filter(({ seq }) => seq > this.#forgotAt)
      .map((entry) => known.get(entry.key) ?? entry);
    this.isRecalled = true;
    this.#markTakenBack();
    this.merge();
  }

  /** @param {Data[]} lines @param {boolean} earlier @param {Data} view */
  #hearChat(lines, earlier, view) {
    const known = new Set(earlier ? this.#chat.map(({ line }) => JSON.stringify(line)) : []);
    const seats = copyOf(view.table.seats);
    for (const line of lines.filter((each) => !known.has(JSON.stringify(each))))
      this.#chat.push({ key: `chat${this.#linesHeard++}`, seq: line.after_seq ?? 0, seats, line });
  }

  /** An entry that changes is replaced, since the log draws each only once. */
  #markTakenBack() {
    const takeBacks = this.#events.filter(({ event }) => isTakeBack(event));
    this.#events = this.#events.map((entry) => {
      const isUndone = takeBacks.some(
        ({ seq, event }) => event?.to <= entry.seq && entry.seq < seq,
      );
      const isNews = isUndone && !entry.isTakenBack && !isAroundTheGame(entry.event);
      return isNews ? { ...entry, isTakenBack: true } : entry;
    });
  }

  /** Call it also when someone is muted or unmuted. */
  merge() {
    const heard = this.#chat.filter(({ line }) => !isMuted(line ?? {}));
    // The sort is stable, so a line of chat comes after the events of its `seq`.
    this.entries = [...this.#events, ...heard].sort((one, other) => one.seq - other.seq);
  }
}
