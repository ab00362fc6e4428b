// Changing seats before the start, and starting without someone.

import { entropy } from "../../sdk/entropy.js";
import { ignoreRefusal } from "../../sdk/refusal.js";
import { listed, seatNames, t } from "../translations/words.js";
import { choose, pick } from "../ui/dialogs.js";

/** Move to a seat that is free or a bot's. A spectator sits down first.
 * @param {Connection} connection @param {number} to */
export async function sitAt(connection, to) {
  const table = connection.view?.table.code;
  if (connection.view?.you === null) {
    const password = connection.tablePassword;
    await connection.request("join", { table, password, entropy: entropy() });
    // Without `/watch`, so that a reload finds the seat.
    history.replaceState(null, "", `#${table}`);
  }
  const seat = connection.view?.you;
  if (seat !== to) await connection.request("swap_seats", { seat, to });
}

/** @param {TableScene} scene @param {Connection} connection */
export async function swapTwo({ names }, connection) {
  /** @type {[string, number][]} */
  const all = names.map((name, seat) => [`${seat + 1}. ${name}`, seat]);
  const seat = all.length === 2 ? 0 : await pick(t("Who moves?"), all);
  if (seat === null) return;
  const others = all.filter(([, each]) => each !== seat);
  const title = t("Whose seat does {name} take?", { name: names[seat] });
  const to = others.length === 1 ? others[0][1] : await pick(title, others);
  if (to !== null) await connection.request("swap_seats", { seat, to });
}

/** @param {TableScene} scene @param {Connection} connection @param {number} seat */
export async function removePerson({ names }, connection, seat) {
  const name = names[seat];
  const ban =
    connection.has("moderation") &&
    (await choose(
      t("Remove {name}?", { name }),
      t("Someone who is banned can't join or watch this table, or its rematches."),
      [
        [t("Remove"), false],
        [t("Remove and ban"), true],
      ],
    ));
  // Seats may have changed hands while the host was thinking.
  const now = seatNames(connection.view?.table.seats ?? []).indexOf(name);
  if (ban !== null && now >= 0)
    await connection.request("free_seat", { seat: now, ban: ban || undefined });
}

/** It asks first if someone who was invited has not answered. @param {Connection} connection */
export async function startGame(connection) {
  /** @returns {number[]} */
  const invited = () => [...(connection.view?.table.invited ?? [])];
  if (invited().length) {
    const all = seatNames(connection.view?.table.seats);
    const names = listed(invited().map((seat) => all[seat]));
    const goesAhead = await choose(
      t("No answer yet from {names}", { names }),
      t("If you start now, a bot plays for them until they come."),
      [
        [t("Wait for them"), false],
        [t("Start without them"), true],
      ],
    );
    if (!goesAhead) return;
  }
  const missing = invited();
  await connection.request("start");
  // It is refused for someone who has come this moment.
  for (const seat of missing) await connection.request("seat_bot", { seat }).catch(ignoreRefusal);
}
