// The board of a game that has none of its own. It reads what it can from the view's shape.

import { t } from "../translations/words.js";
import { h, upTo } from "../ui/dom.js";
import { MOST_SIDE_BY_SIDE } from "./marks.js";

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

/** A hand may be as long as the table by chance. So a private list is by seat only if it has a gap
 * at the viewer's own seat, or fills in a public list that is by seat.
 * @param {TableScene} scene @param {string} name @param {unknown} value */
function isPrivateBySeat(scene, name, value) {
  if (!Array.isArray(value) || value.length !== scene.names.length) return false;
  return value[scene.you] === null || isBySeat(scene, name, scene.public[name]);
}

/** @param {TableScene} scene @param {string} name @param {unknown} value */
const hasSeats = (scene, name, value) =>
  (value === scene.public[name] && isBySeat(scene, name, value)) ||
  (value === scene.private?.[name] && isPrivateBySeat(scene, name, value));

/** A grid is worth drawing even while it is bare.
 * @param {TableScene} scene @param {string} name @param {any} value @returns {boolean} */
function isEmpty(scene, name, value) {
  if (isScalar(value)) return value === null || value === "";
  if (Array.isArray(value))
    return hasSeats(scene, name, value) ? value.every((it) => it === null) : !value.length;
  return (
    !asRows(name, value) && Object.entries(value).every(([key, it]) => isEmpty(scene, key, it))
  );
}

/** @param {TableScene} scene @param {unknown[]} values @returns {Child} */
function bySeat(scene, values) {
  const seats = upTo(values.length).filter((seat) => values[seat] !== null);
  // "Ready: Ann, Cy" says more at a glance than a yes or a no for everyone.
  if (values.every((it) => typeof it === "boolean")) {
    const those = seats.filter((seat) => values[seat]).map((seat) => h("li", {}, scene.tag(seat)));
    return those.length ? h("ol.outline.by-seat", {}, those) : t("Nobody");
  }
  const own = (/** @type {number} */ seat) => outline(scene, "", values[seat]);
  if (seats.length > MOST_SIDE_BY_SIDE && values.every(isScalar))
    return h(
      "ol.outline.by-seat",
      {},
      seats.map((seat) => h("li", {}, scene.tag(seat), own(seat))),
    );
  const rows = seats.map((seat) => [h("dt", {}, scene.tag(seat)), h("dd", {}, own(seat))]);
  return h("dl.outline", {}, rows);
}

/** Any part of a view. @param {TableScene} scene @param {string} name @param {any} value
 * @returns {Child} */
export function outline(scene, name, value) {
  if (value === null || value === "") return "–";
  if (typeof value === "boolean") return scene.say(`term.${value}`) || (value ? t("Yes") : t("No"));
  if (typeof value === "string") return h("bdi", {}, scene.term(value));
  if (isScalar(value)) return (NAMES_A_SEAT.test(name) && scene.names[value]) || scene.term(value);
  if (hasSeats(scene, name, value)) return bySeat(scene, value);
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
  const filled = Object.entries(value).filter(([field, item]) => !isEmpty(scene, field, item));
  const fields = filled.map(([field, item]) => [
    h("dt", {}, scene.term(field).replaceAll("_", " ")),
    h("dd", {}, outline(scene, field, item)),
  ]);
  return fields.length ? h("dl.outline", {}, fields) : "–";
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
      zone(scene, "public", t("The table"), scene.public, 150),
      ...(holds ? [zone(scene, "private", t("Secrets you know"), scene.private, 110)] : []),
    ];
  },
  player(scene, seat) {
    const { scores, points, players } = scene.public;
    const found = [scores?.[seat], points?.[seat], players?.[seat]?.score, players?.[seat]?.points];
    return { score: found.find(Number.isInteger) };
  },
};
