// A tip for each kind of decision, until the player has made one.

import { t } from "../translations/words.js";
import { h } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";

/** @param {TableScene} scene @param {Data} prompt */
export function tipFor(scene, { key, args }) {
  if (saved.noTips || saved.tipsSeen.includes(`${scene.table.game} ${key}`)) return null;
  const tip = scene.say(`tip.${key}`, args);
  return tip && h("p.tip", {}, h("b", {}, t("Tip:")), " ", tip);
}

/** @param {string} game @param {Data} prompt */
export function noteTipSeen(game, { key }) {
  const name = `${game} ${key}`;
  if (!saved.tipsSeen.includes(name)) save({ tipsSeen: [...saved.tipsSeen, name] });
}
