// The board of a game that has none of its own. It reads what it can from the view's shape.

import { t } from "../translations/words.js";
import { h, upTo } from "../ui/dom.js";

const NAMES_A_SEAT = /(^|_)(seat|player|active|leader|winner|owner|dealer)$/;
const NAMES_A_GRID = /(^|_)(board|grid|cells|squares|map)$/;
const CELL = /^([A-Z])(\d{1,2})$/i;

/** @param {unknown} value */
const isScalar = (value) => value === null || typeof value !== "object";

/** @param {string} name @param {any} value @returns {unknown[][] | null} */
function asRows(name, value) {
  if (!Array.isArray(value)) {
    const cells = Object.keys(value).map((key) => CELL.exec(key.toUpperCase()) ?? []);
    if (cells.length < 4 || !cells.every((cell) => cell.length)) return null;
    const byName = new Map(Object.entries(value).map(([key, it]) => [key.toUpperCase(), it]));
    const columns = [...new Set(cells.map((cell) => cell[1]))].sort();
    const rows = [...new Set(cells.map((cell) => Number(cell[2])))].sort((a, b) => a - b);
    const cellsOf = (/** @type {number} */ row) => columns.map((c) => byName.get(c + row) ?? null);
    return [["", ...columns], ...rows.map((row) => [row, ...cellsOf(row)])];
  }
  const side = Math.sqrt(value.length);
  if (NAMES_A_GRID.test(name) && side >= 2 && Number.isInteger(side) && value.every(isScalar))
    return upTo(side).map((row) => value.slice(row * side, (row + 1) * side));
  const fits = (/** @type {unknown} */ row) =>
    Array.isArray(row) && row.length > 1 && row.length === value[0].length;
  return value.length > 1 && value.every(fits) ? value : null;
}

/** A list is taken to be by seat if it is as long as the table, and was at the start.
 * @param {TableScene} scene @param {string} name @param {unknown} value */
function isBySeat(scene, name, value) {
  const fits = (/** @type {unknown} */ list) =>
    Array.isArray(list) && list.length === scene.names.length;
  return fits(value) && fits(scene.opening?.[name]) && !NAMES_A_GRID.test(name);
}

/** Any part of a view. @param {TableScene} scene @param {string} name @param {any} value
 * @returns {Child} */
export function outline(scene, name, value) {
  if (value === null) return "–";
  if (isScalar(value)) return (NAMES_A_SEAT.test(name) && scene.names[value]) || scene.term(value);
  if (value === scene.public[name] && isBySeat(scene, name, value)) {
    const row = (/** @type {unknown} */ own, /** @type {number} */ seat) => [
      h("dt", {}, scene.tag(seat)),
      h("dd", {}, outline(scene, "", own)),
    ];
    return h("dl.outline", {}, value.map(row));
  }
  const rows = asRows(name, value);
  if (rows) {
    const cell = (/** @type {unknown} */ it) => h("td", {}, it !== null && outline(scene, "", it));
    const lines = rows.map((row) => h("tr", {}, row.map(cell)));
    return h("table.outline", {}, h("tbody", {}, lines));
  }
  if (Array.isArray(value)) {
    const items = value.map((item) => h("li", {}, outline(scene, name, item)));
    return items.length ? h("ol.outline", {}, items) : "–";
  }
  const fields = Object.entries(value).map(([field, item]) => [
    h("dt", {}, scene.term(field).replaceAll("_", " ")),
    h("dd", {}, outline(scene, field, item)),
  ]);
  return h("dl.outline", {}, fields);
}

/** @param {TableScene} scene @param {string} id @param {string} title @param {Data} view
 * @param {number} height @returns {Zone} */
function zone(scene, id, title, view, height) {
  const page = { tabindex: 0, role: "group", "aria-label": title };
  return { id, title, size: [300, height], content: h(".sheet", page, outline(scene, "", view)) };
}

/** @type {Board} */
export const GENERIC = {
  zones(given) {
    const scene = /** @type {TableScene} */ (given);
    const holds = Object.keys(scene.private ?? {}).length > 0;
    return [
      zone(scene, "public", t("The table"), scene.public, 180),
      ...(holds ? [zone(scene, "private", t("Yours"), scene.private, 80)] : []),
    ];
  },
  player(scene, seat) {
    const { scores, points, players } = scene.public;
    const found = [scores?.[seat], points?.[seat], players?.[seat]?.score, players?.[seat]?.points];
    return { score: found.find(Number.isInteger) };
  },
};
