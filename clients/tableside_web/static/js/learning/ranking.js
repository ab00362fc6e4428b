// Scores with a row for each player, for teams and for tables too big for a column each.

import { MOST_SIDE_BY_SIDE } from "../kit/marks.js";
import { teamName, teamsAt } from "../teams/teams.js";
import { t } from "../translations/words.js";
import { h, upTo } from "../ui/dom.js";
import { sheetRow, toggleLine } from "./score-sheet.js";

/** @param {TableScene} scene */
export const needsRanking = ({ names, table }) =>
  names.length > MOST_SIDE_BY_SIDE || teamsAt(table).length > 0;

/** Winners come first, and then the best.
 * @param {TableScene} scene @param {string} title @param {Data[]} earnings
 * @param {(number | string)[]} totals By seat. */
export function ranking(scene, title, earnings, totals) {
  const { winners = [], teams: won = [] } = scene.table.result ?? {};
  const points = (/** @type {number} */ seat) => Number.parseInt(String(totals[seat]), 10) || 0;
  /** @param {number} one @param {number} other */
  const byMerit = (one, other) =>
    winners.includes(other) - winners.includes(one) || points(other) - points(one);
  /** @param {number} seat */
  const line = (seat) => {
    const reasons = earnings
      .filter((it) => it.seat === seat)
      .map(({ source, reason, args, points }) => {
        const why = (reason && scene.say(`earned.${reason}`, args)) || scene.term(source);
        return h("tr.reason", {}, sheetRow(why, [points ?? "?"]).children);
      });
    const label = reasons.length
      ? h("button", { type: "button", "aria-expanded": "false" }, scene.tag(seat))
      : scene.tag(seat);
    const row = sheetRow(label, [totals[seat]]);
    const look = { class: winners.includes(seat) ? "winner" : "" };
    return h("tbody.line", { onclick: toggleLine }, h("tr", look, row.children), reasons);
  };
  const teams = teamsAt(scene.table)
    .sort((one, other) => won.includes(other.team) - won.includes(one.team))
    .map(({ team, seats }) => {
      const name = [teamName(scene.texts, team), won.includes(team) && ` · ${t("winner")}`];
      const head = h("tr", {}, h("th.team-head", { colspan: 2 }, name));
      return [h("tbody", {}, head), seats.sort(byMerit).map(line)];
    });
  return h(
    "table.scores.ranking",
    {},
    h("caption", {}, title),
    teams.length ? teams : upTo(totals.length).sort(byMerit).map(line),
  );
}
