// The games on the front page, each as its box.

import { startLesson } from "../learning/lesson.js";
import { t } from "../translations/words.js";
import { attempt } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { newTable } from "./new-table.js";

/** @param {Data} game */
export function facts({ min_seats, max_seats, minutes, weight }) {
  const span = (/** @type {number[]} */ ends) => [...new Set(ends)].join("–");
  const all = [
    t("{count} players", { count: span([min_seats, max_seats]) }),
    minutes && t("{count} minutes", { count: span(minutes) }),
    [t("Light"), t("Medium"), t("Heavy")][weight - 1],
  ];
  return all.filter(Boolean).join(" · ");
}

/** @param {Connection} connection @param {Data} game */
export function gameBox(connection, game) {
  /** @param {string} label @param {() => unknown} deed */
  const way = (label, deed, look = "") => button(label, () => attempt(deed), look);
  return h(
    "article.box",
    { "aria-label": game.title },
    game.cover && h("img", { src: game.cover, alt: "", width: 320, height: 120 }),
    h("h3", {}, game.title),
    h("small", {}, facts(game)),
    h("p", {}, game.blurb),
    h(
      ".ways",
      {},
      game.lesson && way(t("Learn to play"), () => startLesson(connection, game.id), "main"),
      way(t("Play against bots"), () => newTable(connection, game, true)),
      way(t("Play with friends"), () => newTable(connection, game, false)),
    ),
  );
}
