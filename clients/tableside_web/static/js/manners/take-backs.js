// Going back to the start of a turn, when everyone agrees.

import { t } from "../translations/words.js";
import { confirmFirst } from "../ui/dialogs.js";

/** @param {Data | undefined} event */
export const isTakeBack = (event) => ["taken_back", "taken_back_revealed"].includes(event?.event);

/** A take-back undoes moves, and leaves what was done around the game.
 * @param {Data | undefined} event */
export const isAroundTheGame = (event) =>
  /^(take_back_asked|taken_back.*|agreed|declined|withdrawn|resigned|returned|joined_late|bot_took_over|host_changed|moved_device|seat_(asked|taken_.*|given_.*)|(bot|end)_proposed|clock_(set|off)|paused.*|resumed)$/.test(
    event?.event,
  );

/** @param {Data} proposal @param {string} name */
export const takeBackWords = ({ moves }, name) =>
  moves === 1
    ? t("{name} asks to take back 1 move.", { name })
    : t("{name} asks to take back {moves} moves, to the start of their last turn.", {
        name,
        moves,
      });

/** @param {Data} proposal */
export const whatWasRevealed = ({ revealed }) =>
  revealed
    ? t("Something was revealed since then, such as a card or a roll. Whoever saw it still knows.")
    : t("Nothing was revealed since then.");

/** @param {TableScene} scene @param {Connection} connection */
export async function askToTakeBack({ table, you, names }, connection) {
  const isAlone = names.every((_, seat) => seat === you || table.seats[seat].bot);
  const effect = isAlone
    ? t("The game goes back to the start of your last turn. Bots always agree.")
    : t(
        "The game goes back to the start of your last turn, if every other person agrees. They are told whether anything was revealed since.",
      );
  if (await confirmFirst(t("Take back your last turn"), effect, t("Take it back")))
    await connection.request("propose", { kind: "take_back" });
}
