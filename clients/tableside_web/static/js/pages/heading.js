// What the bar says: whose turn it is, and how far the game has come.

import { MOST_SIDE_BY_SIDE } from "../kit/marks.js";
import { outcome } from "../learning/ending.js";
import { whoResigned } from "../manners/resigning.js";
import { listed, t } from "../translations/words.js";
import { h } from "../ui/dom.js";

/** @param {TableScene} scene @param {string | undefined} round
 * @param {import("../learning/lesson.js").Guide} guide
 * @param {import("../connection/journal.js").Journal} journal */
export function heading(scene, round, guide, journal) {
  const { clock, lesson } = scene.table;
  const notes = [
    clock?.paused && t("clock paused"),
    whoResigned(scene),
    lesson && !guide.isOn && t("Lesson"),
    round,
  ];
  return h(
    ".turn",
    {},
    h("h2", { "aria-live": "polite" }, guide.isOn ? guide.progress : headline(scene, journal.stop)),
    h("p", {}, notes.filter(Boolean).join(" · ")),
  );
}

/** @param {TableScene} scene @param {Data | undefined} stop */
function headline(scene, stop) {
  const { waiting, result } = scene.table;
  if (!scene.public) return t("The game has not started");
  if (result) return outcome(scene, stop);
  if (waiting.includes(scene.you)) return t("Your turn");
  if (waiting.length > MOST_SIDE_BY_SIDE)
    return t("Waiting for {count} players", { count: waiting.length });
  const names = listed(waiting.map((/** @type {number} */ seat) => scene.names[seat]));
  return t("Waiting for {names}", { names });
}
