import { iconSet } from "../../kit.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const picture = iconSet({
  witch: "M2 19c4 3 16 3 20 0l-5-2-3-11 4-1-6-3-5 15zM7.5 15c3 1 6 1 9 0",
  shepherd:
    "M6 17a3 3 0 0 1-2-5 3 3 0 0 1 3-4 3.5 3.5 0 0 1 6-1h2v3l2 3a3 3 0 0 1-3 4zM15 7c4-2 7 2 7 5l-5 1M8 17v4M13 17v4",
  knight: "M4 4c3 0 6-1 8-2 2 1 5 2 8 2v8c0 5-4 8-8 10-4-2-8-5-8-10zM12 6v12M7.5 10.5h9",
  royals: "M4 17 2 6l6 5 4-8 4 8 6-5-2 11zM4 20.5h16",
  jester: `M6 20c0-5 0-8-3-8 1-5 6-3 7 1 0-4 0-6 2-8 2 2 2 4 2 8 1-4 6-6 7-1-3 0-3 3-3 8z${ring(2.7, 14.2, 1.2)}${ring(12, 3, 1.2)}${ring(21.3, 14.2, 1.2)}`,
  wolf: "M4 2l5 5h6l5-5 1 12-6 4-3 4-3-4-6-4zM7.5 11.5l2 1.5M16.5 11.5l-2 1.5M11 18h2",
  storm: "M14 2 5 14h6l-1 8 9-12h-6z",
});
