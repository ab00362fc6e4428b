// One socket, from its opening to its loss: requests, and their replies.

import { offline, Refusal } from "./refusal.js";

/** @import { Data } from "./patch.js" */

/** @typedef {object} Socket What is used of a WebSocket.
 * @property {((event: any) => void) | null} onopen
 * @property {((event: any) => void) | null} onmessage
 * @property {((event: any) => void) | null} onclose
 * @property {(text: string) => void} send
 * @property {() => void} close */

const PATIENCE_MS = 5000;
// A reply that came while the thread was busy, as with a bot's search, is read in this time.
const LAST_LOOK_MS = 100;

export class Link {
  /** @type {new (url: string, protocol: string) => Socket} Node's entry point sets its own. */
  static Socket = globalThis.WebSocket;

  /** In bytes. The server hangs up for good on a larger one. */
  largestFrame = Number.POSITIVE_INFINITY;
  /** Why the socket closed, where that is known. */
  cause = "";
  /** @type {Socket | null} */ #socket;
  /** @type {string[] | null} Until the socket is open. */ #unsent = [];
  /** @type {Map<number, (reply: Data) => void>} */ #replies = new Map();
  #nextId = 1;
  /** @type {() => void} */ #onLoss;

  /** @param {string} url @param {(push: Data) => void} onPush
   * @param {(code?: number) => void} onLoss It gets the close code, and must call `close`. */
  constructor(url, onPush, onLoss) {
    const socket = new Link.Socket(url, "tableside.v1.json");
    [this.#socket, this.#onLoss] = [socket, onLoss];
    socket.onopen = () => {
      for (const frame of this.#unsent ?? []) socket.send(frame);
      this.#unsent = null;
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type !== "ok" && message.type !== "error") return onPush(message);
      this.#replies.get(message.id)?.(message);
      this.#replies.delete(message.id);
    };
    socket.onclose = ({ code, reason }) => {
      this.cause = reason;
      onLoss(code);
    };
  }

  /** @param {string} type @param {Data} fields @returns {Promise<Data>} */
  exchange(type, fields = {}) {
    return new Promise((resolve, reject) => {
      if (!this.#socket) return reject(offline());
      const id = this.#nextId++;
      const frame = JSON.stringify({ ...fields, type, id });
      if (new TextEncoder().encode(frame).length > this.largestFrame)
        return reject(new Refusal({ code: "bad_request", message: "That is too long to send." }));
      this.#replies.set(id, (reply) =>
        reply.type === "ok" ? resolve(reply) : reject(new Refusal(reply)),
      );
      if (this.#unsent) this.#unsent.push(frame);
      else this.#socket.send(frame);
    });
  }

  /** Count the link as lost unless this ends soon. @template T @param {Promise<T>} work */
  async expect(work) {
    let timer = setTimeout(() => {
      timer = setTimeout(() => this.#socket && this.#onLoss(), LAST_LOOK_MS);
    }, PATIENCE_MS);
    try {
      return await work;
    } finally {
      clearTimeout(timer);
    }
  }

  close() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = null;
    for (const settle of this.#replies.values()) settle(offline());
    this.#replies.clear();
  }
}
