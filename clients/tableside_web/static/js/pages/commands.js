// All that a person can do at a table besides moving.

import { entropy } from "../connection/connection.js";
import { showStanding } from "../learning/standing.js";
import { openNotifications } from "../remote/notifications.js";
import { proposalCommands } from "../remote/proposals.js";
import { t } from "../translations/words.js";
import { attempt, dialog, pick } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { clocksFor } from "./clocks.js";
import { invitation } from "./invitation.js";
import { settleAt } from "./new-table.js";
import { exportGame, replay } from "./replay.js";

/**
 * Those that are possible just now.
 * @param {TableScene} scene @param {Connection} connection @param {Data} described
 * @param {import("../kit/loading.js").LoadedBoard} loaded
 * @returns {[string, () => unknown][]}
 */
export function commands(scene, connection, described, loaded) {
  const { status, host, clock, seats, code, slow } = scene.table;
  const [seated, hosting, over] = [scene.you !== null, scene.you === host, status === "finished"];
  const inCharge = hosting && status === "playing";
  // In a slow game, the others must agree.
  const mustPropose = slow && status === "playing";
  const away = scene.names.flatMap((name, seat) =>
    seats[seat]?.bot === false && !connection.connected[seat] ? [{ name, seat }] : [],
  );

  const rematch = async () =>
    settleAt(connection, (await connection.request("rematch", { entropy: entropy() })).table);
  const setClock = async () => {
    const seconds = await pick(t("Time for each decision"), clocksFor(scene.table));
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
    if (type === "leave") location.replace("#");
  };

  /** @type {[unknown, string, () => unknown][]} */
  const all = [
    [status === "playing", t("The scores so far"), () => showStanding(scene, connection)],
    [seated && over, t("Play again"), rematch],
    [status !== "open", t("Replay"), () => replay(connection, described, loaded)],
    [true, t("Back to the lobby"), () => location.assign("#")],
    [status !== "open", t("Save the game to a file"), () => exportGame(connection, described)],
    [!over, t("Invite"), () => dialog(t("Invite"), () => invitation(connection, code))],
    [!over, t("Open a screen for the TV"), () => open(`#${code}/tv`)],
    [hosting && !over, t("Set the turn clock"), setClock],
    [
      inCharge && clock,
      clock?.paused ? t("Resume the clock") : t("Pause the clock"),
      () => connection.request("pause", { paused: !clock.paused }),
    ],
    ...away.map(
      ({ name, seat }) =>
        /** @type {[unknown, string, () => unknown]} */ ([
          inCharge && !mustPropose,
          t("Let a bot play for {name}", { name }),
          () => connection.request("seat_bot", { seat }),
        ]),
    ),
    ...proposalCommands(scene, connection),
    [
      seated && slow && !over && connection.has("notify"),
      t("Notifications"),
      () => openNotifications(connection),
    ],
    [seated && !over, t("Move your seat to another device"), transfer],
    [seated && !over, t("Give up your seat"), confirmed(t("Give up your seat"), "leave")],
    [
      hosting && !over && !mustPropose,
      t("End the game for everyone"),
      confirmed(t("End the game for everyone"), "end"),
    ],
  ];
  return all
    .filter(([possible]) => possible)
    .map(([, label, deed]) => [label, () => attempt(deed)]);
}
