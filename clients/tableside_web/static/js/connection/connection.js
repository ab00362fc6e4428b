// A connection that keeps a table's view up to date, and mends itself.

import { applyOps } from "./patch.js";
import { ARRIVALS, NEEDS_ONCE, SAFE_TO_RESEND } from "./requests.js";

// Together these notice a dead link within 8 s.
const PING_MS = 3000;
const PATIENCE_MS = 5000;
const LONGEST_RETRY_MS = 3000;
const SIGNED_OUT = 1008;
// A server remembers a `once` for 10 minutes.
const RESEND_MS = 9 * 60 * 1000;
const PASSING = ["offline", "unavailable", "rate_limited"];

export class Refusal extends Error {
  /** @param {Data} reply */
  constructor(reply) {
    super(reply.message);
    this.code = reply.code;
    this.translations = reply.translations ?? {};
    this.retryAfter = reply.retry_after;
  }
}

/** For a `catch`, where nobody needs to be told of a refusal. @param {unknown} error */
export function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Connection {
  /** @type {Data | null} */ view = null;
  /** @type {boolean[]} */ connected = [];
  /** @type {Data} The reply to `hello`. */ greeted = {};
  /** @type {string | undefined} Of the table that is being watched. */ tablePassword;
  /** @type {number | null} Our seat, while a bot or someone else has it and we only watch. */
  held = null;
  /** Whether a spectator would rather play, and so resumes at a seat that they were given. */
  wantsASeat = false;
  online = false;
  /** While this is so, the view is kept but the connection is not at its table. */
  isResting = false;

  /** @type {WebSocket | null} */ #socket = null;
  /** @type {Map<number, (reply: Data) => void>} */ #replies = new Map();
  /** @type {(() => void)[]} */ #waiting = [];
  /** @type {Set<Data>} The requests with `once` that have no reply yet. */ #inDoubt = new Set();
  #closing = new AbortController();
  #pinging;
  #nextId = 1;
  #seq = 0;
  #resyncing = false;
  #serverIsAheadBy = 0;
  /** @type {{watches?: boolean, seat?: number}} How to resume. */ #place = {};

  /** @param {(message: Data) => void} listener Gets each push, and the types `link`, `held`,
   * `refused` and `signed_out`. */
  constructor(listener) {
    this.listener = listener;
    /** @type {Data} */ this.greeting = {};
    this.#pinging = setInterval(() => this.#checkLink(), PING_MS);
    // A phone that wakes up should not wait for the timer.
    const { signal } = this.#closing;
    document.addEventListener("visibilitychange", () => this.#checkLink(), { signal });
  }

  close() {
    clearInterval(this.#pinging);
    this.#closing.abort();
    this.online = false;
    this.#drop();
  }

  get seq() {
    return this.#seq;
  }

  /** @param {string} feature */
  has(feature) {
    return Boolean(this.greeted.features?.includes(feature));
  }

  /** Say `hello` anew, as after a change of name. @param {Data} changes To the greeting. */
  async greetAgain(changes) {
    Object.assign(this.greeting, changes);
    if (!this.online) return;
    this.online = false;
    this.#drop();
    await this.open(this.greeting);
  }

  /** Get up from the table until `wake`, so that the server knows that nobody is looking. */
  rest() {
    this.isResting = true;
    // A link that is down has got up already.
    if (this.online) this.#exchange("detach").catch(() => this.#lose());
  }

  /** It greets anew, since only `hello` says whether the seat is still ours. */
  async wake() {
    if (!this.isResting) return;
    this.isResting = false;
    // A greeting that is under way may have passed the point where it resumes.
    if (!this.online) return this.#drop();
    await this.greetAgain({}).catch(() => this.listener({ type: "refused" }));
  }

  /** Unix milliseconds by the server's clock. */
  now() {
    return Date.now() + this.#serverIsAheadBy;
  }

  /** Keeps trying until the server answers, and throws if it refuses. @param {Data} greeting */
  async open(greeting) {
    this.greeting = greeting;
    for (let wait = 200; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      if (this.#closing.signal.aborted) throw new Refusal({ code: "offline" });
      try {
        await this.#greet();
        break;
      } catch (error) {
        this.#drop();
        if (!(error instanceof Refusal && PASSING.includes(error.code))) throw error;
        this.listener({ type: "link" });
        await pause(wait * (0.5 + Math.random() / 2));
      }
    }
    this.online = true;
    for (const resume of this.#waiting.splice(0)) resume();
    this.listener({ type: "link" });
  }

  /** The `ok`, or a `Refusal`. @param {string} type @param {Data} fields @returns {Promise<Data>} */
  async request(type, fields = {}) {
    const withOnce = NEEDS_ONCE.includes(type) && this.#hasOnce;
    const reply = await (withOnce ? this.#sendWithOnce(type, fields) : this.#send(type, fields));
    if (type === "leave" || type === "detach") this.view = null;
    if (ARRIVALS.includes(type)) {
      [this.#place, this.isResting] = [{ watches: type === "watch", seat: fields.seat }, false];
      this.#noteHeld(reply);
    }
    return reply;
  }

  /** Take our seat back from a bot, or from whoever was given it. */
  takeBack() {
    return this.request("join", { table: this.view?.table.code, seat: this.#place.seat });
  }

  /** @param {Data} reply */
  #noteHeld({ held = null }) {
    if (held === this.held) return;
    this.held = held;
    this.listener({ type: "held" });
  }

  get #hasOnce() {
    return this.has("once");
  }

  /** @param {string} type @param {Data} fields @returns {Promise<Data>} */
  async #send(type, fields) {
    for (;;) {
      const resendable = SAFE_TO_RESEND.includes(type);
      if (!this.online && resendable) await new Promise((go) => this.#waiting.push(() => go(null)));
      try {
        if (!this.online) throw new Refusal({ code: "offline" });
        return await this.#exchange(type, fields);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code === "rate_limited") await pause(error.retryAfter);
        else if (error.code !== "offline" || !resendable) throw error;
      }
    }
  }

  /** Send a request, and resend it after a break for as long as the server would know a repeat.
   * @param {string} type @param {Data} fields @returns {Promise<Data>} */
  async #sendWithOnce(type, fields) {
    const request = { type, once: fields.once || entropy() };
    const [deadline, table] = [Date.now() + RESEND_MS, this.view?.table.code];
    const hasLeft = () => type === "leave" && this.view?.table.code !== table;
    this.#inDoubt.add(request);
    try {
      for (let wasLost = false; ; ) {
        if (!this.online) await this.#waitForLink(deadline);
        if (hasLeft()) return { type: "ok" };
        if (!this.online || !this.#hasOnce || Date.now() >= deadline)
          throw new Refusal({ code: "offline" });
        // Resuming has taken the seat again, and a mere repeat would not give it up.
        if (wasLost && type === "leave") request.once = entropy();
        try {
          return await this.#exchange(type, { ...fields, once: request.once });
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          if (error.code === "offline") wasLost = true;
          else if (error.code === "rate_limited") await pause(error.retryAfter);
          // This refusal says nothing about what became of the request that was lost.
          else if (error.code === "unavailable" && wasLost) await pause(LONGEST_RETRY_MS);
          else if (!hasLeft()) throw error;
        }
      }
    } finally {
      this.#inDoubt.delete(request);
    }
  }

  /** @param {number} deadline */
  #waitForLink(deadline) {
    return new Promise((go) => {
      const giveUp = setTimeout(go, deadline - Date.now());
      this.#waiting.push(() => go(clearTimeout(giveUp)));
    });
  }

  async #greet() {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url, "tableside.v1.json");
    this.#socket = socket;
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? this.#signOut() : this.#lose());
    const giveUp = setTimeout(() => this.#lose(), PATIENCE_MS);
    try {
      const before = this.greeted.address;
      this.greeted = await this.#exchange("hello", this.greeting);
      // A laptop that slept may wake on another network, with no link to push the news on.
      const { address } = this.greeted;
      if (before && address !== before) this.listener({ type: "address", address });
      this.greeting.token = this.greeted.token;
      this.#serverIsAheadBy = (await this.#exchange("ping")).time - Date.now();
      await this.#resume();
    } finally {
      clearTimeout(giveUp);
    }
  }

  async #resume() {
    if (!this.view || this.isResting) return;
    const { you, table } = this.view;
    if (await this.#leaveTookEffect()) {
      this.view = null;
      return;
    }
    // If the seat was freed while we were away, to join would be to take another.
    if (you !== null && table.status === "open" && !this.greeted.seated.includes(table.code)) {
      const reason = this.#findInDoubt("end") ? "closed" : "removed";
      return this.#receive({ type: "detached", reason });
    }
    try {
      const fields = { table: table.code, password: this.tablePassword };
      const { watches, seat } = this.#place;
      const wasGivenASeat = this.wantsASeat && this.greeted.seated.includes(table.code);
      if (watches && you === null && !wasGivenASeat) await this.#exchange("watch", fields);
      // Only a person takes a seat back, so that a forgotten tab never stops a game.
      else this.#noteHeld(await this.#exchange("join", { ...fields, seat, take_back: false }));
    } catch (error) {
      if (!(error instanceof Refusal) || PASSING.includes(error.code)) throw error;
      const reasons = /** @type {Data} */ ({ not_found: "closed", not_allowed: "removed" });
      this.#receive({ type: "detached", reason: reasons[error.code] ?? "moved" });
    }
  }

  /** @param {string} type */
  #findInDoubt(type) {
    return [...this.#inDoubt].find((request) => request.type === type);
  }

  /** Ask whether a `leave` in doubt took effect, since `join` would undo it. */
  async #leaveTookEffect() {
    const leave = this.#findInDoubt("leave");
    if (!leave || !this.#hasOnce) return false;
    try {
      // This connection is at no table yet, so only a repeat can succeed.
      await this.#exchange("leave", { once: leave.once });
      return true;
    } catch (error) {
      if (!(error instanceof Refusal) || PASSING.includes(error.code)) throw error;
      return false;
    }
  }

  /** @param {string} type @param {Data} fields @returns {Promise<Data>} */
  #exchange(type, fields = {}) {
    const [socket, id] = [this.#socket, this.#nextId++];
    return new Promise((resolve, reject) => {
      if (!socket) return reject(new Refusal({ code: "offline" }));
      this.#replies.set(id, (reply) =>
        reply.type === "ok" ? resolve(reply) : reject(new Refusal(reply)),
      );
      const send = () => socket.send(JSON.stringify({ ...fields, type, id }));
      if (socket.readyState === WebSocket.CONNECTING) socket.addEventListener("open", send);
      else if (socket.readyState === WebSocket.OPEN) send();
    });
  }

  /** @param {Data} message */
  #receive(message) {
    switch (message.type) {
      case "ok":
      case "error":
        this.#replies.get(message.id)?.(message);
        this.#replies.delete(message.id);
        return;
      case "snapshot":
        [this.view, this.#seq, this.#resyncing] = [message.view, message.seq, false];
        if (message.view.you !== null) [this.held, this.#place.watches] = [null, false];
        break;
      case "patch":
        if (!this.#apply(message)) return;
        break;
      case "presence":
        this.connected = message.connected;
        break;
      case "address":
        this.greeted.address = message.address;
        break;
      case "detached":
        [message.was, this.view] = [this.view, null];
    }
    this.listener(message);
  }

  /** @param {Data} patch */
  #apply(patch) {
    if (!this.view || this.#resyncing || patch.seq <= this.#seq) return false;
    try {
      if (patch.seq !== this.#seq + 1) throw new Error("A patch is missing.");
      applyOps(this.view, patch.ops);
      this.#seq = patch.seq;
      return true;
    } catch {
      this.#resyncing = true;
      // Resuming brings a snapshot too.
      this.request("sync").catch(() => this.#lose());
      return false;
    }
  }

  #checkLink() {
    if (!this.online) return;
    const giveUp = setTimeout(() => this.#lose(), PATIENCE_MS);
    const answered = () => clearTimeout(giveUp);
    this.#exchange("ping").then(answered, answered);
  }

  #signOut() {
    const wasDeleted = Boolean(this.#findInDoubt("delete_identity"));
    this.close();
    this.listener({ type: "signed_out", wasDeleted });
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = null;
    for (const settle of this.#replies.values()) settle({ code: "offline" });
    this.#replies.clear();
  }

  #lose() {
    const wasOnline = this.online;
    this.online = false;
    this.#drop();
    if (!wasOnline) return;
    this.listener({ type: "link" });
    this.open(this.greeting).catch(() => this.listener({ type: "refused" }));
  }
}

/** `crypto.randomUUID` would need a secure context, which a LAN address is not. */
export function entropy() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
