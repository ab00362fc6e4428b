// The map on which cryptids are tracked.

import { art, h, map, svg, upTo } from "../../kit.js";
import { whereabouts } from "./cryptids.js";
import { evidenceFace, portrait } from "./pictures.js";

/** @import { Game } from "types/cryptic-nature" */

const [WIDTH, HEIGHT] = [352, 256];

/** Where each space lies on art/europe.svg. They are a target's width apart, and half of one
 * from the edge. @type {Record<string, [number, number]>} */
const PLACES = {
  N1: [54, 26],
  N2: [101, 44],
  N3: [184, 36],
  N4: [238, 40],
  N5: [250, 84],
  N6: [300, 56],
  E1: [236, 126],
  E2: [218, 167],
  E3: [306, 152],
  E4: [324, 101],
  E5: [280, 118],
  S1: [66, 200],
  S2: [112, 193],
  S3: [217, 211],
  S4: [260, 226],
  S5: [305, 220],
  W1: [96, 107],
  W2: [26, 108],
  W3: [88, 157],
  W4: [146, 165],
  Bergen: [144, 62],
  Oban: [60, 74],
  Aachen: [138, 122],
  Krakow: [190, 126],
  Varna: [261, 180],
  Porto: [23, 198],
  Naples: [157, 207],
};

/** @param {Scene<Game>} scene @param {string} name */
function space(scene, name) {
  const token = scene.public.tokens[name];
  const living = scene.public.display.filter((card) => card.habitat === name);
  const here = upTo(scene.names.length).filter((seat) => scene.public.players[seat].space === name);
  const isCity = scene.pack.map.cities.includes(name);
  const about = [
    scene.say("board.space", { name, holds: token ?? (isCity ? "city" : "nothing") }),
    ...living.map((card) => whereabouts(scene, card)),
    here.length > 0 && scene.say("board.here", { seat: here }),
  ];
  const sightings = living.map((card) => {
    const look = card.markers.includes(scene.you) ? `mine seat-${scene.you}` : "";
    return h("span.sighting", { class: look }, portrait(card.name));
  });
  const label = scene.term(name);
  const face = token ? evidenceFace(token) : isCity && art("city");
  const entry = isCity ? "city" : (token ?? living[0]?.name ?? "researcher");
  const isNamedInside = !face && label.length <= 2;
  return scene.thing(
    `space:${name}`,
    `spot ${isCity ? "city" : token ? "evidence" : "empty"}`,
    { about: about.filter(Boolean).join("\n"), entry },
    h("span.disc", { "data-piece": token && `token${name}` }, isNamedInside ? label : face),
    h("span.sightings", {}, sightings),
    !isNamedInside && h("span.place-name", {}, label),
    h(
      "span.pawns",
      {},
      here.map((seat) => scene.chip(seat, null, `pawn${seat}`)),
    ),
  );
}

/** A host's pack may have other spaces, which are drawn on its own grid.
 * @param {Scene<Game>} scene */
export function europe(scene) {
  const layout = scene.pack.map;
  const names = layout.spaces.map((it) => it.name);
  if (!names.every((name) => name in PLACES)) return map(layout, (name) => space(scene, name));
  const roads = layout.roads.map((road) => {
    const points = road.split(/\s+/).map((name) => PLACES[name]);
    return svg("polyline", { points: points.join(" ") });
  });
  const frame = {
    class: "roads",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  const places = names.map((name) => {
    const [x, y] = PLACES[name];
    return h(".site", { vars: { x: x / WIDTH, y: y / HEIGHT } }, space(scene, name));
  });
  return h(".europe", {}, svg("svg", frame, svg("use", { href: "#part-europe" }), roads), places);
}
