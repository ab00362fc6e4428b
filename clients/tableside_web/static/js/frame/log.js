// The log and the chat: a drawer on a phone, and a column where there is room.

import { Texts } from "../connection/texts.js";
import { isolated, seatLabel } from "../connection/typed.js";
import { seatNames, t } from "../translations/words.js";
import { build, h, render, upTo } from "../ui/dom.js";
import { ChatBox, onlyFor } from "./chat-box.js";

/** @typedef {import("../connection/journal.js").Entry} Entry */

const BLOCK = 40;

/** @param {TableScene} scene @param {unknown} seat */
const markOf = (scene, seat) =>
  typeof seat === "number" && h("span", { "aria-hidden": "true" }, scene.chip(seat));

/** @param {TableScene} scene @param {Data} event @param {Texts} texts */
export function eventLine(scene, event, texts = scene.texts) {
  const seat = event.only_for;
  if (seat === undefined || seat === scene.you)
    return h("p", {}, markOf(scene, event.seat), texts.event(event));
  const overheard = t("To {name}: {text}", { name: texts.names[seat], text: texts.event(event) });
  const told = texts.say(`told.${event.event}`, { ...event, seat }, overheard);
  return h("p", {}, markOf(scene, seat), told);
}

export class LogPanel {
  #list = build(h(".log", { tabindex: 0, role: "group", "aria-label": t("Log and chat") }));
  /** @type {WeakMap<Entry, Sketch>} */ #lines = new WeakMap();
  /** @type {Entry[]} */ #shown = [];
  /** @type {{own: Entry[], mark?: Entry, sketch: Sketch}[]} */ #blocks = [];
  /** @type {((entry: Entry) => boolean) | null} */ #isNew = null;
  #sticksToTheEnd = true;
  #chat;
  isInSight = false;

  /** @param {Connection | null} connection With one, there is a box to chat in. */
  constructor(connection) {
    this.#chat = connection && new ChatBox(connection);
    const attributes = { "data-log": true, "aria-label": t("Log and chat") };
    this.element = build(h("aside.log-panel", attributes, this.#list, this.#chat?.element));
    const list = this.#list;
    list.addEventListener("scroll", () => {
      if (list.clientHeight)
        this.#sticksToTheEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    });
    new ResizeObserver(() => {
      this.isInSight = list.clientHeight > 0;
      this.#scroll();
    }).observe(list);
  }

  /** Rule a line above the first entry that is new. @param {(entry: Entry) => boolean} isNew */
  markNew(isNew) {
    [this.#isNew, this.#shown] = [isNew, []];
  }

  /** @param {TableScene} scene @param {Entry[]} entries */
  draw(scene, entries) {
    this.#chat?.draw(scene);
    if (entries === this.#shown) return;
    this.#shown = entries;
    const firstNew = this.#isNew && entries.find(this.#isNew);
    // In blocks, so that a new line costs the same however long the game has been.
    this.#blocks = upTo(Math.ceil(entries.length / BLOCK)).map((index) => {
      const own = entries.slice(index * BLOCK, (index + 1) * BLOCK);
      const old = this.#blocks[index];
      const mark = own.find((entry) => entry === firstNew);
      const isSame = old?.own.length === own.length && own.every((it, at) => it === old.own[at]);
      if (isSame && old.mark === mark) return old;
      const lines = own.map((entry) => [
        entry === mark && h("p.new-since", {}, t("New since you last looked")),
        this.line(scene, entry),
      ]);
      return { own, mark, sketch: h("div", {}, lines) };
    });
    render(
      this.#list,
      this.#blocks.map((block) => block.sketch),
    );
    requestAnimationFrame(() => this.#scroll());
  }

  /** @param {TableScene} scene @param {Entry} entry */
  line(scene, entry) {
    const { key, seats, event, line } = entry;
    let sketch = this.#lines.get(entry);
    if (sketch) return sketch;
    const texts = new Texts(scene.texts.templates, seatNames(seats));
    const told = event ? eventLine(scene, event, texts) : chatLine(scene, line ?? {}, seats);
    const note = entry.isTakenBack && h("span.spoken", {}, t("(taken back)"));
    sketch = h("div", { "data-key": key, class: note ? "taken-back" : "" }, told, note);
    this.#lines.set(entry, sketch);
    return sketch;
  }

  #scroll() {
    if (this.#sticksToTheEnd && this.isInSight) this.#list.scrollTop = this.#list.scrollHeight;
  }
}

/** @param {TableScene} scene @param {Data} line @param {Data[]} seats */
function chatLine(scene, line, seats) {
  // The seat may have changed hands since.
  const name = seatLabel(seats[line.seat]?.name === line.name ? seats[line.seat] : line);
  const who = line.seat === null ? t("{name} (watching)", { name }) : name;
  return h(
    "p.said",
    { class: line.team ? "for-team" : "" },
    line.team && h("small.only-for", {}, onlyFor(scene, line.team), " "),
    markOf(scene, line.seat),
    h("b", {}, who, ": "),
    isolated(line.text),
  );
}
