// What the cards for big moments say.

import { listed, t } from "../translations/words.js";
import { h } from "../ui/dom.js";
import { eventLine } from "./log.js";

/** @typedef {import("./playback.js").Moment} Moment */

/** A card for a patch, if the game's texts call one of its events a moment.
 * @param {TableScene} scene @param {Data[]} events @param {number[]} gains In points, by seat.
 * @returns {Moment | null} */
export function momentOf(scene, events, gains) {
  const title = (/** @type {Data} */ event) =>
    scene.say(`moment.${event.event}`, event) ||
    (event.seat === scene.you ? scene.say(`own_moment.${event.event}`, event) : "");
  const biggest = events.filter(title).pop();
  if (!biggest) return null;
  const gained = gains.map(
    (points, seat) =>
      points !== 0 &&
      h("li", {}, scene.tag(seat), h("b", {}, `${points > 0 ? "+" : "−"}${Math.abs(points)}`)),
  );
  const lines = events.map((event) =>
    h("div", { class: event === biggest ? "headline" : "" }, eventLine(scene, event)),
  );
  const body = [gains.some(Boolean) && h("ul.gains", {}, gained), lines];
  return { look: `moment-${biggest.event}`, title: title(biggest), body };
}

/** @param {TableScene} scene @param {Data | undefined} stop The event that cut the game short. */
export function outcome(scene, stop) {
  /** @type {number[]} */
  const winners = scene.table.result.winners;
  if (stop) return t("The game was stopped");
  if (!winners.length) return t("Nobody wins this time");
  return t("Won by {names}", { names: listed(winners.map((seat) => scene.names[seat])) });
}

/** @param {TableScene} scene @param {Data | undefined} stop @returns {Moment} */
export function ending(scene, stop) {
  const body = stop ? eventLine(scene, stop) : finalScores(scene);
  return { look: "ending", title: outcome(scene, stop), body };
}

/** @param {TableScene} scene */
function finalScores(scene) {
  const { scores, winners, breakdown = [] } = scene.table.result;
  /** @param {string} label @param {number[]} points */
  const row = (label, points) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      points.map((n) => h("td", {}, n)),
    );
  const heads = scene.names.map((name, seat) =>
    h(
      "th",
      { scope: "col", class: winners.includes(seat) ? "winner" : "" },
      scene.chip(seat),
      h("bdi", {}, name),
    ),
  );
  const lines = breakdown.map((/** @type {Data} */ it) => row(scene.term(it.source), it.points));
  return h(
    "table.scores",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("Final scores")), heads)),
    h("tbody", {}, lines),
    h("tfoot", {}, row(t("Total"), scores)),
  );
}
