import { iconSet } from "../../kit.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const picture = iconSet({
  dragon: "M2 19h20M4 19a3.5 5 0 0 1 7 0M14 19c1-5-1-8 0-12 1-3 5-3 7 0l-1 2h-3c0 3 1 6 .5 10",
  beast: `M12 12c3 0 6 4 6 6.5S14 20 12 20s-6 1-6-1.5S9 12 12 12${ring(4.5, 11, 1.8)}${ring(9, 6, 2)}${ring(15, 6, 2)}${ring(19.5, 11, 1.8)}`,
  spirit: "M13 2c0 5 6 7 6 13a7 7 0 0 1-14 0c0-3 2-4 2-7l3 3c0-4 1-7 3-9",
  merfolk: "M2 12c4-7 11-7 15 0-4 7-11 7-15 0M17 12l5-5v10zM7 11h.1",
  rumour: "M3 4h18v12h-9l-5 5v-5H3zM8 10h.1M12 10h.1M16 10h.1",
  footprint: `M12 12c3 0 6 4 6 6.5S14 20 12 20s-6 1-6-1.5S9 12 12 12${ring(4.5, 11, 1.8)}${ring(9, 6, 2)}${ring(15, 6, 2)}${ring(19.5, 11, 1.8)}`,
  eyewitness: `M1.5 12C6 4 18 4 22.5 12 18 20 6 20 1.5 12${ring(12, 12, 3)}`,
  shadow: "M2 6q2.5-3 5 0t5 0 5 0 5 0M3 16c3-6 10-6 13-1l5-3v8l-5-3c-3 4-10 4-13-1",
  bones: "M8 13l5-5a3 3 0 1 1 5-2 3 3 0 1 1-2 5l-5 5a3 3 0 1 1-5 2 3 3 0 1 1 2-5",
  victim: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  sky: "M2 6c5 0 8 2 10 7 2-5 5-7 10-7-1 6-5 8-8 9l-2 5-2-5C7 14 3 12 2 6",
  water: "M2 8q2.5-4 5 0t5 0 5 0 5 0M2 16q2.5-4 5 0t5 0 5 0 5 0",
  mountain: "M2 20 9 5l5 9 3-5 5 11z",
  forest: "M12 2l5 8h-2l5 8H4l5-8H7zM12 18v4",
  coin: `${ring(12, 12, 9)}M12 8v8`,
  xp: "m12 2 3 7 7 3-7 3-3 7-3-7-7-3 7-3z",
  step: "m12 3 8 9h-5v9H9v-9H4z",
  city: "M3 21V8h3v3h3V5l3-3 3 3v6h3V8h3v13zM12 21v-5",
  restore: "M19 12a7 7 0 1 1-2.5-5.4M17 2v5h-5",
});
