// The game's small symbols, and the ways to its pictures.

import { art, h, iconSet } from "../../kit.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const picture = iconSet({
  dragon: "M2 19h20M4 19a3.5 5 0 0 1 7 0M14 19c1-5-1-8 0-12 1-3 5-3 7 0l-1 2h-3c0 3 1 6 .5 10",
  beast: `M12 12c3 0 6 4 6 6.5S14 20 12 20s-6 1-6-1.5S9 12 12 12${ring(4.5, 11, 1.8)}${ring(9, 6, 2)}${ring(15, 6, 2)}${ring(19.5, 11, 1.8)}`,
  spirit: "M13 2c0 5 6 7 6 13a7 7 0 0 1-14 0c0-3 2-4 2-7l3 3c0-4 1-7 3-9",
  merfolk: "M7 22c0-5 3-7 3-10C5 12 2 8 2 3c5 0 8 2 10 5 2-3 5-5 10-5 0 5-3 9-8 9 0 4 3 6 3 10z",
  water: "M2 8q2.5-4 5 0t5 0 5 0 5 0M2 16q2.5-4 5 0t5 0 5 0 5 0",
  mountain: "M2 20 9 5l5 9 3-5 5 11z",
  forest: "M12 2l5 8h-2l5 8H4l5-8H7zM12 18v4",
  coin: `${ring(12, 12, 9)}M12 8v8`,
  xp: "m12 2 3 7 7 3-7 3-3 7-3-7-7-3 7-3z",
  step: "m12 3 8 9h-5v9H9v-9H4z",
  bag: "M9 8 7 3h10l-2 5c4 3 6 6 6 9 0 6-18 6-18 0 0-3 2-6 6-9zM7 8h10",
  habitat: `M12 22C8 16 5 13 5 9a7 7 0 0 1 14 0c0 4-3 7-7 13${ring(12, 9, 2)}`,
  held: "m4 13 6 6L20 6 10 19z",
  restore: "M19 12a7 7 0 1 1-2.5-5.4M17 2v5h-5",
});

/** @param {string} name A cryptid's. */
export const portrait = (name) => art(name, "cryptid");

/** A kind that a host's pack has added is known by its first letters. @param {string} kind */
export const evidenceFace = (kind) => art(kind) ?? h("span.initials", {}, kind.slice(0, 2));

/** @type {Record<string, string>} */
const REWARDS = { coins: "coin", steps: "step", evidence: "bag" };

/** @param {string} gives What a die or an ability gives. */
export const reward = (gives) =>
  gives === "rumour" ? evidenceFace(gives) : picture(REWARDS[gives] ?? gives);
