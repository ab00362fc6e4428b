// The page between two people's turns on one device. It holds nothing of either's game.

import { seatNames, t } from "../translations/words.js";
import { build, button, h, render } from "../ui/dom.js";
import { sound } from "../ui/sounds.js";
import { stayAwake } from "../ui/wake-lock.js";
import { urgency } from "./urgency.js";

// Neither a double tap nor a button that changes under a finger may show the other's hand.
const SETTLE_MS = 400;

/** @implements {Page} */
export class Curtain {
  element = build(h("main.curtain"));
  title = "Tableside";
  #closing = new AbortController();
  /** @type {Player | null} */ #next = null;
  #changedAt = 0;
  #wasWaiting = false;

  /** @param {Sharing} sharing */
  constructor(sharing) {
    this.sharing = sharing;
    stayAwake(this.#closing.signal);
    this.update();
    queueMicrotask(() => this.element.querySelector("h1")?.focus());
  }

  close() {
    this.#closing.abort();
  }

  update() {
    const { sharing } = this;
    const [next, other] = sharing.inOrder;
    const { view } = next.connection;
    if (!view) return;
    if (next !== this.#next) [this.#next, this.#changedAt] = [next, performance.now()];
    const name = sharing.nameOf(next);
    const need = urgency(view.table, view.you);
    if (need && !this.#wasWaiting) sound("turn");
    this.#wasWaiting = need > 0;
    this.title = t("Pass the device to {name}", { name });
    const all = seatNames(view.table.seats);
    /** @param {Player} player @param {string} look */
    const lift = (player, look) => {
      const deed = () => performance.now() - this.#changedAt > SETTLE_MS && sharing.lift(player);
      return button(t("I am {name}", { name: sharing.nameOf(player) }), deed, look);
    };
    const whose = { name: all[view.you] };
    render(
      this.element,
      h("h1", { tabindex: -1, "aria-live": "polite" }, this.title),
      h(
        "p",
        {},
        need === 2 && t("The table is waiting for {name}'s vote.", whose),
        need === 1 && t("It is {name}'s turn.", whose),
      ),
      lift(next, "main"),
      other && lift(other, "quiet"),
    );
  }
}
