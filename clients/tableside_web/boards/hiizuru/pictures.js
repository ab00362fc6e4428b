import { iconSet } from "../../kit.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const picture = iconSet({
  strength: "M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5z",
  blade: "M8 14C13 9 17 5 22 2c-2 5-6 10-12 14zM6 12l6 6M9 15l-6 6",
  beast: `M12 12c3 0 6 4 6 6.5S14 20 12 20s-6 1-6-1.5S9 12 12 12${ring(4.5, 11, 1.8)}${ring(9, 6, 2)}${ring(15, 6, 2)}${ring(19.5, 11, 1.8)}`,
  might: "M3 19l8-9c2-5 6-9 9-6s-1 7-6 9l-9 8zM16 6h.1M18 8h.1M14.5 9h.1",
  spirit: "M13 2c0 5 6 7 6 13a7 7 0 0 1-14 0c0-3 2-4 2-7l3 3c0-4 1-7 3-9",
  roll: `M6 3h12q3 0 3 3v12q0 3-3 3H6q-3 0-3-3V6q0-3 3-3${[ring(8, 8, 0.8), ring(12, 12, 0.8), ring(16, 16, 0.8)].join("")}`,
  companion: `${ring(8.5, 8, 3.5)}M2 21c0-9 13-9 13 0z${ring(17.5, 9.5, 2.7)}M17 15.5c3 0 5 2 5 5.5h-4`,
  item: "M3 11a5 5 0 0 1 5-5h8a5 5 0 0 1 5 5v9H3zM3 12h18M12 10v5",
  kb: `${ring(12, 6.5, 4.6)}${ring(6.8, 14.6, 4.6)}${ring(17.2, 14.6, 4.6)}M2 22h20`,
});
