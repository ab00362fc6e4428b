// What has been done and said at a table. It is kept raw, so it can be told in another language.

import { h } from "./dom.js";
import { isolated, seatLabel } from "./typed.js";
import { t } from "./words.js";

const KEPT = 300;
const STEPS_RECALLED = 40;

export class TableLog {
  /** @type {Data[]} Events, and lines of chat. */ entries = [];
  #code = "";
  #seq = -1;

  /** @param {Data} message @param {Data | null} view */
  hear(message, view) {
    if (message.type === "snapshot" && view?.table.code !== this.#code) {
      [this.entries, this.#code, this.#seq] = [[], view?.table.code, -1];
    }
    if (message.type === "patch") this.#seq = message.seq;
    const known = new Set(
      message.earlier ? this.entries.map((entry) => JSON.stringify(entry)) : [],
    );
    /** @type {Data[]} */
    const news = message.events ?? message.lines ?? [];
    const fresh = news.filter((entry) => !known.has(JSON.stringify(entry)));
    this.entries = [...this.entries, ...fresh].slice(-KEPT);
  }

  /** After a snapshot, put in what happened while we were away.
   * @param {import("./connection.js").Connection} connection @param {number} seq The snapshot's. */
  async recall(connection, seq) {
    const [code, place] = [this.#code, this.entries.length];
    const after = Math.max(this.#seq, seq - STEPS_RECALLED);
    this.#seq = seq;
    if (after >= seq) return;
    /** @type {Data[]} */
    const steps = (await connection.request("history", { after })).steps;
    const missed = steps.filter((step) => step.seq <= seq).flatMap((step) => step.events);
    if (code === this.#code) this.entries.splice(place, 0, ...missed);
  }
}

/** Brings a list up to date. Lines that it has are left alone, so a screen reader reads only news.
 * @param {HTMLElement} list @param {Scene} scene @param {Data[]} entries */
export function showLog(list, scene, entries) {
  const shown = new Map([...list.children].map((line) => [entryOf.get(line), line]));
  const lines = entries.map((entry) => {
    const line = shown.get(entry) ?? logLine(scene, entry);
    entryOf.set(line, entry);
    return line;
  });
  for (const line of shown.values()) if (!lines.includes(line)) line.remove();
  let grown = false;
  lines.forEach((line, index) => {
    if (list.children[index] === line) return;
    list.insertBefore(line, list.children[index] ?? null);
    grown = true;
  });
  if (grown) list.scrollTop = list.scrollHeight;
}

/** @type {WeakMap<Element, Data>} */
const entryOf = new WeakMap();

/** @param {Scene} scene @param {Data} entry */
export function logLine(scene, entry) {
  const seated = typeof entry.seat === "number" && entry.seat < scene.names.length;
  const chip = seated && h("span", { "aria-hidden": "true" }, scene.chip(entry.seat));
  if (entry.event) return h("p", {}, chip, scene.texts.event(entry));
  // The seat may have changed hands since.
  const seat = scene.table.seats[entry.seat];
  const name = seatLabel(seat?.name === entry.name ? seat : entry);
  const who = entry.seat === null ? t("{name} (watching)", { name }) : name;
  return h("p.said", {}, chip, h("b", {}, who, ": "), isolated(entry.text));
}
