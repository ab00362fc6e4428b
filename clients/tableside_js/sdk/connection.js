// A connection that keeps a table's view up to date, and mends itself. `Client` is its public
// face, and the browser client uses it as it is.

import { entropy } from "./entropy.js";
import { Follower } from "./follower.js";
import { Link } from "./link.js";
import { ignoreRefusal, isPassing, offline, Refusal } from "./refusal.js";
import { ARRIVALS, NEEDS_ONCE, SAFE_TO_RESEND, SUBSCRIPTIONS } from "./requests.js";
import { Waits } from "./waits.js";

/** @import { Data } from "./patch.js" */

// With the link's patience, this notices a dead one within about 8 s.
const PING_MS = 3000;
export const LONGEST_RETRY_MS = 3000;
const [SIGNED_OUT, TOO_LARGE] = [1008, 1009];
// A server remembers a `once` for 10 minutes.
const RESEND_MS = 9 * 60 * 1000;

export class Connection extends Follower {
  /** @type {Data} The fields of `hello`. */ greeting = {};
  /** @type {string | undefined} Of the table that is being watched. */ tablePassword;
  /** @type {number | null} Our seat, while a bot or someone else has it and we only watch. */
  held = null;
  /** Whether a spectator would rather play, and so resumes at a seat that they were given. */
  wantsASeat = false;
  /** Whether resuming takes a seat back. A person's client leaves that to the person, so that a
   * forgotten tab never stops a game. */
  takesBack = false;
  online = false;
  /** While this is so, the view is kept but the connection is not at its table. */
  isResting = false;
  /** @type {Refusal | null} What every request throws, once it has stopped for good. */
  ended = null;
  /** @type {Set<string>} */ subscriptions = new Set();

  /** @type {Link | null} */ #link = null;
  /** @type {Set<Data>} The requests with `once` that have no reply yet. */ #inDoubt = new Set();
  #forLink = new Waits();
  #pauses = new Waits();
  #check = () => this.#checkLink();
  #pinging = setInterval(this.#check, PING_MS);
  #serverIsAheadBy = 0;
  /** @type {{watches?: boolean, seat?: number}} How to resume. */ #place = {};
  #isScreen = false;

  /** @param {string} url Of the WebSocket.
   * @param {(message: Data) => void} listener Gets each push, and the types `link`, `held`,
   * `refused` and `signed_out`. */
  constructor(url, listener) {
    super();
    this.url = url;
    this.listener = listener;
    // A phone that wakes up should not wait for the timer.
    globalThis.document?.addEventListener("visibilitychange", this.#check);
  }

  close(why = new Refusal({ code: "closed", message: "The client has been closed." })) {
    clearInterval(this.#pinging);
    globalThis.document?.removeEventListener("visibilitychange", this.#check);
    this.ended ??= why;
    this.online = false;
    this.#link?.close();
    this.#forLink.end();
    this.#pauses.end();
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
    this.#link?.close();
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
    if (!this.online) return this.#link?.close();
    await this.greetAgain({}).catch((error) => this.#giveUp(error));
  }

  /** Unix milliseconds by the server's clock. */
  now() {
    return Date.now() + this.#serverIsAheadBy;
  }

  /** Closing cuts it short. @param {number} ms */
  pause(ms) {
    return this.#pauses.wait(ms);
  }

  /** Closing cuts it short. */
  async whenOnline() {
    if (!this.online) await this.#forLink.wait();
  }

  /** Throws if the server refuses.
   * @param {Data} greeting @param {boolean} waits For a server that is out of reach. */
  async open(greeting, waits = true) {
    this.greeting = greeting;
    for (let wait = 200; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      if (this.ended) throw this.ended;
      try {
        await this.#greet();
        break;
      } catch (error) {
        this.#link?.close();
        if (this.ended || !isPassing(error)) throw this.ended ?? error;
        if (!waits && /** @type {Refusal} */ (error).code === "offline") {
          const message = `Can't reach a server at ${this.url}. ${this.#link?.cause}`.trim();
          throw new Refusal({ code: "offline", message });
        }
        this.listener({ type: "link" });
        await this.pause(wait * (0.5 + Math.random() / 2));
      }
    }
    if (this.ended) throw this.ended;
    this.online = true;
    this.#forLink.wake();
    this.listener({ type: "link" });
  }

  /** The `ok`, or a `Refusal`. @param {string} type @param {Data} fields @returns {Promise<Data>} */
  async request(type, fields = {}) {
    if (this.ended) throw this.ended;
    const withOnce = NEEDS_ONCE.includes(type) && this.has("once");
    const reply = await (withOnce ? this.#sendWithOnce(type, fields) : this.#send(type, fields));
    if (type === "leave" || type === "detach") this.view = null;
    if (type === "attend" || type === "create_night") this.#isScreen = Boolean(fields.screen);
    if (type === "unfollow_night") this.#receive({ type: "night", view: null, you: null });
    if (SUBSCRIPTIONS.includes(type)) this.subscriptions[fields.follow ? "add" : "delete"](type);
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

  /** @param {string} type @param {Data} fields @returns {Promise<Data>} */
  async #send(type, fields) {
    const resendable = SAFE_TO_RESEND.includes(type);
    for (;;) {
      if (!this.online && resendable) await this.whenOnline();
      if (this.ended) throw this.ended;
      try {
        if (!this.online) throw offline();
        return await this.#exchange(type, fields);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code === "rate_limited") await this.pause(error.retryAfter ?? LONGEST_RETRY_MS);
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
    // The close that it causes may overtake its reply.
    const hasDeleted = () => type === "delete_identity" && this.ended?.code === "signed_out";
    this.#inDoubt.add(request);
    try {
      for (let wasLost = false; ; ) {
        if (!this.online) await this.#forLink.wait(deadline - Date.now());
        if (hasLeft() || hasDeleted()) return { type: "ok" };
        if (!this.online || !this.has("once") || Date.now() >= deadline)
          throw this.ended ?? offline();
        // Resuming has taken the seat again, and a mere repeat would not give it up.
        if (wasLost && type === "leave") request.once = entropy();
        try {
          return await this.#exchange(type, { ...fields, once: request.once });
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          if (error.code === "offline") wasLost = true;
          // After a loss, `unavailable` says nothing about what became of the first request.
          else if (error.code === "rate_limited" || (error.code === "unavailable" && wasLost))
            await this.pause(error.retryAfter ?? LONGEST_RETRY_MS);
          else if (!hasLeft()) throw error;
        }
      }
    } finally {
      this.#inDoubt.delete(request);
    }
  }

  #greet() {
    const onPush = (/** @type {Data} */ push) => this.#receive(push);
    this.#link = new Link(this.url, onPush, (code) => this.#lose(code));
    return this.#link.expect(this.#comeBack(this.#link));
  }

  /** @param {Link} link */
  async #comeBack(link) {
    const before = this.greeted.address;
    this.greeted = await link.exchange("hello", this.greeting);
    const { address, token, limits } = this.greeted;
    // A laptop that slept may wake on another network, with no link to push the news on.
    if (before && address !== before) this.listener({ type: "address", address });
    // A code works only once, and the token stands for it from now on.
    delete this.greeting.device_code;
    delete this.greeting.recovery_key;
    this.greeting.token = token;
    link.largestFrame = limits?.max_frame ?? link.largestFrame;
    this.#serverIsAheadBy = (await link.exchange("ping")).time - Date.now();
    for (const type of this.subscriptions)
      await link.exchange(type, { follow: true }).catch(throwIfPassing);
    await this.#resume();
    await this.#attendAgain();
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
      const wasGivenASeat = this.wantsASeat && this.greeted.seated.includes(table.code);
      if (this.#place.watches && you === null && !wasGivenASeat)
        await this.#exchange("watch", fields);
      else this.#noteHeld(await this.#exchange("join", { ...fields, ...this.#claim(this.view) }));
    } catch (error) {
      throwIfPassing(error);
      const reasons = /** @type {Data} */ ({ not_found: "closed", not_allowed: "removed" });
      const reason = reasons[/** @type {Refusal} */ (error).code] ?? "moved";
      this.#receive({ type: "detached", reason });
    }
  }

  /** What a `join` that resumes says of the seat. @param {Data} view */
  #claim({ you, table }) {
    // Before the start, to name a seat is to move to it, and the host may have moved us since.
    const namesIt = this.#place.seat !== undefined && table.status !== "open";
    const waits = this.has("proposals") && !(this.takesBack && this.held === null);
    return {
      seat: namesIt ? (you ?? this.#place.seat) : undefined,
      take_back: waits ? false : undefined,
    };
  }

  async #attendAgain() {
    if (!this.night) return;
    try {
      await this.#exchange("attend", { night: this.night.code, screen: this.#isScreen });
    } catch (error) {
      throwIfPassing(error);
      // We were banned, or the night was removed, while the link was down.
      this.#receive({ type: "night", view: null, you: null });
    }
  }

  /** @param {string} type */
  #findInDoubt(type) {
    return [...this.#inDoubt].find((request) => request.type === type);
  }

  /** Ask whether a `leave` in doubt took effect, since `join` would undo it. */
  async #leaveTookEffect() {
    const leave = this.#findInDoubt("leave");
    if (!leave || !this.has("once")) return false;
    // This connection is at no table yet, so only a repeat can succeed.
    return Boolean(await this.#exchange("leave", { once: leave.once }).catch(throwIfPassing));
  }

  /** @param {string} type @param {Data} [fields] */
  #exchange(type, fields) {
    return this.#link?.exchange(type, fields) ?? Promise.reject(offline());
  }

  /** @param {Data} push */
  #receive(push) {
    const outcome = this.take(push);
    if (push.type === "snapshot" && push.view.you !== null)
      [this.held, this.#place.watches] = [null, false];
    if (outcome === "taken") this.listener(push);
    // Coming back brings a snapshot, and the whole night.
    if (outcome === "needs_snapshot") this.request("sync").catch(() => this.#lose());
    if (outcome === "needs_night") this.#lose();
  }

  #checkLink() {
    if (this.online) this.#link?.expect(this.#exchange("ping")).catch(ignoreRefusal);
  }

  /** @param {number} [code] With which the server closed. */
  #lose(code) {
    if (code === SIGNED_OUT) {
      const wasDeleted = Boolean(this.#findInDoubt("delete_identity"));
      this.close(new Refusal({ code: "signed_out", message: "This device has been signed out." }));
      return this.listener({ type: "signed_out", wasDeleted });
    }
    if (code === TOO_LARGE)
      return this.#giveUp(new Refusal({ code: "closed", message: "A request was too large." }));
    const wasOnline = this.online;
    this.online = false;
    this.#link?.close();
    if (!wasOnline) return;
    this.listener({ type: "link" });
    this.open(this.greeting).catch((error) => this.#giveUp(error));
  }

  /** @param {Refusal} why */
  #giveUp(why) {
    if (this.ended) return;
    this.close(why);
    this.listener({ type: "refused" });
  }
}

/** For a `catch` during a greeting, which starts afresh after such a fault. @param {unknown} error */
function throwIfPassing(error) {
  if (!(error instanceof Refusal) || isPassing(error)) throw error;
}
