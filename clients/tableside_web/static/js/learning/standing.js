// How the players stand: their points so far, and what scoring now would add.

import { aboutProgram, isProgram } from "../programs/programs.js";
import { t } from "../translations/words.js";
import { attempt, dialog } from "../ui/dialogs.js";
import { build, h, render, upTo } from "../ui/dom.js";
import { needsRanking, ranking } from "./ranking.js";
import { sheetHead, sheetLines, sheetRow, sourcesOf, sumOf } from "./score-sheet.js";

/** @param {TableScene} scene @param {Data[]} all @param {number[]} seats */
function sheets(scene, all, seats) {
  const earnings = all.filter(({ seat }) => seats.includes(seat));
  /** @param {string} title @param {Data[]} listed @param {string} total @param {Data[]} summed */
  const sheet = (title, listed, total, summed) =>
    h(
      "table.scores",
      {},
      sheetHead(scene, title, seats),
      sheetLines(scene, listed, sourcesOf(listed), seats),
      h(
        "tfoot",
        {},
        sheetRow(
          total,
          seats.map((seat) => sumOf(summed, seat)),
        ),
      ),
    );
  const [scored, pending] = [false, true].map((it) => earnings.filter((e) => e.pending === it));
  if (!earnings.length) return h("p", {}, t("No points to show yet."));
  if (seats.length > 1 && needsRanking(scene)) {
    /** @param {string} title @param {Data[]} summed */
    const rows = (title, summed) =>
      ranking(
        scene,
        title,
        summed,
        seats.map((seat) => sumOf(summed, seat)),
      );
    return [
      rows(t("Scored so far"), scored),
      pending.length > 0 && rows(t("If scoring were now"), earnings),
    ];
  }
  return [
    sheet(t("Scored so far"), scored, t("Total"), scored),
    pending.length > 0 && sheet(t("If scoring were now"), pending, t("New total"), earnings),
  ];
}

/** It fills itself in when the server has answered.
 * @param {TableScene} scene @param {Connection} connection @param {number[]} seats */
function standing(scene, connection, seats) {
  const place = build(h(".stack.standing"));
  attempt(async () => {
    const { earnings } = await connection.request("standing");
    render(place, sheets(scene, earnings, seats));
  });
  return place;
}

/** @param {TableScene} scene @param {Connection} connection */
export function showStanding(scene, connection) {
  return dialog(t("The scores so far"), () =>
    standing(scene, connection, upTo(scene.names.length)),
  );
}

/** @param {TableScene} scene @param {number} seat @param {Child} counts @param {Child} more
 * @param {Connection | null} live */
export function showPlayer(scene, seat, counts, more, live) {
  const content = () => [
    h("p.counts.labelled", {}, counts),
    isProgram(scene.table.seats[seat]) && aboutProgram(scene.table.seats[seat].program),
    live && standing(scene, live, [seat]),
    more,
  ];
  return dialog(scene.names[seat], content, "player");
}
