// A double tap is one act, and a control that has just appeared or moved takes no tap.

const DOUBLE_MS = 400;
const NEAR_PX = 24;
const SETTLE_MS = 350;
const IN_THE_DOCK = ".dock button, .moment button";

export class TapGuard {
  /** @type {{x: number, y: number, detail: number, timeStamp: number} | null} */ #last = null;
  /** @type {WeakMap<Element, string>} Where each control was, and for which question. */
  #places = new WeakMap();
  /** @type {WeakMap<Element, number>} */ #timers = new WeakMap();
  #listening = new AbortController();
  /** Before the game, nothing is lost to a second tap. */ isOn = false;

  constructor() {
    const options = { capture: true, signal: this.#listening.signal };
    addEventListener("click", (event) => this.#check(event), options);
    addEventListener("keydown", (event) => this.#noteKey(event), options);
  }

  close() {
    this.#listening.abort();
  }

  /** Call it after each drawing. @param {Element} frame @param {unknown} question */
  watch(frame, question) {
    for (const control of frame.querySelectorAll(IN_THE_DOCK)) {
      const place = `${question} ${placeOf(/** @type {HTMLElement} */ (control))}`;
      if (this.#hasMoved(control, place) && control.matches(".button, .tool, .lit"))
        this.#rest(control);
    }
    // A zone has too many things to measure. They move with it, or else with a new question.
    for (const zone of frame.querySelectorAll(".zone")) {
      if (!this.#hasMoved(zone, `${question} ${zone.getAttribute("style")}`)) continue;
      for (const thing of zone.querySelectorAll(".lit")) this.#rest(thing);
    }
  }

  /** @param {Element} element @param {string} place */
  #hasMoved(element, place) {
    const before = this.#places.get(element);
    this.#places.set(element, place);
    return before !== place;
  }

  /** @param {Element} control */
  #rest(control) {
    control.setAttribute("aria-disabled", "true");
    clearTimeout(this.#timers.get(control));
    this.#timers.set(
      control,
      setTimeout(() => control.removeAttribute("aria-disabled"), SETTLE_MS),
    );
  }

  /** @param {KeyboardEvent} event */
  #noteKey(event) {
    if (!["Enter", " "].includes(event.key)) this.#last = null;
    else if (event.repeat && event.target instanceof HTMLButtonElement) event.preventDefault();
  }

  /** @param {MouseEvent} event */
  #check(event) {
    const [last, target] = [this.#last, /** @type {Element} */ (event.target)];
    if (!this.isOn || target.closest("[data-repeats], a")) return;
    const { x, y, detail, timeStamp } = event;
    // A click made with the keyboard has no `detail`, and no position.
    const sameWay = last && (detail ? Math.hypot(x - last.x, y - last.y) < NEAR_PX : !last.detail);
    const isSecond = sameWay && timeStamp - last.timeStamp < DOUBLE_MS;
    if (isSecond || target.closest("[aria-disabled]")) {
      event.stopPropagation();
      event.preventDefault();
    } else this.#last = { x, y, detail, timeStamp };
  }
}

/** Its place in the layout, which neither an animation nor a zoom changes.
 * @param {HTMLElement} control */
function placeOf(control) {
  return `${control.offsetLeft},${control.offsetTop},${control.parentElement?.offsetTop}`;
}
