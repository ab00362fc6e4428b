// The public face of a connection. types/index.d.ts declares it.

import { parseAddress } from "./address.js";
import { Connection } from "./connection.js";
import { copyOf } from "./patch.js";
import { playTable } from "./playing.js";
import { Refusal } from "./refusal.js";
import { Texts } from "./texts.js";
import { Updates } from "./updates.js";

/** @import { Data } from "./patch.js" */

const CHAT_LINES = 100;
const PLAIN_PUSHES = "snapshot patch presence chat lobby mine address detached held".split(" ");

export class Client {
  /** @type {any[]} */ chat = [];
  /** @type {any} A copy, so that nothing that a caller holds ever changes. */ #view = null;
  /** @type {any} The same. */ #night = null;
  /** @type {Set<Updates>} */ #readers = new Set();
  #wasOnline = false;
  #isClosed = false;
  #forgetSignal;

  /** @param {string} address @param {string} name @param {Data} options */
  static async connect(address, name, options = {}) {
    const { token, password, device, deviceCode, recoveryKey, wait = false } = options;
    const client = new Client(address, options);
    const { connection } = client;
    const codes = { device_code: deviceCode, recovery_key: recoveryKey };
    try {
      await connection.open({ name, token, password, device, ...codes }, wait);
    } catch (error) {
      client.close();
      throw error;
    }
    return client;
  }

  /** @param {string} address @param {Data} options */
  constructor(address, { takeBack = true, signal }) {
    const { websocket } = parseAddress(address);
    /** It is for the SDK's other modules, and is not public. */
    this.connection = new Connection(websocket, (message) => this.#hear(message));
    this.connection.takesBack = takeBack;
    const close = () => this.close();
    signal?.addEventListener("abort", close);
    this.#forgetSignal = () => signal?.removeEventListener("abort", close);
    if (signal?.aborted) close();
  }

  get view() {
    return this.connection.view && this.#view;
  }
  get seq() {
    return this.connection.seq;
  }
  get connected() {
    return this.connection.connected;
  }
  get night() {
    return this.#night;
  }
  get guest() {
    return this.connection.guest;
  }
  get held() {
    return this.connection.view && this.connection.held;
  }
  get online() {
    return this.connection.online;
  }
  get ended() {
    return this.connection.ended;
  }
  /** @returns {string} */
  get token() {
    return this.connection.greeted.token;
  }
  /** @returns {string[]} */
  get features() {
    return this.connection.greeted.features ?? [];
  }
  /** @returns {string[]} */
  get seated() {
    return this.connection.greeted.seated;
  }

  now() {
    return this.connection.now();
  }

  close() {
    this.#isClosed = true;
    this.connection.close();
    this.#forgetSignal();
    for (const reader of this.#readers) reader.end();
  }

  /** @param {string} type @param {Data} fields @returns {Promise<any>} */
  async request(type, fields = {}) {
    const { connection } = this;
    await connection.whenOnline();
    const reply = await connection.request(type, fields);
    if (["create", "join", "watch"].includes(type) && fields.password)
      connection.tablePassword = fields.password;
    if (type === "watch") connection.wantsASeat = false;
    if (type === "propose" && fields.kind === "seat") connection.wantsASeat = true;
    if (type === "leave" || type === "detach") this.#tell({ kind: "detached", reason: "left" });
    return reply;
  }

  async games(lang = "en") {
    return (await this.request("games", { lang })).games;
  }

  /** @param {string} game @param {Data} fields */
  describe(game, fields = {}) {
    return this.request("describe", { game, ...fields });
  }

  async texts(lang = "en") {
    const { game, code } = this.#table;
    const { texts } = await this.describe(game, { lang, table: code });
    const names = this.#table.seats.map((/** @type {Data} */ it) => it?.label ?? it?.name ?? "");
    return new Texts(texts, names);
  }

  /** @param {Data} fields */
  async tables(fields = {}) {
    const rows = [];
    for (let after; after !== null; ) {
      const page = await this.request("tables", { ...fields, after });
      rows.push(...page.tables);
      after = page.next;
    }
    return rows;
  }

  /** @param {string} game @param {number} seats @param {Data} fields */
  async create(game, seats, fields = {}) {
    return (await this.request("create", { game, seats, ...fields })).table;
  }

  /** @param {string} table @param {Data} fields */
  async join(table, fields = {}) {
    return (await this.request("join", { table, ...fields })).seat;
  }

  /** @param {string} table @param {Data} fields */
  async watch(table, fields = {}) {
    await this.request("watch", { table, ...fields });
  }

  /** @param {string} [level] */
  async addBot(level) {
    return (await this.request("add_bot", { level })).seat;
  }

  async start() {
    await this.request("start");
  }

  async leave() {
    await this.request("leave");
  }

  /** @param {string} team @param {number} [seat] */
  async setTeam(team, seat) {
    await this.request("set_team", { team, seat });
  }

  /** @param {string} text @param {Data} options */
  async say(text, { team = false } = {}) {
    await this.request("chat", { text, team: team || undefined });
  }

  /** @param {string} night @param {Data} fields */
  async attend(night, fields = {}) {
    return (await this.request("attend", { night, ...fields })).guest;
  }

  /** @param {{id: number} | number} prompt @param {object} move @param {Data} options */
  async move(prompt, move, { ifUndoable = false } = {}) {
    const id = typeof prompt === "number" ? prompt : prompt.id;
    // Left out unless it is wanted, since an older server would refuse the field.
    const fields = { prompt: id, move, if_undoable: ifUndoable || undefined };
    try {
      return (await this.request("move", fields)).seq;
    } catch (error) {
      if (error instanceof Refusal && error.code === "not_allowed" && this.held !== null)
        throw new Refusal({ code: "stale_prompt", message: "Another is playing your seat now." });
      throw error;
    }
  }

  /** @param {(view: any) => unknown} choose */
  play(choose) {
    return playTable(this, choose);
  }

  /** @returns {AsyncIterableIterator<any>} */
  updates() {
    const reader = new Updates(() => this.#readers.delete(reader));
    this.#readers.add(reader);
    if (this.view) reader.add(this.#update({ kind: "snapshot" }));
    if (this.ended) reader.end(this.#isClosed ? undefined : this.ended);
    return reader;
  }

  get #table() {
    if (!this.view) throw new Refusal({ code: "not_allowed", message: "You are not at a table." });
    return this.view.table;
  }

  /** @param {Data} message */
  #hear({ type, ops, was, view, you, ...fields }) {
    const { connection } = this;
    if (type === "snapshot" && view.table.code !== this.#view?.table.code) this.chat = [];
    if (type === "snapshot" || type === "patch") this.#view = copyOf(connection.view);
    if (type === "chat")
      this.chat = [...(fields.earlier ? [] : this.chat), ...fields.lines].slice(-CHAT_LINES);

    if (PLAIN_PUSHES.includes(type)) this.#tell({ ...fields, kind: type });
    else if (type === "night" || type === "night_patch") {
      this.#night = copyOf(connection.night);
      this.#tell({ kind: "night", night: this.#night });
    } else if (type === "link" && this.online !== this.#wasOnline) {
      this.#wasOnline = this.online;
      this.#tell({ kind: this.online ? "reconnected" : "reconnecting" });
    } else if (this.ended) for (const reader of this.#readers) reader.end(this.ended);
  }

  /** @param {Data} fields */
  #update(fields) {
    return { ...fields, view: this.view, seq: this.seq };
  }

  /** @param {Data} fields */
  #tell(fields) {
    for (const reader of this.#readers) reader.add(this.#update(fields));
  }
}
