// A view, with all that a board needs to draw it.

import { Texts } from "../connection/texts.js";
import { seatNames, t } from "../translations/words.js";
import { h } from "../ui/dom.js";
import { MARKS } from "./marks.js";

/** What `reuse` has kept, for each table's texts and pack.
 * @type {WeakMap<Data, Map<string, {key: string, ids: string[], lights: string, drawing: Child}>>} */
const reusable = new WeakMap();

/** @param {any} child @returns {boolean} */
function hasWords(child) {
  if (Array.isArray(child)) return child.some(hasWords);
  return typeof child === "object" ? hasWords(child?.children) : child === 0 || Boolean(child);
}

/** @implements {Scene} */
export class TableScene {
  /** @type {Chooser | null} */ chooser = null;
  /** @type {Data | null} `public` as the game began, once the history has come. */ opening = null;
  /** While this is so, the keyboard reaches everything, and not only what is lit. */
  inspecting = false;
  /** @type {string[]} The things that have been drawn. */ #ids = [];
  #reusable;

  /** @param {Data} view @param {Data} described The reply to `describe`. */
  constructor(view, described) {
    /** @type {Data} */ this.table = view.table;
    /** @type {Data} */ this.public = view.public;
    /** @type {Data} */ this.private = view.private;
    /** @type {Data | null} */ this.prompt = view.prompt;
    /** @type {number} */ this.you = view.you;
    /** @type {Data} */ this.pack = described.pack;
    /** @type {Data[]} */ this.rulebook = described.rulebook;
    this.#reusable = reusable.get(described) ?? new Map();
    reusable.set(described, this.#reusable);
    this.names = seatNames(view.table.seats);
    this.texts = new Texts(described.texts, this.names);
  }

  get preview() {
    return this.chooser?.pending ?? null;
  }

  /** @param {unknown} value */
  term(value) {
    return this.texts.field("", value);
  }

  /** @param {string} key @param {Data} fields */
  say(key, fields = {}) {
    return this.texts.say(key, fields);
  }

  /** @param {string} id @param {string} look @param {string | ThingOptions} options
   * @param {Child[]} children */
  thing(id, look, options, ...children) {
    const { about, piece, vars, entry } =
      typeof options === "string" ? /** @type {ThingOptions} */ ({ about: options }) : options;
    this.#ids.push(id);
    const chosen = Boolean(this.chooser?.isChosen(id));
    const actions = !chosen && this.chooser?.actionsAt(id);
    // A name must include any words that can be seen, for those who speak to their device.
    const isWorded = hasWords(children);
    const attributes = {
      type: "button",
      class: `${look}${actions ? " lit" : ""}${chosen ? " chosen" : ""}`,
      "data-key": id,
      "data-actions": actions || null,
      "data-piece": piece,
      "data-entry": entry,
      "aria-pressed": actions || chosen ? String(chosen) : null,
      "aria-label": !isWorded && about,
      title: about,
      tabindex: actions || chosen || this.inspecting ? 0 : -1,
      vars,
    };
    return h("button.thing", attributes, isWorded && h("span.spoken", {}, about), children);
  }

  /** @param {string} name @param {unknown} inputs @param {() => Child} draw */
  reuse(name, inputs, draw) {
    const key = JSON.stringify([inputs, this.you, this.names, this.inspecting]);
    /** @param {string[]} ids */
    const lights = (ids) =>
      ids.map((id) => this.chooser?.isChosen(id) || this.chooser?.actionsAt(id)).join();
    const old = this.#reusable.get(name);
    if (old?.key === key && old.lights === lights(old.ids)) {
      this.#ids.push(...old.ids);
      return old.drawing;
    }
    const [first, drawing] = [this.#ids.length, draw()];
    const ids = this.#ids.slice(first);
    this.#reusable.set(name, { key, ids, lights: lights(ids), drawing });
    return drawing;
  }

  /** @param {number} seat @param {Child} count @param {string} [piece] */
  chip(seat, count = null, piece) {
    const attributes = {
      class: `seat-${seat}`,
      role: "img",
      "aria-label": [this.names[seat], count].join(" ").trim(),
      "data-piece": piece,
    };
    return h("span.chip", attributes, MARKS[seat % MARKS.length], count);
  }

  /** @param {number} seat */
  tag(seat) {
    const name = this.names[seat];
    return h(
      "span.tag",
      {},
      h("span", { "aria-hidden": "true" }, this.chip(seat)),
      h("bdi", {}, seat === this.you ? t("{name} (you)", { name }) : name),
    );
  }
}
