// Teams in the waiting room.

import { t } from "../translations/words.js";
import { attempt, pick } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { teamName, teamOf, teamsAt } from "./teams.js";

/** @typedef {import("../pages/table.js").TablePage} TablePage */

/** A seat's team, as a button for those who may change it.
 * @param {TablePage} page @param {number} seat */
export function teamChoice({ scene, connection, game, isHost }, seat) {
  const own = teamOf(scene.table, seat);
  if (!own || !game.teams) return null;
  const [label, name] = [teamName(scene.texts, own), scene.names[seat]];
  const look = `team-name team-${game.teams.names.indexOf(own) % 4}`;
  if (!isHost && seat !== scene.you) return h("span", { class: look }, label);
  /** @type {[string, string][]} */
  const others = game.teams.names
    .filter((/** @type {string} */ team) => team !== own)
    .map((/** @type {string} */ team) => [teamName(scene.texts, team), team]);
  const title = t("Change {name}'s team", { name });
  const change = async () => {
    const team = others.length === 1 ? others[0][1] : await pick(title, others);
    if (team !== null) await connection.request("set_team", { team, seat });
  };
  const more = { "data-key": "team", "aria-label": `${label}: ${title}` };
  return button(label, () => attempt(change), look, more);
}

/** The size of each team, and the start, or why it must wait.
 * @param {TablePage} page @param {() => unknown} start */
export function teamsAndStart({ scene, game, isHost }, start) {
  const { names, smallest } = game.teams;
  const present = teamsAt(scene.table);
  /** @type {{name: string, size: number}[]} */
  const teams = names.map((/** @type {string} */ team) => ({
    name: teamName(scene.texts, team),
    size: present.find((it) => it.team === team)?.seats.length ?? 0,
  }));
  const free = scene.table.seats.filter((/** @type {Data | null} */ seat) => !seat).length;
  const reasons = [
    ...(free ? [t("Every seat must be taken first. Still free: {count}.", { count: free })] : []),
    ...teams
      .filter(({ size }) => size < smallest)
      .map(({ name, size }) => t("{name} needs {count} more.", { name, count: smallest - size })),
  ];
  const sizes = teams.map(({ name, size }) => t("{name}: {count}", { name, count: size }));
  const more = { disabled: reasons.length > 0, "aria-describedby": "why-wait" };
  return [
    h("p.team-sizes", {}, sizes.join(" · ")),
    h("p.why-wait", { id: "why-wait", role: "status" }, reasons.join(" ")),
    isHost && button(t("Start the game"), start, "main", more),
  ];
}
