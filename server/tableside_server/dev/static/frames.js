// The real browser client, in a frame for each seat that has been looked at.

/** @typedef {number | "watcher"} Viewer */

export class Frames {
  /** @type {Map<Viewer, HTMLIFrameElement>} */ #frames = new Map();
  #code = "";
  #holder;

  /** @param {HTMLElement} holder */
  constructor(holder) {
    this.#holder = holder;
  }

  /** @param {string} code Of the table, or "" for none. @param {Viewer} viewer */
  show(code, viewer) {
    if (code !== this.#code) {
      this.#holder.replaceChildren();
      this.#frames.clear();
      this.#code = code;
    }
    if (code && !this.#frames.has(viewer)) {
      const frame = document.createElement("iframe");
      frame.title = viewer === "watcher" ? "Spectator" : `Seat ${viewer}`;
      frame.src = `seat.html?seat=${viewer}#${code}${viewer === "watcher" ? "/watch" : ""}`;
      this.#frames.set(viewer, this.#holder.appendChild(frame));
    }
    for (const [each, frame] of this.#frames) frame.classList.toggle("shown", each === viewer);
  }
}
