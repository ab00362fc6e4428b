// Points in a table: a line for each source, which opens to show what earned them.

import { h } from "../ui/dom.js";

/** A secret makes a sum a lower bound. @param {Data[]} earnings @param {number} seat */
export function sumOf(earnings, seat) {
  const own = earnings.filter((earning) => earning.seat === seat);
  const known = own.reduce((sum, { points }) => sum + (points ?? 0), 0);
  if (own.every(({ points }) => points !== null)) return String(known);
  return known ? `${known}+?` : "?";
}

/** @param {TableScene} scene @param {string} title @param {number[]} seats */
export function sheetHead(scene, title, seats) {
  const heads = seats.map((seat) =>
    h(
      "th",
      { scope: "col", class: scene.table.result?.winners.includes(seat) ? "winner" : "" },
      scene.chip(seat),
      h("bdi", {}, scene.names[seat]),
    ),
  );
  return h("thead", {}, h("tr", {}, h("th", { scope: "col" }, title), heads));
}

/** @param {Child} label @param {Child[]} cells */
export const sheetRow = (label, cells) =>
  h(
    "tr",
    {},
    h("th", { scope: "row" }, label),
    cells.map((cell) => h("td", {}, cell)),
  );

/** @param {Event} event */
export function toggleLine(event) {
  const line = /** @type {Element} */ (event.currentTarget);
  line
    .querySelector("button")
    ?.setAttribute("aria-expanded", String(line.classList.toggle("open")));
}

/** @param {Data[]} earnings */
export const sourcesOf = (earnings) => [...new Set(earnings.map(({ source }) => String(source)))];

/** @param {TableScene} scene @param {Data[]} earnings @param {string[]} sources
 * @param {number[]} seats With only one, there is room for every line to be open. */
export function sheetLines(scene, earnings, sources, seats) {
  const isOpen = seats.length === 1;
  return sources.map((source, order) => {
    const own = earnings.filter((it) => it.source === source && seats.includes(it.seat));
    const reasons = own
      .filter(({ reason }) => reason)
      .map(({ seat, points, reason, args }) => {
        const why = [!isOpen && scene.chip(seat), scene.say(`earned.${reason}`, args)];
        const cells = seats.map((each) => each === seat && (points ?? "?"));
        const row = sheetRow(why, cells);
        return h("tr.reason", {}, row.children);
      });
    const name = scene.term(source);
    const label = reasons.length
      ? h("button", { type: "button", "aria-expanded": String(isOpen) }, h("span", {}, name))
      : name;
    const sums = seats.map((seat) => sumOf(own, seat));
    const line = { class: isOpen ? "open" : "", vars: { order }, onclick: toggleLine };
    return h("tbody.line", line, sheetRow(label, sums), reasons);
  });
}
