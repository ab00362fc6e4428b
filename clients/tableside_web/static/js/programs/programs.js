// Outside bots: which are on offer, and how one is marked. Names and notes are their authors'.

import { ignoreRefusal } from "../../sdk/refusal.js";
import { isolated } from "../connection/typed.js";
import { iconSet } from "../kit/icons.js";
import { language, t } from "../translations/words.js";
import { h } from "../ui/dom.js";

export const programIcon = iconSet({ program: "M8 6l-6 6 6 6M16 6l6 6-6 6M14 4l-4 16" })("program");

/** Its note may be empty. @param {Data | null | undefined} seat */
export const isProgram = (seat) => typeof seat?.program === "string";

/** They come and go, so this always asks.
 * @param {Connection} connection @param {string} game @returns {Promise<Data[]>} */
export async function programsFor(connection, game) {
  if (!connection.has("programs")) return [];
  const reply = await connection.request("games", { lang: language() }).catch(ignoreRefusal);
  return reply?.games.find((/** @type {Data} */ each) => each.id === game)?.programs ?? [];
}

/** For a list that also has the server's own bots. @param {Data} program */
export const programLabel = ({ name }) => t("{name} (program)", { name: isolated(name) });

/** @param {string} note */
export const aboutProgram = (note) =>
  h(
    ".about-program",
    {},
    h("p", {}, t("This is a program that someone else runs.")),
    note && h("p", {}, t("Its author's note:"), " ", h("bdi", {}, note)),
  );
