// Getting to a table, and being told why one is no longer there.

import { entropy } from "../../sdk/entropy.js";
import { Refusal } from "../../sdk/refusal.js";
import { explain, t } from "../translations/words.js";
import { ask, toast } from "../ui/dialogs.js";
import { saved } from "../ui/saved.js";

/** Say whether it got there. @param {Connection} connection @param {string} table
 * @param {boolean} watching @param {number} [seat] @param {string} [password]
 * @returns {Promise<boolean>} */
export async function enter(connection, table, watching, seat, password) {
  try {
    // To open an address is not yet to ask for a seat back: a browser reloads old tabs by itself.
    const joining = { entropy: entropy(), seat, take_back: false };
    await connection.request(watching ? "watch" : "join", {
      table,
      password,
      ...(watching ? {} : joining),
    });
    connection.tablePassword = password;
    return true;
  } catch (error) {
    const code = error instanceof Refusal && error.code;
    if (code === "table_full") {
      const isWatching = await enter(connection, table, true, undefined, password);
      if (isWatching) toast(t("Every seat is taken, so you are watching."));
      return isWatching;
    }
    if (!code) throw error;
    if (code !== "wrong_password") {
      toast(explain(/** @type {Refusal} */ (error)));
      return false;
    }
    const problem = password ? t("That is not the password.") : "";
    const typed = await ask(t("This table's password"), "password", problem);
    return typed !== null && enter(connection, table, watching, seat, typed);
  }
}

/** @param {Data} detached The push, with the last view as `was`. */
export function whyDetached({ reason, was }) {
  if (reason === "closed") return t("The table has been closed.");
  if (reason === "left") return t("You have left that table.");
  if (reason === "removed" && was?.you === null)
    return t("The host has sent you away, so you can't watch that table now.");
  if (reason === "removed")
    return was?.table.night ? t("Your seat has been freed.") : t("The host has freed your seat.");
  return saved.asked?.startsWith?.(`${was?.table.code} `)
    ? t("The seat's own player has taken it back.")
    : t("Your seat is on another device now.");
}
