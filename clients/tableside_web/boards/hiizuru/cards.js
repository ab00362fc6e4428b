// Heroes, companions and items.

import { art, h, stat, upTo } from "../../kit.js";
import { picture } from "./pictures.js";

/** @import { Game, Pack } from "types/hiizuru" */

/** @param {Scene<Game>} scene @param {string} name */
export function facts(scene, name) {
  const { heroes, companions, unique_companions, items } = scene.pack;
  /** @type {OneOf<Pack.Hero | Pack.Companion | Pack.Attacker | Pack.Item>} */
  const printed = heroes[name] ?? companions[name] ?? unique_companions[name] ?? items[name];
  const dice = [printed.power || [], printed.dice ? `${printed.dice}d6` : []].flat().join("+");
  const isItem = name in items;
  const power = isItem ? `+${dice}` : dice;
  /** @param {string} section @returns {string[]} */
  const effects = (section) => printed.effects.map((it) => scene.say(`${section}.${it.does}`, it));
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
    printed,
    isItem,
    effects: effects("effect").join(", "),
    about: about.filter(Boolean).join(" "),
  };
}

/** @param {Scene<Game>} scene @param {string} name */
export function portrait({ pack }, name) {
  if (name in pack.heroes) return art(name, "hero");
  return art(name, name in pack.items ? "item" : "companion");
}

/** A number, and a die for each that is rolled.
 * @param {Pack.Attacker | Pack.Item} printed @param {boolean} isItem */
function powerOf({ power, dice }, isItem) {
  const number = dice ? power > 0 && `${power}+` : String(power);
  return h(
    "span.power",
    {},
    isItem && "+",
    number,
    upTo(dice ?? 0).map(() => picture("roll")),
  );
}

/** A card at full size, with the dumplings that a hero brings or that a companion costs.
 * @param {Scene<Game>} scene @param {string} id @param {string} name @param {Child} corner */
export function card(scene, id, name, corner = null) {
  const { kind, printed, effects, about } = facts(scene, name);
  return scene.thing(
    id,
    `folk-card ${kind}`,
    { about, piece: id, entry: name },
    h("b.name", {}, corner, h("span", {}, scene.term(name))),
    portrait(scene, name),
    h(
      "span.figures",
      {},
      h("span.kind", {}, picture(kind ?? "item"), scene.term(kind)),
      powerOf(printed, false),
      stat(picture("kb"), printed.cost ?? printed.kb, "KB"),
    ),
    effects && h("span.effects", {}, effects),
  );
}

/** @param {Scene<Game>} scene @param {string} name */
export function heldCard(scene, name) {
  const { kind, printed, isItem, about } = facts(scene, name);
  const id = `own:${name}`;
  const attacks = scene.prompt?.moves.filter((move) => move.action === "attack");
  const attack = attacks?.find((move) => move.card === name);
  const power = attack ? h("span.power", {}, `→${attack.worth}`) : powerOf(printed, isItem);
  return scene.thing(
    id,
    `held-card ${kind ?? ""} ${isItem ? "item" : ""}`,
    { about, piece: id },
    portrait(scene, name),
    h("span.figures", {}, picture(kind ?? "item"), power),
    h("span.name", {}, scene.term(name)),
  );
}

/** One of a party, as everyone sees it. @param {Scene<Game>} scene @param {string} name */
export function member(scene, name) {
  const { kind, printed, isItem } = facts(scene, name);
  return h(
    "span.member",
    { class: kind },
    portrait(scene, name),
    kindBadge(kind),
    powerOf(printed, isItem),
  );
}

/** @param {string | null} kind An item may have none. */
export const kindBadge = (kind) => h("span.kind-badge", { class: kind }, picture(kind ?? "item"));
