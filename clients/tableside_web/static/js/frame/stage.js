// The stage: a board's zones, as many at once as fit, and tabs for the rest.

import { isAmong, kindOf } from "../kit/chooser.js";
import { t } from "../translations/words.js";
import { build, h, render } from "../ui/dom.js";
import { pack } from "./packing.js";
import { Zoom } from "./zoom.js";

/** The attributes of every thing in a drawing. @param {Sketch} sketch @param {Data[]} into */
function thingsIn(sketch, into = []) {
  if (sketch.key.startsWith("button.thing")) into.push(sketch.attributes);
  for (const child of sketch.children)
    if (typeof child === "object" && "tag" in child) thingsIn(child, into);
  return into;
}

export class Stage {
  element = build(h(".zones"));
  /** @type {Map<string, Data[]>} The things in each zone. */ #things = new Map();
  /** @type {Map<string, string>} How each zone read when it was last in sight. */ #seen =
    new Map();
  /** @type {string[][] | null} */ #wanted = null;
  /** @type {Zone[]} */ #zones = [];
  /** @type {Map<string, Sketch>} */ #drawings = new Map();
  #zoom = new Zoom(this.element);
  #room = [0, 0];
  #packed = { key: "", ...pack([{ id: "", size: [1, 1] }], 1, 1) };
  /** A zone of the page that is on show. */ #showing = "";
  #chosenAt = -Infinity;
  #isHeld = false;
  #timer = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    new ResizeObserver(([{ contentRect }]) => {
      this.#room = [contentRect.width, contentRect.height];
      this.#zoom.reset();
      redraw();
    }).observe(this.element);
    this.element.addEventListener("pointerdown", () => {
      this.#isHeld = true;
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      this.element.addEventListener(type, () => {
        this.#isHeld = false;
        // After the click, which belongs to the page that the finger came down on.
        if (this.#wanted) setTimeout(redraw, 50);
      });
    }
  }

  /** The ids of all things, in sight or not. */
  get ids() {
    return [...this.#things.values()].flat().map((thing) => thing["data-key"]);
  }

  /** Turn to the first of these lists of things that is on the stage, or else to the first page.
   * @param {string[][]} lists @param {number} delay In milliseconds. */
  goTo(lists, delay = 0) {
    clearTimeout(this.#timer);
    this.#wanted = delay ? null : lists;
    const later = () => {
      this.#wanted = lists;
      this.redraw();
    };
    if (delay) this.#timer = setTimeout(later, delay);
  }

  /** Go where something is happening, unless the viewer has just chosen what to look at.
   * @param {string[]} ids */
  follow(ids) {
    if (ids.length && performance.now() - this.#chosenAt > 8000) this.goTo([ids.map(kindOf)]);
  }

  zoomOut() {
    this.#zoom.reset();
  }

  /** @param {Zone[]} zones */
  draw(zones) {
    const [width, height] = this.#room;
    if (!width || !zones.length) return render(this.element);
    const key = JSON.stringify([this.#room, zones.map(({ id, size }) => [id, size])]);
    if (key !== this.#packed.key) this.#packed = { key, ...pack(zones, width, height) };
    const { pages, titled, tabsAtSide } = this.#packed;
    if (zones !== this.#zones) {
      this.#zones = zones;
      this.#drawings = new Map(zones.map((zone) => [zone.id, this.#content(zone)]));
      this.#things = new Map([...this.#drawings].map(([id, drawing]) => [id, thingsIn(drawing)]));
    }
    const page = this.#turnPage(pages.map((boxes) => boxes.map((box) => box.id)));
    const byId = new Map(zones.map((zone) => [zone.id, zone]));

    const shown = pages[page].map(({ id, at, size, scale }) => {
      this.#seen.set(id, this.#reading(id));
      const { title, zooms } = /** @type {Zone} */ (byId.get(id));
      const attributes = {
        class: `zone-${id}`,
        "data-key": id,
        "aria-label": title,
        vars: { left: at[0], top: at[1], width: size[0], height: size[1], scale },
      };
      const view = h(".zone-view", { "data-zooms": zooms }, this.#drawings.get(id));
      return h("section.zone", attributes, titled && h("h3", {}, title), view);
    });
    const tabs = pages.map((boxes, index) =>
      this.#tab(
        boxes.map((box) => /** @type {Zone} */ (byId.get(box.id))),
        index === page,
      ),
    );
    const bar = { class: tabsAtSide ? "at-side" : "", "aria-label": t("Parts of the table") };
    render(this.element, shown, pages.length > 1 && h("nav.tabs", bar, tabs));
  }

  /** @param {Zone} zone */
  #content({ size, content }) {
    return h(
      ".zone-content",
      { vars: { "least-width": size[0], "least-height": size[1] } },
      content,
    );
  }

  /** @param {string} zone */
  #reading(zone) {
    return (
      this.#things
        .get(zone)
        ?.map((thing) => thing.title)
        .join() ?? ""
    );
  }

  /** @param {string[][]} pages Their zones. */
  #turnPage(pages) {
    let page = Math.max(
      0,
      pages.findIndex((zones) => zones.includes(this.#showing)),
    );
    if (this.#wanted && !this.#isHeld) {
      const things = pages.map((zones) => zones.flatMap((id) => this.#things.get(id) ?? []));
      const holding = this.#wanted
        .map((ids) =>
          pages
            .map((_, at) => at)
            .filter((at) => things[at].some((it) => isAmong(it["data-key"], ids))),
        )
        .find((found) => found.length) ?? [0];
      if (!holding.includes(page)) page = holding[0];
      this.#wanted = null;
    }
    if (!pages[page].includes(this.#showing)) this.#showing = pages[page][0];
    return page;
  }

  /** @param {Zone[]} zones @param {boolean} isShown */
  #tab(zones, isShown) {
    const ids = zones.map((zone) => zone.id);
    for (const id of ids) if (!this.#seen.has(id)) this.#seen.set(id, this.#reading(id));
    const isLit = ids.some((id) => this.#things.get(id)?.some((thing) => thing["data-actions"]));
    const hasChanged = ids.some((id) => this.#seen.get(id) !== this.#reading(id));
    const onclick = () => {
      clearTimeout(this.#timer);
      [this.#showing, this.#wanted, this.#chosenAt] = [ids[0], null, performance.now()];
      this.redraw();
    };
    const marks = [isLit && t("something to play"), hasChanged && t("changed")].filter(Boolean);
    const title = zones.map((zone) => zone.title).join(" · ");
    const attributes = {
      type: "button",
      class: `${isLit ? "playable" : ""} ${hasChanged ? "changed" : ""}`,
      "data-key": ids[0],
      "aria-current": isShown && "true",
      "aria-label": [title, ...marks].join(", "),
      onclick,
    };
    return h("button.tab", attributes, title);
  }
}
