// Who is on which team, and what the teams are called.

import { ignoreRefusal } from "../../sdk/refusal.js";
import { Texts } from "../connection/texts.js";
import { language, listed, t } from "../translations/words.js";

/** @type {Map<string, Texts>} Of each game with teams, for lists that are drawn away from it. */
const wordings = new Map();

/** @param {Texts | undefined} texts @param {string} team */
export const teamName = (texts, team) => t("Team {team}", { team: texts?.term(team) ?? team });

/** @param {Data} table @param {number | null} seat @returns {string | undefined} */
export const teamOf = (table, seat) => (seat === null ? undefined : table.seats[seat]?.team);

/** Each team that has anyone, with its seats. @param {Data} table
 * @returns {{team: string, seats: number[]}[]} */
export function teamsAt(table) {
  /** @type {(string | undefined)[]} */
  const bySeat = table.seats.map((/** @type {Data | null} */ seat) => seat?.team);
  return [...new Set(bySeat)].flatMap((team) =>
    team ? [{ team, seats: [...bySeat.keys()].filter((seat) => bySeat[seat] === team) }] : [],
  );
}

/** The server's games. It also learns their teams' names, for `whoWon`.
 * @param {Connection} connection @returns {Promise<Data[]>} */
export async function gamesAndTeams(connection) {
  const lang = language();
  /** @type {Data[]} */
  const games = (await connection.request("games", { lang })).games;
  const learn = async (/** @type {Data} */ { id }) => {
    const { texts } = await connection.request("describe", { game: id, lang });
    wordings.set(id, new Texts(texts));
  };
  await Promise.all(games.filter((it) => it.teams).map((it) => learn(it).catch(ignoreRefusal)));
  return games;
}

/** @param {Data} table A finished one. @param {string[]} names @param {Texts} [texts] */
export function whoWon(table, names, texts = wordings.get(table.game)) {
  /** @type {{teams?: string[], winners: number[]}} */
  const { teams = [], winners } = table.result;
  const won =
    listed(teams.map((team) => teamName(texts, team))) || listed(winners.map((it) => names[it]));
  return won ? t("Won by {names}", { names: won }) : t("Nobody wins this time");
}
