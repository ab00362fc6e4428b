// Telling what happened: events one at a time, and big moments on cards that stay.

import { t } from "../translations/words.js";
import { button, h } from "../ui/dom.js";

const LONGEST_MS = 1600;
const SHORTEST_MS = 120;
const ALL_WITHIN_MS = 2400;

/** @typedef {{text: Child, places: string[], isRecap?: boolean}} Caption A recap was asked for, so
 * it is never hurried or hidden. */
/** @typedef {{look: string, title: string, body: Child, extra?: Child}} Moment */

export class Playback {
  /** @type {Caption | null} */ caption = null;
  /** @type {Moment[]} */ moments = [];
  /** @type {Caption[]} */ #queue = [];
  #timer = 0;

  /** @param {(caption: Caption | null) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** The caller draws afterwards. @param {Caption[]} captions */
  add(captions) {
    this.#queue.push(...captions);
    if (!this.caption) this.#next();
  }

  /** A card tells its whole patch, so it takes the place of any captions. @param {Moment} moment */
  hold(moment) {
    this.skip();
    this.moments.push(moment);
  }

  skip() {
    clearTimeout(this.#timer);
    [this.caption, this.#queue] = [null, []];
  }

  /** @param {number} count */
  dismiss(count = Infinity) {
    this.moments.splice(0, count);
    this.onChange(null);
  }

  card() {
    const [moment, ...later] = this.moments;
    if (!moment) return null;
    const { look, title, body, extra } = moment;
    return h(
      "section.moment",
      { class: look, "data-key": `${this.moments.length} ${title}`, "aria-label": title },
      h("h2", {}, title),
      h(".moment-body", { tabindex: 0, role: "group", "aria-label": title }, body),
      h(
        ".row",
        {},
        later.length > 0 &&
          button(t("Skip {count} more", { count: later.length }), () => this.dismiss(), "quiet"),
        extra,
        button(t("Continue"), () => this.dismiss(1), "main"),
      ),
    );
  }

  #next() {
    this.caption = this.#queue.shift() ?? null;
    if (!this.caption) return;
    const share = this.caption.isRecap ? LONGEST_MS : ALL_WITHIN_MS / (this.#queue.length + 1);
    const step = () => {
      this.#next();
      this.onChange(this.caption);
    };
    this.#timer = setTimeout(step, Math.max(SHORTEST_MS, Math.min(LONGEST_MS, share)));
  }
}
