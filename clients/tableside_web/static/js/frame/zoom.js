// Pinching and panning a map or a grid.

const MOST = 3;
const DRAG_PX = 10;

export class Zoom {
  /** @type {Map<number, number[]>} Where each finger is. */ #fingers = new Map();
  /** @type {HTMLElement | null} */ #view = null;
  #at = { scale: 1, x: 0, y: 0 };
  #travelled = 0;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    stage.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) [this.#fingers, this.#travelled] = [new Map(), 0];
      if (this.#takeUp(event)) this.#fingers.set(event.pointerId, [event.x, event.y]);
    });
    stage.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      stage.addEventListener(type, (event) => this.#fingers.delete(event.pointerId));
    stage.addEventListener("wheel", (event) => {
      // A trackpad's pinch comes as a wheel with Ctrl held.
      if (!event.ctrlKey || !this.#takeUp(event)) return;
      event.preventDefault();
      this.#move([event.x, event.y], [event.x, event.y], Math.exp(-event.deltaY / 100));
    });
    const ignoreDrag = (/** @type {MouseEvent} */ event) => {
      if (event.detail && this.#travelled > DRAG_PX) event.stopPropagation();
    };
    stage.addEventListener("click", ignoreDrag, { capture: true });
  }

  reset() {
    this.#at = { scale: 1, x: 0, y: 0 };
    this.#show();
  }

  /** @param {Event} event */
  #takeUp({ target }) {
    const view = target instanceof Element && target.closest("[data-zooms]");
    if (!(view instanceof HTMLElement)) return false;
    if (view !== this.#view) this.reset();
    this.#view = view;
    return true;
  }

  #hand() {
    const [one, other = one] = this.#fingers.values();
    const middle = [0, 1].map((axis) => (one[axis] + other[axis]) / 2);
    return { middle, span: Math.hypot(one[0] - other[0], one[1] - other[1]) || 1 };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#fingers.get(event.pointerId);
    if (!last || !event.buttons) return;
    const before = this.#hand();
    this.#fingers.set(event.pointerId, [event.x, event.y]);
    const after = this.#hand();
    if (this.#at.scale > 1 || this.#fingers.size > 1)
      this.#travelled += Math.hypot(event.x - last[0], event.y - last[1]);
    if (this.#travelled > DRAG_PX)
      this.#move(before.middle, after.middle, after.span / before.span);
  }

  /** Keep under the fingers what was under them. @param {number[]} from @param {number[]} to
   * @param {number} factor */
  #move(from, to, factor) {
    if (!this.#view) return;
    const [box, old] = [this.#view.getBoundingClientRect(), this.#at];
    const scale = Math.min(MOST, Math.max(1, old.scale * factor));
    /** @param {number} axis @param {number} edge @param {number} size @param {number} shift */
    const shifted = (axis, edge, size, shift) => {
      const wanted = to[axis] - edge - ((from[axis] - edge - shift) * scale) / old.scale;
      return Math.min(0, Math.max(size * (1 - scale), wanted));
    };
    const [x, y] = [shifted(0, box.x, box.width, old.x), shifted(1, box.y, box.height, old.y)];
    this.#at = { scale, x, y };
    this.#show();
  }

  #show() {
    const { scale, x, y } = this.#at;
    const transform = scale > 1 ? `translate(${x}px, ${y}px) scale(${scale})` : "none";
    this.#view?.style.setProperty("--zoomed", transform);
  }
}
