// What is said about something that is inspected: what it is, its icons, and its entry in the rules.

import { kindOf } from "../kit/chooser.js";
import { t } from "../translations/words.js";
import { button, h } from "../ui/dom.js";
import { legend, showRules } from "./rules.js";

/** @param {TableScene} scene @param {Element} thing */
function entryOf(scene, thing) {
  const known = new Set(
    scene.rulebook.flatMap(({ entries }) => entries.map((/** @type {Data} */ it) => it.id)),
  );
  const parts = kindOf(thing.getAttribute("data-key") ?? "").split(":");
  return [thing.getAttribute("data-entry") ?? "", ...parts.reverse()].find((id) => known.has(id));
}

/** @param {TableScene} scene @param {Board} board @param {Element} thing */
export function explanation(scene, board, thing) {
  const [about, entry] = [thing.getAttribute("title"), entryOf(scene, thing)];
  const icons = [thing, ...thing.querySelectorAll("[data-icon]")].flatMap(
    (element) => element.getAttribute("data-icon") ?? [],
  );
  return [
    about && h("p", {}, about),
    legend(scene, board, icons),
    entry && button(t("See it in the rules"), () => showRules(scene, board, entry), "quiet"),
  ];
}
