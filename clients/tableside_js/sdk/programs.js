// A bot that stays online for people to invite, as protocol/features/programs.md describes.

import { Client } from "./client.js";
import { LONGEST_RETRY_MS } from "./connection.js";
import { playTable } from "./playing.js";
import { isPassing, Refusal } from "./refusal.js";

/** @import { Data } from "./patch.js" */

/** A game may leave the list of tables just before its own connection hears the result. */
const LAST_NEWS_MS = 1000;

/** @param {unknown} error @param {string} table */
const print = (error, table) => console.error(`At table ${table}:`, error);

/** @param {(view: any) => unknown} choose @param {string} address @param {Data} options */
export async function stayOnline(choose, address, options) {
  const { name, token, password, wait, signal } = options;
  const client = await Client.connect(address, name, { token, password, wait, signal });
  const program = new Program(client, choose, address, options);
  const updates = client.updates();
  try {
    await program.offer();
  } catch (error) {
    client.close();
    throw error;
  }
  return { token: client.token, close: () => client.close(), closed: program.serve(updates) };
}

/** @param {Data} row */
const keyOf = ({ code, you }) => `${code}/${you}`;

class Program {
  /** @type {Map<string, AbortController>} By table and seat. */ #seats = new Map();
  #pauseMs = 0;
  #isLooking = false;
  #hasNews = false;

  /** @param {Client} client @param {(view: any) => unknown} choose @param {string} address
   * @param {Data} options */
  constructor(client, choose, address, options) {
    this.client = client;
    this.choose = choose;
    this.address = address;
    this.options = options;
  }

  async offer() {
    const { client } = this;
    if (!client.features.includes("programs"))
      throw new Refusal({ code: "not_allowed", message: "This server takes no outside bots." });
    const { games, note } = this.options;
    const terms = await this.#insist(() => client.request("offer_bot", { games, note }));
    this.#pauseMs = terms.pause_ms;
  }

  /** @param {AsyncIterable<Data>} updates */
  async serve(updates) {
    const { client } = this;
    /** @type {unknown} */
    let fault;
    /** @param {unknown} error */
    const fail = (error) => {
      if (!client.ended) fault = error;
      client.close();
    };
    try {
      this.#look().catch(fail);
      for await (const { kind } of updates) {
        if (kind === "reconnected") await this.offer().catch(fail);
        if (kind === "reconnected" || kind === "mine") this.#look().catch(fail);
      }
    } finally {
      client.close();
      for (const seat of this.#seats.values()) seat.abort();
    }
    if (fault) throw fault;
  }

  /** However much news comes meanwhile, one more look follows the one that is under way. */
  async #look() {
    this.#hasNews = true;
    if (this.#isLooking) return;
    this.#isLooking = true;
    while (this.#hasNews) {
      this.#hasNews = false;
      this.#takeSeats(await this.#insist(() => this.client.tables({ mine: true })));
    }
    this.#isLooking = false;
  }

  /** @param {Data[]} rows */
  #takeSeats(rows) {
    const playing = rows.filter((row) => row.program && row.status === "playing");
    playing.sort((one, other) => other.changed_at - one.changed_at);
    const codes = [...new Set(playing.map(({ code }) => code))].slice(0, this.options.tables ?? 20);
    const kept = playing.filter(({ code }) => codes.includes(code));
    const wanted = new Map(kept.map((row) => [keyOf(row), row]));
    for (const [key, seat] of this.#seats) {
      if (wanted.has(key)) continue;
      if (playing.some((row) => keyOf(row) === key)) seat.abort();
      else this.client.connection.pause(LAST_NEWS_MS).then(() => seat.abort());
      this.#seats.delete(key);
    }
    for (const [key, row] of wanted) if (!this.#seats.has(key)) this.#play(key, row);
  }

  /** @param {string} key @param {Data} row */
  async #play(key, { code, you, game }) {
    const seat = new AbortController();
    this.#seats.set(key, seat);
    const { name, password, onError = print, onNews } = this.options;
    const report = (/** @type {unknown} */ error) => onError(error, code);
    const tell = (/** @type {string} */ news) => onNews?.(`Table ${code}, seat ${you}: ${news}`);
    try {
      const terms = { token: this.client.token, password, wait: true, signal: seat.signal };
      const client = await Client.connect(this.address, name, terms);
      await this.#insist(() => client.join(code, { seat: you }));
      tell(`playing ${game}.`);
      const result = await playTable(client, this.choose, { pauseMs: this.#pauseMs, report });
      tell(`${result.winners.includes(you) ? "won" : "did not win"}, with ${result.scores[you]}.`);
    } catch (error) {
      if (!seat.signal.aborted) report(error);
    } finally {
      seat.abort();
      if (this.#seats.get(key) === seat) this.#seats.delete(key);
    }
  }

  /** Ask until the server is well enough to answer. @template T @param {() => Promise<T>} ask */
  async #insist(ask) {
    for (;;) {
      try {
        return await ask();
      } catch (error) {
        if (!isPassing(error) || this.client.ended) throw error;
      }
      await this.client.connection.pause(LONGEST_RETRY_MS);
    }
  }
}
