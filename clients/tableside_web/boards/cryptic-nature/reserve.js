// The reserve and its tiles.

import { art, h, upTo } from "../../kit.js";
import { picture } from "./pictures.js";

/** @import { Game, Public } from "types/cryptic-nature" */

/** A shape in miniature.
 * @param {Scene<Game>} scene @param {string} shape @param {string} terrain
 * @param {string[]} bonuses */
export function miniature(scene, shape, terrain, bonuses = []) {
  const cells = scene.pack.shapes[shape].map(([x, y], index) => {
    const bonus = bonuses[index] && picture(bonuses[index]);
    return h("span", { class: terrain, vars: { x: x + 1, y: y + 1 } }, bonus);
  });
  return h("span.miniature", {}, cells);
}

/** @param {Scene<Game>} scene @param {Public.TerrainTileView} tile */
export function tileFace(scene, { terrain, design }) {
  const { shape, designs } = scene.pack.terrain;
  return miniature(scene, shape, terrain, designs[design].bonuses);
}

/** The cell as it would be after the move that is being previewed.
 * @param {Scene<Game>} scene @param {string} name */
function previewed(scene, name) {
  const move = scene.preview;
  const index = move?.cells ? move.cells.split(" ").indexOf(name) : -1;
  if (!move || index < 0) return null;
  if (!move.design) return { ...scene.public.reserve[name], covered_by: scene.you };
  const bonus = scene.pack.terrain.designs[move.design].bonuses[index];
  return { terrain: move.terrain, bonus, covered_by: null };
}

/** @param {Scene<Game>} scene @param {string} cell @param {string | undefined} start */
function cellOf(scene, cell, start) {
  const ghost = previewed(scene, cell);
  const laid = ghost ?? scene.public.reserve[cell];
  if (!laid) {
    const about = scene.say(start ? "board.start_cell" : "board.empty_cell", {
      cell,
      terrain: start,
    });
    return scene.thing(
      `cell:${cell}`,
      "cell",
      { about, entry: start ?? undefined },
      start && picture(start),
    );
  }
  const { terrain, bonus, covered_by: seat } = laid;
  const kind = seat !== null ? "covered_cell" : bonus ? "bonus_cell" : "plain_cell";
  const about = scene.say(`board.${kind}`, { cell, terrain, seat, bonus: `${bonus}_tile` });
  const face = bonus ? h("span.bonus", {}, picture(bonus)) : picture(terrain);
  return scene.thing(
    `cell:${cell}`,
    `cell ${terrain} ${ghost ? "ghost" : ""}`,
    { about, entry: terrain },
    seat === null ? face : scene.chip(seat, null, ghost ? undefined : `cell${cell}`),
  );
}

/** @param {Scene<Game>} scene */
export function reserve(scene) {
  const { columns, rows, starts } = scene.pack.reserves[scene.names.length];
  /** @type {string[]} */
  const started = Object.values(scene.public.reserve).map((cell) => cell.terrain);
  const unstarted = Object.entries(starts).filter(([terrain]) => !started.includes(terrain));
  const cells = upTo(rows * columns).map((index) => {
    const name = `${String.fromCharCode(65 + (index % columns))}${Math.floor(index / columns) + 1}`;
    return cellOf(scene, name, unstarted.find(([, places]) => places.includes(name))?.[0]);
  });
  const piles = Object.entries(scene.public.piles).map(([terrain, count]) => {
    const isClosed = scene.public.closed.some((it) => it === terrain);
    const about = scene.say(isClosed ? "board.closed_pile" : "board.pile", { terrain, count });
    const face = [art(terrain), h("b", {}, isClosed ? "×" : count)];
    return scene.thing(`pile:${terrain}`, `token pile ${terrain}`, about, face);
  });
  const grid = h(".reserve", { vars: { columns, rows } }, cells);
  return h(".reserve-and-piles", {}, grid, h(".piles", {}, piles));
}
