// Pieces that several boards use.

import { h, svg } from "../ui/dom.js";

/** A number with a picture for its unit. @param {Child} picture @param {Child} count
 * @param {string} name */
export function stat(picture, count, name) {
  const attributes = { role: "img", "aria-label": `${name} ${count}`.trim(), title: name };
  return h("span.stat", attributes, picture, count);
}

/** Every order in which these things could be touched. @param {string[]} ids
 * @returns {string[][]} */
export function anyOrder(ids) {
  if (ids.length < 2) return [ids];
  return [...new Set(ids)].flatMap((first) => {
    const rest = ids.filter((_, index) => index !== ids.indexOf(first));
    return anyOrder(rest).map((order) => [first, ...order]);
  });
}

/**
 * A pack's map: its roads, and over them whatever `space` draws for each name.
 * @param {Data} layout @param {(name: string) => Child} space @param {Child} scenery In grid units.
 */
export function map(layout, space, scenery = null) {
  /** @type {Data[]} */
  const spaces = layout.spaces;
  const [columns, rows] = ["x", "y"].map(
    (axis) => Math.max(...spaces.map((each) => each[axis])) + 1,
  );
  const centres = new Map(spaces.map(({ name, x, y }) => [name, `${x + 0.5},${y + 0.5}`]));
  const roads = layout.roads.map((/** @type {string} */ road) => {
    const points = road.split(/\s+/).map((name) => centres.get(name));
    return svg("polyline", { points: points.join(" ") });
  });
  const frame = {
    viewBox: `0 0 ${columns} ${rows}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  return h(
    ".map",
    { vars: { columns, rows } },
    svg("svg", { ...frame, class: "roads" }, scenery, roads),
    spaces.map(({ name, x, y }) => h(".place", { vars: { x: x + 1, y: y + 1 } }, space(name))),
  );
}
