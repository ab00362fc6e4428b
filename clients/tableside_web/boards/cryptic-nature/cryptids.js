// The cryptids on display, and the map on which they are tracked.

import { h, icon, map, svg, upTo } from "../../kit.js";
import { picture } from "./pictures.js";
import { miniature } from "./reserve.js";

const COAST =
  "M.1.2Q.5 0 .9.2T1 .8Q1.1.1 1.7.2T2 .8Q2.1 0 3 .08H7V3.95Q6 3.7 5.5 3.95T4.2 3.8Q3.6 4.05 3 3.85T1.8 3.85 .1 3.9Q0 3 .2 2.9T.1 2 .15 1z";

/** @param {Scene} scene @param {Data} rule */
export function tally(scene, rule) {
  const every = rule.every > 1 ? `${rule.every} ` : "";
  return scene.say(`tally.${rule.counts}`, { ...rule, every, of: rule.of ?? "cryptid" });
}

/** @param {Scene} scene @param {Data} printed */
function ability(scene, printed) {
  const when = ["on_discovery", "on_failure", "on_rehoming"].find((name) => printed[name]);
  if (when) return scene.say(`ability.${when}`, printed[when]);
  return printed.at_end ? scene.say("ability.at_end", { tally: tally(scene, printed.at_end) }) : "";
}

/** All that is printed on a cryptid's card. @param {Scene} scene @param {string} name */
export function cardText(scene, name) {
  const printed = scene.pack.cryptids[name];
  const { points: more, terrain, shape } = printed.home;
  const fields = {
    name,
    more,
    terrain,
    shape,
    ability: ability(scene, printed),
    lore: `${name}_lore`,
  };
  return scene.say("board.cryptid", { ...printed, ...fields });
}

/** @param {Scene} scene @param {Data} card */
function whereabouts(scene, card) {
  const marked = card.markers.length > 0 && scene.say("board.marked", { seat: card.markers });
  return [scene.say("board.sighting", card), marked].filter(Boolean).join(" ");
}

/** @param {Scene} scene @param {Data} card */
function cryptid(scene, card) {
  const { name, evidence, habitat, markers } = card;
  const printed = scene.pack.cryptids[name];
  const { points, home, type, level } = printed;
  const held = [...(scene.public.players[scene.you]?.evidence ?? [])];
  const needs = evidence.map((/** @type {string} */ kind) => {
    const isHeld = held.includes(kind) && held.splice(held.indexOf(kind), 1);
    return h("span.need", { class: isHeld ? "held" : "" }, picture(kind));
  });
  return scene.thing(
    `cryptid:${name}`,
    `cryptid level-${level}`,
    { about: `${whereabouts(scene, card)}\n${cardText(scene, name)}`, piece: name },
    h("b", {}, picture(type), h("span", {}, scene.term(name))),
    h("span.line", {}, h("span.habitat", {}, habitat), needs),
    h(
      "span.line",
      {},
      h("span.habitat", {}, icon("star"), `${points}+${home.points}`),
      h(
        "span.markers",
        {},
        markers.map((/** @type {number} */ seat) => scene.chip(seat, null, `${name}${seat}`)),
      ),
      miniature(scene, home.shape, home.terrain),
    ),
    h("span.ability", {}, ability(scene, printed)),
  );
}

/** @param {Scene} scene */
export const display = (scene) =>
  h(
    ".display",
    {},
    scene.public.display.map((/** @type {Data} */ card) => cryptid(scene, card)),
  );

/** @param {Scene} scene @param {string} name */
function space(scene, name) {
  const token = scene.public.tokens[name];
  /** @type {Data[]} */
  const living = scene.public.display.filter((/** @type {Data} */ card) => card.habitat === name);
  const here = upTo(scene.names.length).filter((seat) => scene.public.players[seat].space === name);
  const isCity = scene.pack.map.cities.includes(name);
  const about = [
    scene.say("board.space", { name, holds: token ?? (isCity ? "city" : "nothing") }),
    ...living.map((card) => whereabouts(scene, card)),
    here.length > 0 && scene.say("board.here", { seat: here }),
  ];
  const sightings = living.map((card) => {
    const { type, level } = scene.pack.cryptids[card.name];
    const look = `level-${level} ${card.markers.includes(scene.you) ? "mine" : ""}`;
    return h("span.sighting", { class: look }, picture(type));
  });
  return scene.thing(
    `space:${name}`,
    `spot ${isCity ? "city" : token ? "evidence" : "empty"}`,
    about.filter(Boolean).join("\n"),
    h(
      "span.disc",
      { "data-piece": token && `token${name}` },
      (token || isCity) && picture(token ?? "city"),
    ),
    h("span.sightings", {}, sightings),
    h("span.place-name", {}, scene.term(name)),
    h(
      "span.pawns",
      {},
      here.map((seat) => scene.chip(seat, null, `pawn${seat}`)),
    ),
  );
}

/** @param {Scene} scene */
export const europe = (scene) =>
  map(scene.pack.map, (name) => space(scene, name), svg("path", { class: "coast", d: COAST }));
