// The scores over a whole game, as a line for each player.

import { applyOps } from "../../sdk/patch.js";
import { MOST_SIDE_BY_SIDE } from "../kit/marks.js";
import { TableScene } from "../kit/scene.js";
import { isTakeBack } from "../manners/take-backs.js";
import { t } from "../translations/words.js";
import { h, svg } from "../ui/dom.js";

/** By seat, after each step that was not taken back. It is empty if the board shows no scores.
 * @param {Data[]} steps @param {Data} described @param {Board} board @returns {number[][]} */
export function scoresOverTime(steps, described, board) {
  /** @type {Data} */
  const view = {};
  const undone = steps.flatMap(({ seq, events }) =>
    events.filter(isTakeBack).map((/** @type {Data} */ { to }) => [to, seq]),
  );
  return steps.flatMap(({ seq, ops }) => {
    applyOps(view, ops);
    if (!view.public || undone.some(([from, to]) => from <= seq && seq <= to)) return [];
    const scene = new TableScene(view, described);
    const scores = scene.names.map((_, seat) => board.player?.(scene, seat).score);
    return scores.includes(undefined) ? [] : [/** @type {number[]} */ (scores)];
  });
}

/** @param {TableScene} scene @param {number[][]} during */
export function scoreGraph(scene, during) {
  if (during.length < 2) return null;
  const all = [...during, scene.table.result.scores];
  const least = all.reduce((low, scores) => Math.min(low, ...scores), 0);
  const most = all.reduce((high, scores) => Math.max(high, ...scores), 1);
  const down = (/** @type {number} */ score) => (100 * (most - score)) / (most - least);
  // The final scoring gets a slope of its own, at the right.
  const across = (/** @type {number} */ step) =>
    step === during.length ? 100 : (92 * step) / (during.length - 1);
  const lines = scene.names.map((_, seat) => {
    const points = all.map(
      (scores, step) => `${across(step).toFixed(1)},${down(scores[seat]).toFixed(1)}`,
    );
    return svg("polyline", { class: `seat-${seat}`, points: points.join(" ") });
  });
  /** @type {number[]} */
  const finals = scene.table.result.scores;
  const isCrowded = finals.length > MOST_SIDE_BY_SIDE;
  /** @type {number[]} How far each mark stands aside, to be clear of those before it. */
  const asides = [];
  const ends = finals.map((score, seat) => {
    const reach = isCrowded ? 11 : 14;
    const near = asides.filter((_, other) => Math.abs(down(finals[other]) - down(score)) < reach);
    const firstFree = finals.findIndex((_, column) => !near.includes(column));
    asides.push(isCrowded ? firstFree : near.length);
    return h("span.end", { vars: { down: down(score), aside: asides[seat] } }, scene.chip(seat));
  });
  const frame = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  return h(
    "figure.graph",
    {},
    h("figcaption", {}, t("The scores over the game")),
    h(
      ".plot",
      {
        "aria-hidden": "true",
        class: isCrowded ? "crowded" : "",
        vars: { seats: isCrowded ? Math.max(...asides) + 1 : finals.length },
      },
      h("span.most", {}, most),
      h("span.least", {}, least),
      svg("svg", frame, lines),
      ends,
    ),
  );
}
