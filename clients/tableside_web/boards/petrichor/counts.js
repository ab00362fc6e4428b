// How many drops or votes each player has in one place.

import { h } from "../../kit.js";

/** @import { Game } from "types/petrichor" */

/** @param {number[]} counts By seat. */
export const present = (counts) => counts.filter(Boolean).length;

/** If more players are there than `room`, each mark stands over its number, in half the width.
 * @param {Scene<Game>} scene @param {number[]} counts By seat. @param {string} place
 * @param {number} room */
export function chips(scene, counts, place, room) {
  const isCrowded = present(counts) > room;
  return counts.map((count, seat) => {
    if (!count) return null;
    const piece = `${place}:${seat}:${count}`;
    return isCrowded
      ? h("span.upright", { class: `seat-${seat}`, "data-piece": piece }, scene.chip(seat), count)
      : scene.chip(seat, count, piece);
  });
}

/** @param {Scene<Game>} scene @param {number[]} counts By seat. */
export const told = (scene, counts) =>
  counts.flatMap((count, seat) => (count ? `${scene.names[seat]} ×${count}` : [])).join(", ") ||
  "0";
