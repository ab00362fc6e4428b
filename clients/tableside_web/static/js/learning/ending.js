// The end of a game: who won, the lines added up one by one, and how the scores grew.

import { Refusal } from "../../sdk/refusal.js";
import { history } from "../connection/journal.js";
import { eventLine } from "../frame/log.js";
import { endedByResigning, hasResigned, whoResigned } from "../manners/resigning.js";
import { whoWon } from "../teams/teams.js";
import { t } from "../translations/words.js";
import { h, upTo } from "../ui/dom.js";
import { needsRanking, ranking } from "./ranking.js";
import { scoreGraph, scoresOverTime } from "./score-graph.js";
import { sheetHead, sheetLines, sheetRow, sourcesOf, sumOf } from "./score-sheet.js";

/** @param {TableScene} scene @param {Data | undefined} stop The event that cut the game short. */
export function outcome(scene, stop) {
  return stop ? t("The game was stopped") : whoWon(scene.table, scene.names, scene.texts);
}

/** The result is shown even if the server can't be asked for more.
 * @template T @param {Promise<T>} asked @param {T} otherwise */
const unlessRefused = (asked, otherwise) =>
  asked.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return otherwise;
  });

/** @param {TableScene} scene @param {Connection} connection
 * @param {import("../kit/loading.js").LoadedBoard} loaded @param {Data} described
 * @param {Data | undefined} stop @returns {Promise<import("../frame/playback.js").Moment>} */
export async function ending(scene, connection, loaded, described, stop) {
  const card = { look: "ending", title: outcome(scene, stop) };
  if (stop) return { ...card, body: eventLine(scene, stop) };
  const resigned = whoResigned(scene) && h("p.resigned", {}, whoResigned(scene));
  if (endedByResigning(scene.table))
    return {
      ...card,
      body: [resigned, h("p", {}, t("The game ended there, and was not scored."))],
    };
  const [{ earnings }, { steps }] = await Promise.all([
    unlessRefused(connection.request("standing"), { earnings: [] }),
    unlessRefused(history(connection, false), { rules: null, steps: [] }),
  ]);
  const during = loaded.use((board) => scoresOverTime(steps, described, board));
  const canOpen = earnings.some((/** @type {Data} */ it) => it.reason);
  const { scores, winners, teams } = scene.table.result;
  const level = upTo(scores.length).filter(
    (seat) => scores[seat] === scores[winners[0]] && !hasResigned(scene.table, seat),
  );
  // A team, or a game that keeps no score, may win in other ways than on points.
  const isTieBroken = level.length > winners.length && !teams && scores.some(Boolean);
  const body = [
    resigned,
    isTieBroken && h("p", {}, t("The scores are level, so a tie-break decided.")),
    needsRanking(scene)
      ? ranking(scene, t("Final scores"), earnings, scores)
      : finalScores(scene, earnings),
    canOpen && h("p.hint", {}, t("Touch a line to see what earned it.")),
    scoreGraph(scene, during),
  ];
  return { ...card, body };
}

/** @param {TableScene} scene @param {Data[]} earnings */
function finalScores(scene, earnings) {
  const { scores, breakdown = [] } = scene.table.result;
  const seats = upTo(scores.length);
  const sources = earnings.length ? sourcesOf([...breakdown, ...earnings]) : [];
  // The style sheet shows each running total in turn, as the lines come up.
  const totals = seats.map((seat) => [
    upTo(sources.length).map((order) => {
      const added = earnings.filter(({ source }) => sources.indexOf(source) < order);
      return h("span.running", {
        "data-sum": sumOf(added, seat),
        "aria-hidden": "true",
        vars: { order },
      });
    }),
    h("span.sum", {}, scores[seat]),
  ]);
  return h(
    "table.scores.adding",
    { vars: { lines: sources.length } },
    sheetHead(scene, t("Final scores"), seats),
    sheetLines(scene, earnings, sources, seats),
    h("tfoot", {}, sheetRow(t("Total"), totals)),
  );
}
