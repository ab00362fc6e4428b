// The map: its tiles and the heroes' pawns, over the countryside.

import { art, h, map, upTo } from "../../kit.js";
import { facts, kindBadge, portrait } from "./cards.js";

/** @import { Game } from "types/hiizuru" */

/** @param {Scene<Game>} scene @param {string} name @returns {[string, Child, string]} */
function lookOf(scene, name) {
  const tile = scene.public.tiles[name];
  if (name === scene.pack.map.village) return ["village", art("village"), scene.term("village")];
  if (!tile) return ["unknown", art("tile"), scene.term("unexplored")];
  if (tile.poison) return ["poison", art("poison"), scene.term(`poison_${tile.poison}`)];
  if (!(tile.card && tile.remembered)) return ["empty", null, scene.term("nothing")];
  const find = facts(scene, tile.card);
  return [
    "find",
    [portrait(scene, tile.card), kindBadge(find.isItem ? null : find.kind)],
    find.about,
  ];
}

/** @param {Scene<Game>} scene @param {string} name */
function space(scene, name) {
  const tile = scene.public.tiles[name];
  const [look, face, about] = lookOf(scene, name);
  const here = upTo(scene.names.length).filter((seat) => scene.public.players[seat].space === name);
  const told = [
    `${name}: ${about}`,
    tile?.remembered && scene.say("board.remembered"),
    here.length > 0 && scene.say("board.here", { seat: here }),
  ];
  const entry = look === "find" && tile.card ? tile.card : undefined;
  return scene.thing(
    `space:${name}`,
    `spot ${look} ${tile?.remembered ? "remembered" : ""}`,
    { about: told.filter(Boolean).join(" — "), entry },
    h("span.disc", { "data-piece": tile && !tile.remembered && `turned${name}` }, face),
    h("span.place-name", {}, name),
    h(
      "span.pawns",
      {},
      here.map((seat) => scene.chip(seat, null, `pawn${seat}`)),
    ),
  );
}

/** @param {Scene<Game>} scene */
export function country(scene) {
  const roads = map(scene.pack.map, (name) => space(scene, name));
  return h(".country", {}, art("skyline"), art("countryside"), roads);
}
