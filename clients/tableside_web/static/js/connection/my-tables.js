// The tables where this player has a seat, kept up to date by the server's pushes.

import { ignoreRefusal } from "../../sdk/refusal.js";

/** @param {Data} row */
export const isMyTurn = ({ waiting, you, taken, seats }) =>
  waiting.includes(you) && !taken && !seats[you].bot;

/** A lesson that was put down keeps nobody waiting. @param {Data} row */
const waitsForMe = (row) => row.asked || (isMyTurn(row) && !row.lesson);

/** Those that wait come first, by their deadlines, and then those with news.
 * @param {Data} row @returns {number[]} */
function rank(row) {
  if (waitsForMe(row)) return [0, row.deadline ?? Number.MAX_SAFE_INTEGER, row.changed_at];
  return [row.taken || row.unread ? 1 : 2, 0, -row.changed_at];
}

/** @param {Data} one @param {Data} other */
function byUrgency(one, other) {
  const theirs = rank(other);
  const differences = rank(one).map((value, index) => value - theirs[index]);
  return differences.find(Boolean) ?? 0;
}

/** @param {Connection} connection @returns {Promise<Data[]>} */
async function allPages(connection) {
  const rows = [];
  for (let after = null; ; ) {
    const page = await connection.request("tables", { mine: true, after });
    rows.push(...page.tables);
    after = page.next;
    if (after === null) return rows;
  }
}

export class MyTables {
  /** @type {Data[]} The most urgent first. */ rows = [];
  /** @type {Promise<void>} */ #latest = Promise.resolve();
  #isQueued = false;

  /** @param {Connection} connection
   * @param {(hasLost: boolean) => void} onChange It is told whether a table may have ended. */
  constructor(connection, onChange) {
    this.connection = connection;
    this.onChange = onChange;
  }

  /** Those that wait for a move or a vote of this player's. */
  get waiting() {
    const { view, isResting } = this.connection;
    // No push tells of the table that the connection is at, but its view does.
    if (!view || view.you === null || isResting) return this.rows.filter(waitsForMe);
    const { table, you } = view;
    const asked = table.proposal?.needed.includes(you) && !table.proposal.agreed.includes(you);
    const others = this.rows.filter((row) => row.code !== table.code || row.you !== you);
    return [{ ...table, you, asked }, ...others].filter(waitsForMe);
  }

  /** A seat's address names it only if the player has two at that table. @param {Data} row */
  addressOf({ code, you }) {
    const hasTwo = this.rows.some((row) => row.code === code && row.you !== you);
    return hasTwo ? `#${code}/${you}` : `#${code}`;
  }

  /** @param {Data} message */
  hear({ type }) {
    const isBack = type === "link" && this.connection.online;
    if (isBack && !this.connection.subscriptions.has("follow_mine"))
      this.connection.request("follow_mine", { follow: true }).catch(ignoreRefusal);
    if (isBack || type === "mine") this.refresh();
  }

  /** However many ask meanwhile, one more fetch follows the one that is under way. */
  refresh() {
    if (!this.#isQueued) this.#latest = this.#latest.then(() => this.#fetch().catch(ignoreRefusal));
    this.#isQueued = true;
    return this.#latest;
  }

  async #fetch() {
    this.#isQueued = false;
    const before = this.rows;
    this.rows = (await allPages(this.connection)).sort(byUrgency);
    this.onChange(before.some(({ code }) => !this.rows.some((row) => row.code === code)));
  }
}
