import { iconSet } from "../../kit.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const picture = iconSet({
  oni: "M5 9 4 2l5 4h6l5-4-1 7v6a7 7 0 0 1-14 0zM7.5 10.5l3 2M16.5 10.5l-3 2M8 16h8M9.5 16v2.5M14.5 16v2.5",
  blade: "M8 14C13 9 17 5 22 2c-2 5-6 10-12 14zM6 12l6 6M9 15l-6 6",
  beast: `M12 12c3 0 6 4 6 6.5S14 20 12 20s-6 1-6-1.5S9 12 12 12${ring(4.5, 11, 1.8)}${ring(9, 6, 2)}${ring(15, 6, 2)}${ring(19.5, 11, 1.8)}`,
  might: "M3 19l8-9c2-5 6-9 9-6s-1 7-6 9l-9 8zM16 6h.1M18 8h.1M14.5 9h.1",
  spirit: "M13 2c0 5 6 7 6 13a7 7 0 0 1-14 0c0-3 2-4 2-7l3 3c0-4 1-7 3-9",
  village: "M2 5c6 2 14 2 20 0l-1 3.5H3zM5 12.5h14M7.5 8.5V22M16.5 8.5V22",
  poison: "M7 17a8 8 0 1 1 10 0v4H7zM9 11v1.5M15 11v1.5M12 18v3",
  item: "M3 11a5 5 0 0 1 5-5h8a5 5 0 0 1 5 5v9H3zM3 12h18M12 10v5",
  kb: `M3 21l3-3M18 6l3-3${ring(8, 16, 2.7)}${ring(12, 12, 2.7)}${ring(16, 8, 2.7)}`,
});
