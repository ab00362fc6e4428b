// A view, with all that a board needs to draw it.

import { h } from "./dom.js";
import { Texts } from "./texts.js";
import { seatLabel } from "./typed.js";
import { t } from "./words.js";

const MARKS = ["●", "▲", "■", "◆", "★"];

export class Scene {
  /** @type {import("./chooser.js").Chooser | null} */ chooser = null;
  /** @type {(target: string, about: string) => void} */ onTouch = () => {};

  /** @param {Data} view @param {Data} described The reply to `describe`. */
  constructor(view, described) {
    /** @type {Data} */ this.table = view.table;
    /** @type {Data} */ this.public = view.public;
    /** @type {Data} */ this.private = view.private;
    /** @type {Data | null} */ this.prompt = view.prompt;
    /** @type {number} Null for a spectator, who has no hand drawn. */ this.you = view.you;
    /** @type {Data} */ this.pack = described.pack;
    /** @type {string[]} */
    this.names = view.table.seats.map((/** @type {Data} */ seat) =>
      seat ? seatLabel(seat) : t("(free)"),
    );
    this.texts = new Texts(described.texts, this.names);
  }

  /** @returns {Data[]} */
  get players() {
    return this.public.players;
  }

  /** @param {unknown} value */
  term(value) {
    return this.texts.term(value);
  }

  /** @param {string} target */
  isLit(target) {
    return Boolean(this.chooser?.lit.has(target));
  }

  /**
   * Something that can be touched. It lights up when it is the next step of a legal move.
   * @param {string} target @param {string} look Its classes.
   * @param {Data} attributes `about` says what it is, to a screen reader or when it is touched.
   * @param {Child[]} children
   */
  thing(target, look, { about, ...attributes }, ...children) {
    const [lit, chosen] = [this.isLit(target), this.chooser?.touched.includes(target)];
    return h(
      "button.thing",
      {
        ...attributes,
        type: "button",
        class: `${look} ${lit ? "lit" : ""} ${chosen ? "chosen" : ""}`,
        "data-key": target,
        "aria-pressed": (lit || chosen) && String(Boolean(chosen)),
        title: about,
        // The Tab key goes only to what can be played.
        tabindex: lit || chosen ? 0 : -1,
        onclick: () => this.onTouch(target, about),
      },
      h("span.spoken", {}, about),
      children,
    );
  }

  /** A player's piece: it has a shape as well as a colour.
   * @param {number} seat @param {Child} count @param {string} [piece] To animate it by. */
  chip(seat, count = null, piece) {
    const label = [this.names[seat], count].join(" ").trim();
    const attributes = {
      class: `seat-${seat}`,
      role: "img",
      "aria-label": label,
      "data-piece": piece,
    };
    return h("span.chip", attributes, MARKS[seat % MARKS.length], count);
  }

  /** @param {number} seat */
  tag(seat) {
    const waited = this.table.waiting.includes(seat);
    const name =
      seat === this.you ? t("{name} (you)", { name: this.names[seat] }) : this.names[seat];
    return h(
      "span.tag",
      { class: waited ? "waited" : "" },
      h("span", { "aria-hidden": "true" }, this.chip(seat)),
      h("bdi", {}, name),
    );
  }
}
