// All that a person can do at a table besides moving.

import { showStanding } from "../learning/standing.js";
import { showMuting, showSpectators } from "../manners/order.js";
import { hasResigned, resign } from "../manners/resigning.js";
import { askToTakeBack } from "../manners/take-backs.js";
import { openNotifications } from "../remote/notifications.js";
import { proposalCommands } from "../remote/proposals.js";
import { t } from "../translations/words.js";
import { attempt, choose, dialog, pick } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { clocksFor } from "./clocks.js";
import { showInvitation } from "./invitation.js";
import { exportGame, replay } from "./replay.js";

/** @typedef {import("./table.js").TablePage} TablePage */
/** @typedef {[unknown, string, () => unknown]} Command It starts with whether it is possible. */

/** @param {Command[]} all @returns {[string, () => unknown][]} */
const possible = (all) =>
  all.filter(([isPossible]) => isPossible).map(([, label, deed]) => [label, () => attempt(deed)]);

/** @param {TablePage} page @returns {Command[]} */
function waysOn({ scene, connection, described, loaded, rematch, forTv }) {
  const { status, night } = scene.table;
  return [
    ...rematch.commands,
    [night, t("Back to the night"), () => location.assign(`#${night}${forTv ? "/tv" : ""}`)],
    [status !== "open", t("Replay"), () => replay(connection, described, loaded)],
    [!night, t("Back to the lobby"), () => location.assign("#")],
  ];
}

/** For the dock, once the game is over. @param {TablePage} page */
export const whatNext = (page) => possible(waysOn(page));

/** Those that are possible just now. @param {TablePage} page */
export function commands(page) {
  const { scene, connection, described, isHost, sharing, forTv } = page;
  const { status, clock, seats, code, slow, night, take_backs, lesson } = scene.table;
  const over = status === "finished";
  const seated = scene.you !== null && !over && !hasResigned(scene.table, scene.you);
  const isPlaying = seated && status === "playing" && !lesson?.guiding;
  const inCharge = isHost && status === "playing";
  // In a slow game, the others must agree.
  const mustPropose = slow && status === "playing";
  const keepsOrder = connection.has("moderation") && !forTv;
  const away = scene.names.flatMap((name, seat) =>
    seats[seat]?.bot === false && !connection.connected[seat] ? [{ name, seat }] : [],
  );

  const setClock = async () => {
    const about = clock?.by_game
      ? t("This game times some decisions itself. Your choice is for all the others.")
      : "";
    const seconds = await choose(t("Time for each decision"), about, clocksFor(scene.table));
    if (seconds !== null) await connection.request("set_clock", { seconds: seconds || null });
  };
  const transfer = async () => {
    const { code } = await connection.request("transfer");
    const how = t(
      "On the other device, type this into the lobby within 10 minutes. Whoever has it gets your seat.",
    );
    await dialog(t("Move your seat to another device"), () => [
      h("p", {}, how),
      h("b.code", {}, code),
    ]);
  };
  /** @param {string} label @param {string} type */
  const confirmed = (label, type) => async () => {
    if (
      !(await pick(label, [
        [t("No, play on"), false],
        [t("Yes"), true],
      ]))
    )
      return;
    await connection.request(type);
    // In place of the table's address, or the Back button would take the seat again.
    if (type === "leave") location.replace(`#${night ?? ""}`);
  };

  return possible([
    [status === "playing", t("The scores so far"), () => showStanding(scene, connection)],
    [
      isPlaying && take_backs,
      t("Take back your last turn"),
      () => askToTakeBack(scene, connection),
    ],
    ...(sharing?.isOn ? sharing.commands : []),
    ...waysOn(page),
    [status !== "open", t("Save the game to a file"), () => exportGame(connection, described)],
    [!over, t("Invite"), () => showInvitation(connection, night ?? code)],
    [!over, t("Open a screen for the TV"), () => open(`#${code}/tv`)],
    [keepsOrder, t("Who is watching"), () => showSpectators(page)],
    [keepsOrder, t("Mute someone"), () => showMuting(page)],
    [isHost && !over, t("Set the turn clock"), setClock],
    [
      inCharge && clock,
      clock?.paused ? t("Resume the clock") : t("Pause the clock"),
      () => connection.request("pause", { paused: !clock.paused }),
    ],
    ...away.map(
      ({ name, seat }) =>
        /** @type {Command} */ ([
          inCharge && !mustPropose,
          t("Let a bot play for {name}", { name }),
          () => connection.request("seat_bot", { seat }),
        ]),
    ),
    ...proposalCommands(scene, connection),
    [
      seated && slow && connection.has("notify"),
      t("Notifications"),
      () => openNotifications(connection),
    ],
    ...(sharing && !sharing.isOn ? sharing.commands : []),
    [seated, t("Move your seat to another device"), transfer],
    [
      // The second player on a device leaves by ending the sharing.
      seated && (!sharing || sharing.looker === sharing.owner),
      t("Give up your seat"),
      confirmed(t("Give up your seat"), "leave"),
    ],
    [isPlaying && connection.has("resign"), t("Resign"), () => resign(connection)],
    [
      isHost && !over && !mustPropose,
      t("End the game for everyone"),
      confirmed(t("End the game for everyone"), "end"),
    ],
  ]);
}
