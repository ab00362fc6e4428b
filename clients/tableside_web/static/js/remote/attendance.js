// Telling the server whether the player is looking at a table, and how far they have seen.

import { ignoreRefusal } from "../../sdk/refusal.js";

const REPORT_MS = 5000;
const REST_MS = 20_000;

/** @typedef {{since: number, until: number, unread: number}} News Two `seq`s, and lines of chat. */

const isLooking = () => document.visibilityState === "visible";

export class Attendance {
  #listening = new AbortController();
  /** The last `seq` that this page has shown. */ #shown = -1;
  #hasUnreported = false;
  #reporting = 0;
  #resting = 0;

  /** @param {Connection} connection @param {MyTables} mine
   * @param {(news: News) => unknown} onNews Called when the player comes back to something new. */
  constructor(connection, mine, onNews) {
    this.connection = connection;
    this.mine = mine;
    this.onNews = onNews;
    this.code = connection.view?.table.code;
    const options = { signal: this.#listening.signal };
    document.addEventListener("visibilitychange", () => this.#followVisibility(), options);
    addEventListener("pagehide", () => this.report(), options);
    this.#followVisibility();
  }

  close() {
    this.#listening.abort();
    clearTimeout(this.#reporting);
    clearTimeout(this.#resting);
  }

  /** @param {Data} message */
  hear({ type, earlier }) {
    if (!isLooking()) return;
    if (type === "snapshot") this.#arrive().catch(ignoreRefusal);
    if (type !== "patch" && (type !== "chat" || earlier)) return;
    [this.#shown, this.#hasUnreported] = [this.connection.seq, true];
    this.#reporting ||= setTimeout(() => this.report(), REPORT_MS);
  }

  report() {
    clearTimeout(this.#reporting);
    if (this.#hasUnreported && this.#isSeated)
      this.connection.request("seen", { seq: this.#shown }).catch(ignoreRefusal);
    [this.#reporting, this.#hasUnreported] = [0, false];
  }

  get #isSeated() {
    const { view, isResting } = this.connection;
    return view?.table.code === this.code && view?.you !== null && !isResting;
  }

  #followVisibility() {
    const { connection } = this;
    clearTimeout(this.#resting);
    if (!isLooking()) {
      this.report();
      // Nobody is notified while they are connected, as a forgotten tab would be for days.
      if (connection.view?.table.slow) this.#resting = setTimeout(() => this.#rest(), REST_MS);
    } else if (connection.isResting) connection.wake();
    else if (connection.seq > this.#shown) this.#arrive().catch(ignoreRefusal);
  }

  #rest() {
    if (!this.#isSeated) return;
    this.connection.rest();
    this.mine.refresh();
  }

  async #arrive() {
    if (!this.#isSeated) return;
    const { connection, mine } = this;
    const [shown, until] = [this.#shown, connection.seq];
    this.#shown = until;
    // `seen` marks the chat as read, so it is counted first.
    const row = mine.rows.find(
      ({ code, you }) => code === this.code && you === connection.view?.you,
    );
    const unread = row?.unread ?? 0;
    if (row) row.unread = 0;
    const reply = await connection.request("seen", { seq: until });
    const since = Math.max(reply.since ?? until, shown);
    if ((since < until || unread) && !this.#listening.signal.aborted)
      this.onNews({ since, until, unread });
  }
}
