// Every player's summary, which is always in sight.

import { isolated } from "../connection/typed.js";
import { icon } from "../kit/icons.js";
import { MOST_SIDE_BY_SIDE } from "../kit/marks.js";
import { stat } from "../kit/parts.js";
import { showPlayer } from "../learning/standing.js";
import { endedByResigning, hasResigned } from "../manners/resigning.js";
import { isProgram, programIcon } from "../programs/programs.js";
import { teamName, teamOf, teamsAt } from "../teams/teams.js";
import { dayAndTimeOf, t } from "../translations/words.js";
import { h, render } from "../ui/dom.js";

/** @param {number} milliseconds */
export function timeLeft(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 48) return t("{days}d", { days: Math.floor(hours / 24) });
  if (hours) return t("{hours}h", { hours });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {import("./frame.js").Frame} frame @param {TableScene} scene @param {Board} board
 * @param {Connection | null} live */
export function drawStrip(frame, scene, board, live) {
  const [teams, size] = [teamsAt(scene.table), scene.names.length];
  const isMany = size > MOST_SIDE_BY_SIDE;
  frame.element.classList.toggle("many", isMany);
  frame.element.classList.toggle("grouped", isMany || teams.length > 0);
  if (!scene.public) return render(frame.strip);
  const all = summaries(scene, board, live);
  const groups = teams.map(({ team, seats }) => {
    const [name, isOwn] = [teamName(scene.texts, team), team === teamOf(scene.table, scene.you)];
    const attributes = { role: "group", "aria-label": name, "data-key": team };
    return h(
      ".team",
      { ...attributes, class: isOwn ? "own" : "", vars: { size: seats.length } },
      h("b", {}, isOwn ? t("{name} (you)", { name }) : name),
      seats.map((seat) => all[seat]),
    );
  });
  // A phone has room for eight across, and two rows should be about as long as each other.
  const across = size > 8 ? Math.ceil(size / 2) : size;
  const plain = isMany ? h(".team.everyone", { vars: { size, across } }, all) : all;
  render(frame.strip, groups.length ? groups : plain);
}

/** @param {TableScene} scene @param {Board} board @param {Connection | null} live */
function summaries(scene, board, live) {
  const { seats, waiting, clock, status, result, missed, takeovers } = scene.table;
  return scene.names.map((name, seat) => {
    const { score, counts, details } = (scene.public && board.player?.(scene, seat)) || {};
    const isScored = result?.winners.length && !endedByResigning(scene.table);
    const points = isScored ? result.scores[seat] : score;
    const resigned = hasResigned(scene.table, seat) && t("resigned");
    const isOutside = isProgram(seats[seat]);
    const isBot = seats[seat]?.bot && !resigned && !isOutside;
    const isAway = status === "playing" && !seats[seat]?.bot && live?.connected[seat] === false;
    const deadline = live && clock?.deadlines[seat];
    const numbers = [
      points !== undefined && h("b", {}, stat(icon("star"), points, t("Points"))),
      counts,
    ];
    const states = [isBot && t("played by a bot"), isAway && t("away")].filter(Boolean).join();
    const lateness = missed?.includes(seat) && t("missed a deadline");
    /** @type {Data[]} */
    const takers = (takeovers ?? []).filter((/** @type {Data} */ it) => it.seat === seat);
    const taken = takers.map(({ name, time }) =>
      t("{name} was given this seat on {time}, and could see its hand.", {
        name: isolated(name),
        time: dayAndTimeOf(time),
      }),
    );
    const team = teamOf(scene.table, seat);
    const more = [
      team && h("p", {}, teamName(scene.texts, team)),
      taken.map((sentence) => h("p.warning", {}, sentence)),
      [resigned, states, lateness].map((state) => state && h("p", {}, state)),
      details,
    ];
    const attributes = {
      type: "button",
      class: `seat-${seat} ${waiting.includes(seat) ? "waited" : ""} ${seat === scene.you ? "you" : ""}`,
      "data-seat": seat,
      "data-key": seat,
      onclick: () => showPlayer(scene, seat, numbers, more, live),
    };
    return h(
      "button.seat",
      attributes,
      h(
        "span.who",
        {},
        h("span", { "aria-hidden": "true" }, scene.chip(seat)),
        h("bdi", {}, name),
        seat === scene.you && h("span.you-mark", {}, t("you")),
        resigned && h("span.clock", {}, stat(icon("flag"), "", resigned)),
        states && stat(icon(isBot ? "bot" : "away"), "", states),
        isOutside && stat(programIcon, "", t("program")),
        lateness && h("span.clock", {}, stat(icon("missed"), "", lateness)),
        taken.length > 0 && [
          h("span.clock", {}, stat(icon("swapped"), "", taken.join(" "))),
          h("bdi.clock", {}, isolated(takers[takers.length - 1].name)),
        ],
      ),
      h("span.counts", {}, numbers, deadline && h("b.clock", {}, timeLeft(deadline - live.now()))),
    );
  });
}
