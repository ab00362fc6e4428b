// The clocks that a table can have.

import { timeLeft } from "../frame/strip.js";
import { t } from "../translations/words.js";

const HOUR = 3600;
export const DAY = 24 * HOUR;

/** @returns {[string, number][]} Seconds for each decision. */
export const clocks = () => [
  [t("No clock"), 0],
  [t("30 seconds"), 30],
  [t("1 minute"), 60],
  [t("3 minutes"), 180],
  [t("A day"), DAY],
];

/** @returns {[string, number][]} */
export const slowClocks = () => [
  [t("{count} hours", { count: 4 }), 4 * HOUR],
  [t("{count} hours", { count: 12 }), 12 * HOUR],
  [t("1 day"), DAY],
  [t("{count} days", { count: 2 }), 2 * DAY],
  [t("{count} days", { count: 3 }), 3 * DAY],
  [t("{count} days", { count: 7 }), 7 * DAY],
  [t("No clock"), 0],
];

/** Those that a table's host may change to. @param {Data} table @returns {[string, number][]} */
export function clocksFor({ slow, status, clock }) {
  if (clock?.by_game) return [[t("Only the game's own times"), 0], ...clocks().slice(1)];
  if (!slow) return clocks();
  const least = status === "playing" ? Math.min(DAY, clock?.seconds ?? DAY) : 0;
  return slowClocks().filter(([, seconds]) => !seconds || seconds >= least);
}

/** @param {number} seconds */
export const durationOf = (seconds) =>
  slowClocks().find(([, each]) => each === seconds)?.[0] ?? timeLeft(1000 * seconds);
