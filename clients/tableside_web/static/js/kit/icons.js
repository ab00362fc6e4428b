// Small pictures: outlines on a 24 by 24 grid, lightly filled.

import { svg } from "../ui/dom.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Make a function that draws an icon by its name. One that has no path gets a die.
 * @param {Record<string, string>} paths @returns {IconSet} */
export function iconSet(paths) {
  const frame = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  const all = new Map(
    Object.entries(paths).map(([name, d]) => [
      name,
      svg("svg", { ...frame, "data-icon": name }, svg("path", { d })),
    ]),
  );
  const draw = (/** @type {string} */ name) => all.get(name) ?? icon("die");
  return Object.assign(draw, { names: [...all.keys()] });
}

export const icon = iconSet({
  die: `M4 4h16v16H4z${ring(9, 9, 0.7)}${ring(15, 15, 0.7)}`,
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  star: "m12 2 3 7 7 .5-5.5 5 2 7.5-6.5-4-6.5 4 2-7.5L2 9.5 9 9z",
  flag: "M6 22V3h13l-3 4.5 3 4.5H6",
  cards: "M8 3h12v16H8zM4 7v15h11",
  bot: "M4 9h16v11H4zM12 9V4M9 13v2M15 13v2",
  away: "M20 14A8.5 8.5 0 1 1 10 3.5 7 7 0 0 0 20 14",
  missed: `${ring(12, 12, 9.5)}M12 6v6l4 3`,
  swapped: "M4 8h16M16 4l4 4-4 4M20 16H4M8 12l-4 4 4 4",
  log: "M3 4h18v12h-9l-5 5v-5H3zM7 8h10M7 12h6",
  rules: `${ring(12, 12, 9.5)}M9 9.5a3 3 0 1 1 4.5 2.5c-1 .7-1.5 1-1.5 2M12 17h.1`,
  menu: "M4 6h16M4 12h16M4 18h16",
  inspect: `${ring(10, 10, 6.5)}M15 15l6 6`,
  back: "M20 12H4M10 6l-6 6 6 6",
  undo: "M4 9h11M15 9a5 5 0 0 1 0 10h-4M8 5 4 9l4 4",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  skip: "m4 6 7 6-7 6zM13 6l7 6-7 6z",
});
