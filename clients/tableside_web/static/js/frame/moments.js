// What the cards for big moments say.

import { art } from "../kit/art.js";
import { kindOf } from "../kit/chooser.js";
import { h } from "../ui/dom.js";
import { eventLine } from "./log.js";

/** @typedef {import("./playback.js").Moment} Moment */

/** Show the piece that an event is about. Whoever has just found it is also told what it does.
 * @param {TableScene} scene @param {Data} event */
function subject(scene, event) {
  const piece = scene.rulebook
    .flatMap(({ entries }) => entries)
    .find(({ id, name }) => name && Object.values(event).includes(id));
  const isFound = event.seat === scene.you && scene.say(`own_moment.${event.event}`, event);
  return piece && h("p.subject", {}, art(piece.id), isFound && piece.text);
}

/** The things at which an event happens. @param {Data} event @param {TableScene} scene After it.
 * @param {Board} board @param {string[]} ids Of all things on the stage. @returns {string[]} */
export function placesOf(event, scene, board, ids) {
  /** @type {unknown[]} */
  const values = Object.values({ ...event, event: null });
  const isNamed = (/** @type {string} */ id) => values.includes(id.slice(id.lastIndexOf(":") + 1));
  return board.where?.(event, scene) ?? ids.map(kindOf).filter(isNamed);
}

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
  const body = [gains.some(Boolean) && h("ul.gains", {}, gained), subject(scene, biggest), lines];
  return { look: `moment-${biggest.event}`, title: title(biggest), body };
}
