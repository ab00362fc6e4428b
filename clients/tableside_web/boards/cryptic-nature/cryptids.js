// The cryptids on display.

import { h, icon } from "../../kit.js";
import { evidenceFace, picture, portrait, reward } from "./pictures.js";
import { miniature } from "./reserve.js";

/** @import { Game, Pack, Public } from "types/cryptic-nature" */

const OCCASIONS = /** @type {const} */ (["on_discovery", "on_failure", "on_rehoming"]);

/** @param {Scene<Game>} scene @param {Pack.Tally} rule */
export function tally(scene, rule) {
  const every = rule.every > 1 ? `${rule.every} ` : "";
  return scene.say(`tally.${rule.counts}`, { ...rule, every, of: rule.of ?? "cryptid" });
}

/** @param {Scene<Game>} scene @param {Pack.Cryptid} printed */
function ability(scene, printed) {
  for (const when of OCCASIONS) {
    const gift = printed[when];
    if (gift) return scene.say(`ability.${when}`, gift);
  }
  return printed.at_end ? scene.say("ability.at_end", { tally: tally(scene, printed.at_end) }) : "";
}

/** All that is printed on a cryptid's card. @param {Scene<Game>} scene @param {string} name */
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

/** @param {Scene<Game>} scene @param {Public.CardView} card */
export function whereabouts(scene, card) {
  const marked = card.markers.length > 0 && scene.say("board.marked", { seat: card.markers });
  return [scene.say("board.sighting", card), marked].filter(Boolean).join(" ");
}

/** @param {Scene<Game>} scene @param {Public.CardView} card */
function cryptid(scene, card) {
  const { name, evidence, habitat, markers } = card;
  const printed = scene.pack.cryptids[name];
  const { points, home, type, level } = printed;
  const held = [...(scene.public.players[scene.you]?.evidence ?? [])];
  const needs = evidence.map((kind) => {
    const isHeld = held.includes(kind) && held.splice(held.indexOf(kind), 1);
    return h("span.need", {}, evidenceFace(kind), isHeld && picture("held"));
  });
  const chips = markers.map((seat) => scene.chip(seat, null, `${name}${seat}`));
  const gift = OCCASIONS.map((when) => printed[when]).find(Boolean);
  return scene.thing(
    `cryptid:${name}`,
    `cryptid level-${level}`,
    { about: `${whereabouts(scene, card)}\n${cardText(scene, name)}`, piece: name },
    h("b", {}, picture(type), h("span", {}, scene.term(name))),
    h("span.portrait", {}, portrait(name)),
    h(
      "span.facts",
      {},
      h("span", {}, picture("habitat"), habitat),
      h("span", {}, icon("star"), `${points}+${home.points}`),
      miniature(scene, home.shape, home.terrain),
    ),
    h("span.needs", {}, needs, h("span.markers", {}, chips)),
    h("span.ability", {}, gift ? reward(gift.gives) : icon("star"), ability(scene, printed)),
  );
}

/** @param {Scene<Game>} scene */
export const display = (scene) =>
  h(
    ".display",
    {},
    scene.public.display.map((card) => cryptid(scene, card)),
  );
