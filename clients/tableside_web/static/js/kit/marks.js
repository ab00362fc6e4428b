// The shape on each seat's piece. The later ones are drawn, since fonts lack them or make emoji.

import { svg } from "../ui/dom.js";

const DRAWN = [
  "M9 2h6v7h7v6h-7v7H9v-7H2V9h7z",
  "M12 22 3 12a5.5 5.5 0 0 1 9-6.5A5.5 5.5 0 0 1 21 12z",
  "M22 15A10.5 10.5 0 1 1 10 2a9 9 0 0 0 12 13",
  "M15 0 3 14h7l-1 10L21 9h-7z",
  "M12 0a5 5 0 1 0 .01 0zM5 12a5 5 0 1 0 .01 0zM19 12a5 5 0 1 0 .01 0z",
  "m6 2 6 6 6-6 4 4-6 6 6 6-4 4-6-6-6 6-4-4 6-6-6-6z",
  "M1 4h22L12 23z",
  "M3 4h18v6H3zM3 14h18v6H3z",
  "M4 2h16l-6 10 6 10H4l6-10z",
  "m2 4 5.5 6L12 2l4.5 8L22 4l-2 16H4z",
  "m1 13 4-4 4 5L19 3l4 4L9 22z",
];

const frame = { class: "mark", viewBox: "0 0 24 24", "aria-hidden": "true" };

/** @type {Child[]} */
export const MARKS = [..."●▲■◆★", ...DRAWN.map((d) => svg("svg", frame, svg("path", { d })))];

/** With more players than this, a column for each no longer fits on a phone. */
export const MOST_SIDE_BY_SIDE = 5;
