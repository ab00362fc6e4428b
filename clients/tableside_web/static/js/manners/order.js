// Keeping order: who is watching, sending them away, and muting people.

import { Refusal } from "../../sdk/refusal.js";
import { seatLabel } from "../connection/typed.js";
import { explain, t } from "../translations/words.js";
import { dialog } from "../ui/dialogs.js";
import { build, button, h, render } from "../ui/dom.js";
import { isMuted, toggleMuted } from "./muted.js";

/** @typedef {import("../pages/table.js").TablePage} TablePage */

// No push tells of spectators.
const REFRESH_MS = 3000;

/** @param {TablePage} page @param {Data} person @param {string} name @param {() => void} redraw
 * @param {Child} more */
function personRow(page, person, name, redraw, more = null) {
  const toggle = () => {
    toggleMuted(person);
    page.journal.merge();
    page.update();
    redraw();
  };
  const label = isMuted(person) ? t("Unmute") : t("Mute");
  return h(
    "li",
    { "data-key": person.who },
    h("bdi.tag", {}, name),
    h("small", {}, isMuted(person) && t("muted")),
    h("span.deeds", {}, button(label, toggle, "quiet", { "data-key": "mute" }), more),
  );
}

/** @param {TablePage} page */
export function showMuting(page) {
  const { journal, scene, connection } = page;
  const list = build(h(".stack"));
  /** @param {Data} line */
  const isOwn = ({ seat, name }) =>
    seat === scene.you && name === (scene.table.seats[seat] ?? connection.greeting).name;
  /** @param {Data} line */
  const nameOf = (line) => {
    const sitter = scene.table.seats[line.seat];
    const name = seatLabel(sitter?.name === line.name ? sitter : line);
    return line.seat === null ? t("{name} (watching)", { name }) : name;
  };
  const draw = () => {
    const others = journal.speakers.filter((line) => isMuted(line) || !isOwn(line));
    const rows = others.map((line) => personRow(page, line, nameOf(line), draw));
    render(
      list,
      h("p", {}, t("You won't see the chat of someone you mute. They are not told.")),
      rows.length ? h("ul.seats", {}, rows) : h("p.advice", {}, t("Nobody else has spoken yet.")),
    );
  };
  draw();
  return dialog(t("Mute someone"), () => list);
}

/** @param {TablePage} page */
export async function showSpectators(page) {
  const { connection } = page;
  const list = build(h(".stack"));
  /** @type {Data[]} */
  let spectators = (await connection.request("spectators")).spectators;
  // A toast would be behind the dialog.
  let news = "";
  /** @param {() => Promise<unknown>} [deed] */
  const refresh = async (deed) => {
    try {
      await deed?.();
      spectators = (await connection.request("spectators")).spectators;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      news = explain(error);
    }
    draw();
  };
  /** @param {string} label @param {string} type @param {Data} fields */
  const does = (label, type, fields, look = "", done = "") => {
    const deed = async () => {
      await connection.request(type, fields);
      news = done;
    };
    return page.isHost && button(label, () => refresh(deed), look);
  };
  const draw = () => {
    const isClosed = Boolean(page.scene.table.private);
    const rows = spectators.map((person) => {
      const [{ who }, name] = [person, seatLabel(person)];
      const banned = t("{name} is banned from this table and its rematches.", { name });
      return personRow(page, person, name, draw, [
        does(t("Remove"), "remove_spectator", { who }, "quiet"),
        does(t("Ban"), "remove_spectator", { who, ban: true }, "quiet danger", banned),
      ]);
    });
    const nobody = isClosed ? t("This table is closed to spectators.") : t("Nobody is watching.");
    const gate = isClosed ? t("Let spectators in") : t("Close the table to spectators");
    render(
      list,
      rows.length ? h("ul.seats", {}, rows) : h("p", {}, nobody),
      h("div", { role: "status" }, news && h("p.advice", {}, news)),
      does(gate, "set_table", { spectators: isClosed }),
      does(t("Lift every ban"), "set_table", { lift_bans: true }, "", t("Nobody is banned now.")),
    );
  };
  draw();
  const refreshing = setInterval(() => connection.online && refresh(), REFRESH_MS);
  await dialog(t("Who is watching"), () => list);
  clearInterval(refreshing);
}
