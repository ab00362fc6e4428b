// The frame that never scrolls: a bar, the players, the stage and the dock. The table, the TV and
// the replay each fill it in their own way.

import { icon } from "../kit/icons.js";
import { t } from "../translations/words.js";
import { build, h, render } from "../ui/dom.js";
import { spotlight } from "./motion.js";
import { Stage } from "./stage.js";

const LONG_PRESS_MS = 500;
const LOOSE_STAT = ":is(.zone, .hand) .stat";
const LOOSE_ICON = ":is(.zone, .hand) .icon";

/** A small button with a picture over its name.
 * @param {string} picture @param {string} label @param {() => unknown} onclick @param {Data} more */
export function tool(picture, label, onclick, more = {}, /** @type {Child} */ badge = null) {
  const attributes = { type: "button", "data-key": picture, onclick, ...more };
  return h("button.tool", attributes, icon(picture), h("span", {}, label), badge);
}

export class Frame {
  bar = build(h("header.bar"));
  strip = build(h(".strip", { role: "group", "aria-label": t("Players") }));
  dock = build(h("section.dock", { "aria-label": t("Your move"), tabindex: -1 }));
  /** @type {{about: Child, isLow: boolean} | null} What is being inspected. */ note = null;
  /** @type {(thing: Element) => Child} What to say about something that is inspected. */
  explain = () => null;
  /** @type {(id: string, about: string) => boolean} Whether a touch has been used for a move. */
  onTouch = () => false;
  #cover = build(h(".cover"));
  #press = { timer: 0, x: 0, y: 0, wasLong: false };

  /** @param {() => void} redraw @param {Child[]} more */
  constructor(redraw, ...more) {
    this.redraw = redraw;
    this.stage = new Stage(redraw);
    const stage = h(".stage", {}, this.stage.element, this.#cover);
    this.element = build(h("main.frame", {}, this.bar, this.strip, stage, this.dock, more));
    this.#listen(this.element);
  }

  /** @param {Child} card Covers the stage. @param {import("./playback.js").Caption | null} caption */
  cover(card, caption) {
    const [first] = spotlight(this.element, caption?.places ?? []);
    const edge = (/** @type {boolean} */ isLow) => (isLow ? "at-top" : "at-bottom");
    const { note } = this;
    render(
      this.#cover,
      card,
      caption?.text &&
        !note &&
        h(
          ".caption",
          { class: edge(!first || this.#isLow(first)), "aria-hidden": "true" },
          caption.text,
        ),
      note && h(".note", { class: edge(note.isLow), role: "status" }, note.about),
    );
  }

  /** @param {Element} thing */
  #isLow(thing) {
    const [box, stage] = [thing, this.stage.element].map((it) => it.getBoundingClientRect());
    return box.top + box.bottom > stage.top + stage.bottom;
  }

  /** @param {Element} thing */
  #inspect(thing) {
    this.note = { about: this.explain(thing), isLow: this.#isLow(thing) };
    this.redraw();
  }

  /** @param {HTMLElement} element */
  #listen(element) {
    const thingAt = (/** @type {Event} */ { target }) =>
      target instanceof Element
        ? (target.closest(".thing") ?? target.closest(LOOSE_STAT) ?? target.closest(LOOSE_ICON))
        : null;
    const closeNote = () => {
      if (!this.note) return;
      this.note = null;
      this.redraw();
    };
    element.addEventListener("click", (event) => {
      if (this.#press.wasLong && event.detail) return;
      const thing = thingAt(event);
      closeNote();
      if (!thing) return;
      const [id, about] = ["data-key", "title"].map((name) => thing.getAttribute(name) ?? "");
      if (!this.onTouch(id, about)) this.#inspect(thing);
    });
    // Holding a thing, or its context menu, inspects it even when it is lit.
    element.addEventListener("contextmenu", (event) => {
      const thing = thingAt(event);
      if (!thing) return;
      event.preventDefault();
      this.#inspect(thing);
    });
    element.addEventListener("pointerdown", (event) => {
      clearTimeout(this.#press.timer);
      const thing = event.isPrimary && thingAt(event);
      const held = () => {
        this.#press.wasLong = true;
        if (thing) this.#inspect(thing);
      };
      const timer = thing ? setTimeout(held, LONG_PRESS_MS) : 0;
      this.#press = { timer, x: event.x, y: event.y, wasLong: false };
    });
    element.addEventListener("pointermove", ({ x, y }) => {
      if (Math.hypot(x - this.#press.x, y - this.#press.y) > 10) clearTimeout(this.#press.timer);
    });
    for (const type of ["pointerup", "pointercancel"])
      element.addEventListener(type, () => clearTimeout(this.#press.timer));
  }
}
