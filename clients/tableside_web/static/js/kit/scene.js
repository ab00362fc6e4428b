// A view, with all that a board needs to draw it.

import { Texts } from "../connection/texts.js";
import { seatNames, t } from "../translations/words.js";
import { h } from "../ui/dom.js";

const MARKS = ["●", "▲", "■", "◆", "★"];

/** @implements {Scene} */
export class TableScene {
  /** @type {Chooser | null} */ chooser = null;
  /** @type {Data | null} `public` as the game began, once the history has come. */ opening = null;
  /** While this is so, the keyboard reaches everything, and not only what is lit. */
  inspecting = false;

  /** @param {Data} view @param {Data} described The reply to `describe`. */
  constructor(view, described) {
    /** @type {Data} */ this.table = view.table;
    /** @type {Data} */ this.public = view.public;
    /** @type {Data} */ this.private = view.private;
    /** @type {Data | null} */ this.prompt = view.prompt;
    /** @type {number} */ this.you = view.you;
    /** @type {Data} */ this.pack = described.pack;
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
    const { about, piece, vars } =
      typeof options === "string" ? /** @type {ThingOptions} */ ({ about: options }) : options;
    const chosen = Boolean(this.chooser?.touched.includes(id));
    const actions = !chosen && this.chooser?.actionsAt(id);
    const attributes = {
      type: "button",
      class: `${look}${actions ? " lit" : ""}${chosen ? " chosen" : ""}`,
      "data-key": id,
      "data-actions": actions || null,
      "data-piece": piece,
      "aria-pressed": actions || chosen ? String(chosen) : null,
      title: about,
      tabindex: actions || chosen || this.inspecting ? 0 : -1,
      vars,
    };
    return h("button.thing", attributes, h("span.spoken", {}, about), children);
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
