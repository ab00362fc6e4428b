// Giving up a game, and saying who did.

import { listed, t } from "../translations/words.js";
import { confirmFirst } from "../ui/dialogs.js";

/** @param {Data} table @param {number | null} seat @returns {boolean} */
export const hasResigned = (table, seat) =>
  Boolean((table.resigned ?? table.result?.resigned)?.includes(seat));

/** Such a game was never scored. @param {Data} table @returns {boolean} */
export const endedByResigning = ({ result }) =>
  Boolean(result?.resigned?.length) && !result.scores.some(Boolean);

/** A sentence, or "". @param {TableScene} scene */
export function whoResigned({ table, names }) {
  const those = names.filter((_, seat) => hasResigned(table, seat));
  return those.length ? t("{names} resigned", { names: listed(those) }) : "";
}

/** @param {Connection} connection */
export async function resign(connection) {
  const effect = t(
    "You can't win this game or play on in it, and the result says that you resigned. If the others can go on, a bot plays your seat.",
  );
  if (await confirmFirst(t("Resign this game?"), effect, t("Resign")))
    await connection.request("resign");
}
