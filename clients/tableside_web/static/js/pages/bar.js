// A table's bar: its heading, its tools and its menu.

import { tool } from "../frame/frame.js";
import { showRules } from "../learning/rules.js";
import { t } from "../translations/words.js";
import { attempt } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { openMenu, settings, tableSettings } from "../ui/settings.js";
import { commands } from "./commands.js";
import { heading } from "./heading.js";

/** @typedef {import("./table.js").TablePage} TablePage */

/** @param {TablePage} page @param {Board} board @param {number} unread Lines of chat.
 * @param {(open: boolean) => void} openLog @param {() => void} redraw */
export function bar(page, board, unread, openLog, redraw) {
  const { scene, turn, game, journal, element } = page;
  const badge = unread > 0 && h("b.badge", {}, unread, h("span.spoken", {}, t("unread")));
  const isOpen = element.classList.contains("log-open");
  const log = { class: "for-log", "aria-expanded": String(isOpen) };
  const canHint = scene.table.hints && turn.chooser && !scene.prompt?.optional;
  return [
    h("h1.spoken", {}, game.title),
    heading(scene, scene.public ? board.round?.(scene) : game.title, turn.guide, journal),
    turn.guide.isOn
      ? tool("skip", t("Skip"), () => turn.guide.end())
      : canHint && tool("hint", t("Hint"), () => attempt(() => turn.hint())),
    tool("log", t("Log"), () => openLog(!isOpen), log, badge),
    tool("rules", t("Rules"), () => showRules(page.scene, board)),
    tool("menu", t("Menu"), () => openMenu(menu(page)).then(redraw)),
  ];
}

/** @param {TablePage} page @returns {[string, () => unknown][]} */
function menu(page) {
  const { turn, keptSeat, notices } = page;
  /** @type {[string, () => unknown][]} */
  const list = turn.chooser ? [[t("List every move"), () => turn.list(page.scene)]] : [];
  return [
    ...(keptSeat?.wayBack ?? []),
    ...notices.commands(page.scene),
    ...commands(page),
    ...list,
    ...tableSettings(),
    ...settings(),
  ];
}
