// Heroes, companions, items and oni.

import { h } from "../../kit.js";
import { picture } from "./pictures.js";

/** @param {Scene} scene @param {string} name */
export function facts(scene, name) {
  const { heroes, companions, unique_companions, items } = scene.pack;
  const printed = heroes[name] ?? companions[name] ?? unique_companions[name] ?? items[name];
  const dice = [printed.power || [], printed.dice ? `${printed.dice}d6` : []].flat().join("+");
  const isItem = name in items;
  const power = isItem ? `+${dice}` : dice;
  /** @param {string} section @returns {string[]} */
  const effects = (section) =>
    printed.effects.map((/** @type {Data} */ it) => scene.say(`${section}.${it.does}`, it));
  const { kind } = printed;
  const isForHire = scene.public.slots.includes(name);
  const about = [
    scene.say(isItem ? "board.item" : "board.attacker", { name, kind, power }),
    isItem && kind && scene.say("board.changes_kind", { kind }),
    ...effects("explained"),
    printed.dice && scene.say("board.dice_note"),
    isForHire && scene.say("board.costs", printed),
    printed.kb && scene.public.step === "heroes" && scene.say("board.starts_with", printed),
  ];
  return {
    kind,
    power,
    isItem,
    effects: effects("effect").join(", "),
    about: about.filter(Boolean).join(" "),
  };
}

/** @param {Scene} scene @param {string} id @param {string} name @param {Child} price */
export function card(scene, id, name, price = null) {
  const { kind, power, effects, isItem, about } = facts(scene, name);
  return scene.thing(
    id,
    `folk-card ${kind ?? ""} ${isItem ? "item" : ""}`,
    { about, piece: id },
    h(
      "span.power",
      {},
      picture(kind ?? "item"),
      price && h("span.kind", {}, scene.term(kind)),
      power,
    ),
    h("b", {}, scene.term(name)),
    effects && h("span.effects", {}, effects),
    price,
  );
}

/** @param {Scene} scene @param {Data | null} oni @param {number} place */
export function oniCard(scene, oni, place) {
  const number = place + 1;
  if (!oni)
    return scene.thing(
      `oni:${place}`,
      "oni unmet",
      scene.say("board.unmet", { number }),
      picture("oni"),
      "?",
    );
  const { beaten, total, step } = scene.public;
  /** @type {Data[]} */
  const traits = scene.pack.oni[oni.name].traits
    .filter((/** @type {Data} */ trait) => trait.does !== "avenges" || place > 0)
    .map((/** @type {Data} */ it) =>
      it.does === "avenges" ? { ...it, amount: it.amount * place } : it,
    );
  const isUp = place === beaten && ["fight", "over"].includes(step);
  const note = place < beaten ? "board.beaten" : oni.remembered && "board.remembered";
  const about = [
    scene.say("board.oni", { ...oni, number }),
    ...traits.map((trait) => scene.say(`explained.${trait.does}`, trait)),
    isUp && scene.say("board.so_far", { total }),
    note && scene.say(note),
  ];
  const short = (/** @type {Data} */ it) =>
    scene.say(it.does === "avenges" ? "board.every_attack" : `effect.${it.does}`, it);
  return scene.thing(
    `oni:${oni.name}`,
    `oni ${isUp ? "up" : ""} ${place < beaten ? "beaten" : ""}`,
    { about: about.filter(Boolean).join(" "), piece: oni.name },
    h("span.power", {}, picture("oni"), oni.strength),
    h("b", {}, scene.term(oni.name)),
    traits.map((trait) => h("span.trait", { class: trait.does }, short(trait))),
    isUp && [
      h("span.wounds", { vars: { share: Math.min(1, total / oni.strength) } }),
      h("b", { "data-piece": `total${total}` }, `${total} / ${oni.strength}`),
    ],
  );
}
