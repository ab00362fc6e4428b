// Asking the people at a table to agree: to a newcomer's taking a seat, to a bot, or to the end.

import { isolated } from "../connection/typed.js";
import { hasResigned } from "../manners/resigning.js";
import { takeBackWords } from "../manners/take-backs.js";
import { listed, t } from "../translations/words.js";
import { attempt, confirmFirst } from "../ui/dialogs.js";
import { button, upTo } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";

/** Spectators have no seat to be known by, so the asker's browser remembers which proposal is its own. */
const ownKey = (/** @type {Data} */ table, /** @type {unknown} */ id) => `${table.code} ${id}`;

/** @param {TableScene} scene */
export function isAsker({ table, you }) {
  const { by, id } = table.proposal;
  return by === null ? saved.asked === ownKey(table, id) : by === you;
}

/** @param {TableScene} scene */
export const mayVote = (scene) =>
  scene.you !== null &&
  !hasResigned(scene.table, scene.you) &&
  !isAsker(scene) &&
  !scene.table.proposal.agreed.includes(scene.you);

/** What the open proposal would do. @param {TableScene} scene */
export function proposalWords({ table, names }) {
  const { kind, by, seat } = table.proposal;
  const fields = {
    name: by === null ? isolated(table.proposal.name) : names[by],
    owner: names[seat],
  };
  if (kind === "take_back") return takeBackWords(table.proposal, fields.name);
  if (kind === "end") return t("{name} proposes ending the game now, with no winner.", fields);
  if (kind === "bot") return t("{name} proposes that a bot plays for {owner}.", fields);
  return t("{name} asks for {owner}'s seat, and would see {owner}'s hand.", fields);
}

/** @param {TableScene} scene */
export function stillNeeded({ table, names }) {
  const { needed, agreed } = table.proposal;
  const seats = upTo(names.length).filter((it) => needed.includes(it) && !agreed.includes(it));
  return t("Waiting for {names} to agree.", { names: listed(seats.map((seat) => names[seat])) });
}

/** @param {TableScene} scene @param {Connection} connection */
export function voteButtons(scene, connection) {
  /** @param {boolean} agree */
  const vote = (agree) => () =>
    attempt(() => connection.request("vote", { proposal: scene.table.proposal.id, agree }));
  if (isAsker(scene)) return button(t("Withdraw"), vote(false));
  return (
    mayVote(scene) && [button(t("Refuse"), vote(false)), button(t("Agree"), vote(true), "main")]
  );
}

/** The seats that this viewer could ask for. @param {TableScene} scene @param {Connection} connection */
export function absentSeats({ table, you }, { connected, held }) {
  if (you !== null || held !== null || table.result || table.proposal) return [];
  if (table.seats.includes(null)) return [];
  return upTo(table.seats.length).filter((seat) => !table.seats[seat].bot && !connected[seat]);
}

/** @param {TableScene} scene @param {Connection} connection @param {number} seat */
export async function askForSeat({ table, names }, connection, seat) {
  const effect = t(
    "Those who are at the table must agree. You would see {name}'s hand, everyone is told, and {name} can take the seat back.",
    { name: names[seat] },
  );
  const title = t("Ask for {name}'s seat", { name: names[seat] });
  if (!(await confirmFirst(title, effect, t("Ask")))) return;
  const { proposal } = await connection.request("propose", { kind: "seat", seat });
  // Without `/watch`, so that a reload finds the seat once it is theirs.
  history.replaceState(null, "", `#${table.code}`);
  connection.wantsASeat = true;
  save({ asked: ownKey(table, proposal) });
}

/** For the menu of a slow game, each with whether it is possible.
 * @param {TableScene} scene @param {Connection} connection
 * @returns {[unknown, string, () => unknown][]} */
export function proposalCommands({ table, you, names }, connection) {
  const isPossible =
    table.slow && table.status === "playing" && you !== null && !hasResigned(table, you);
  const effect = t(
    "It happens once the others agree. Those who have missed a deadline are not asked.",
  );
  /** @param {string} label @param {Data} fields @returns {[unknown, string, () => unknown]} */
  const command = (label, fields) => [
    isPossible,
    label,
    async () =>
      (await confirmFirst(label, effect, t("Propose it"))) && connection.request("propose", fields),
  ];
  const people = upTo(names.length).filter((it) => it !== you && table.seats[it]?.bot === false);
  return [
    ...people.map((seat) =>
      command(t("Propose a bot for {name}", { name: names[seat] }), { kind: "bot", seat }),
    ),
    command(t("Propose ending the game"), { kind: "end" }),
  ];
}
