// What a night's view says, in the order and the words that its pages need.

import { isolated } from "../connection/typed.js";
import { whoWon } from "../teams/teams.js";
import { language, listed, seatNames, t } from "../translations/words.js";

/** @param {Data} guest */
export const nameOf = (guest) => isolated(guest.label);

/** Everyone, screens and the banned included, by name and each with their `id`.
 * @param {Data} view @returns {Data[]} */
export function guestsOf(view) {
  const { compare } = new Intl.Collator(language(), { numeric: true });
  return Object.entries(view.guests)
    .map(([id, guest]) => ({ ...guest, id }))
    .sort((one, other) => compare(one.label, other.label));
}

/** @param {Data} guest */
export const isPresent = ({ status }) => status === "here" || status === "resting";

/** @param {Data} view @returns {Data[]} Each with its `code`. */
export const tablesOf = (view) =>
  Object.entries(view.tables).map(([code, table]) => ({ ...table, code }));

/** Those that are not finished, by number. @param {Data} view */
export const liveTables = (view) =>
  tablesOf(view)
    .filter(({ status }) => status !== "finished")
    .sort((one, other) => one.number - other.number);

/** The finished tables, latest first. @param {Data} view */
export const resultsOf = (view) =>
  tablesOf(view)
    .filter(({ result }) => result)
    .sort((one, other) => other.ended_at - one.ended_at || other.round - one.round);

/** It is -1 if they have none there. @param {Data} table @param {string | null} guest
 * @returns {number} */
export const seatOf = (table, guest) =>
  table.seats.findIndex((/** @type {Data | null} */ seat) => seat?.guest === guest);

/** The unfinished table of each guest who has one, unless a bot plays for them.
 * @param {Data} view @returns {Map<string, Data>} */
export function whereaboutsIn(view) {
  const places = new Map();
  for (const table of liveTables(view))
    for (const seat of table.seats) if (seat?.guest && !seat.bot) places.set(seat.guest, table);
  return places;
}

/** Those who are here or resting, and have no table. @param {Data} view */
export function unseated(view) {
  const places = whereaboutsIn(view);
  return guestsOf(view).filter((guest) => isPresent(guest) && !places.has(guest.id));
}

/** @param {Data} view */
export const freeGuests = (view) => unseated(view).filter(({ status }) => status === "here");

/** @param {Data} view */
export function headcount(view) {
  const here = Object.values(view.guests).filter(isPresent).length;
  return t("{here} here · {free} free", { here, free: freeGuests(view).length });
}

/** Best first, and those who are level share a `place`. @param {Data} view @returns {Data[]} */
export function standingsOf(view) {
  /** @param {Data} one @param {Data} other */
  const byMerit = (one, other) => other.rating - one.rating || other.wins - one.wins;
  const rows = guestsOf(view)
    .filter(({ id, status }) => view.standings[id]?.games && status !== "banned")
    .map((guest) => ({ ...guest, ...view.standings[guest.id] }))
    .sort(byMerit);
  for (const [index, row] of rows.entries())
    row.place = index && !byMerit(rows[index - 1], row) ? rows[index - 1].place : index + 1;
  return rows;
}

/** @param {Data} table */
export function titleOf({ number, name }) {
  const title = t("Table {number}", { number });
  return name ? `${title} · ${isolated(name)}` : title;
}

/** The names of those who have not answered its call. @param {Data} table @returns {string[]} */
export function unanswered({ seats, invited }) {
  const names = seatNames(seats);
  return invited.map((/** @type {number} */ seat) => names[seat]);
}

/** A few words on how far a table has come. @param {Data} table */
export function progressOf({ status, stage, seats, invited }) {
  if (status === "finished") return t("Finished");
  if (status === "playing" && !stage) return t("Playing");
  if (status === "playing")
    return stage.rounds ? t("Round {round} of {rounds}", stage) : t("Round {round}", stage);
  if (invited.length) return t("Calling players");
  return seats.includes(null) ? t("Looking for players") : t("Ready to start");
}

/** @param {Data} table A finished one. */
export const outcomeOf = (table) => whoWon(table, seatNames(table.seats));

/** Who else sits there. @param {Data} table @param {string | null} you */
export function companyAt(table, you) {
  const own = seatOf(table, you);
  const others = seatNames(table.seats).filter((_, seat) => table.seats[seat] && seat !== own);
  return others.length ? t("With {names}", { names: listed(others) }) : "";
}
