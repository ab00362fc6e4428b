// The countryside, the companions for hire, the four oni, and each player's party.

import { h, icon, map, stat, svg, upTo } from "../../kit.js";
import { card, facts, oniCard } from "./cards.js";
import { picture } from "./pictures.js";

const HILLS = "M0 1.2Q1-.2 2.2.9T4.5.4 7 .9 9 .3V5H0z";

/** @param {Data} player @returns {string[]} */
const partyOf = ({ hero, companions, items }) => [hero ?? [], companions, items].flat();

/** @param {Scene} scene @param {string} name @returns {[string, Child, string]} */
function lookOf(scene, name) {
  const tile = scene.public.tiles[name];
  if (name === scene.pack.map.village)
    return ["village", picture("village"), scene.term("village")];
  if (!tile) return ["unknown", "?", scene.term("unexplored")];
  if (tile.poison) return ["poison", picture("poison"), scene.term(`poison_${tile.poison}`)];
  if (!(tile.card && tile.remembered)) return ["empty", null, scene.term("nothing")];
  const find = facts(scene, tile.card);
  return ["find", picture(find.isItem ? "item" : find.kind), find.about];
}

/** @param {Scene} scene @param {string} name */
function space(scene, name) {
  const tile = scene.public.tiles[name];
  const [look, face, about] = lookOf(scene, name);
  const here = upTo(scene.names.length).filter((seat) => scene.public.players[seat].space === name);
  const told = [
    `${name}: ${about}`,
    tile?.remembered && scene.say("board.remembered"),
    here.length > 0 && scene.say("board.here", { seat: here }),
  ];
  return scene.thing(
    `space:${name}`,
    `spot ${look} ${tile?.remembered ? "remembered" : ""}`,
    told.filter(Boolean).join(" — "),
    h("span.disc", { "data-piece": tile && !tile.remembered && `turned${name}` }, face),
    h("span.place-name", {}, name),
    h(
      "span.pawns",
      {},
      here.map((seat) => scene.chip(seat, null, `pawn${seat}`)),
    ),
  );
}

/** @param {Scene} scene */
function forHire(scene) {
  const { dice, slots } = scene.public;
  return upTo(6).map((index) => {
    const [face, name] = [index + 1, slots[index]];
    const isOpen = dice.includes(face);
    const number = h("span.number", { class: isOpen ? "open" : "" }, face);
    const price = name && stat(picture("kb"), scene.pack.companions[name].cost, "KB");
    return h(".slot", {}, number, name && card(scene, `slot:${face}`, name, price));
  });
}

/** @param {Scene} scene */
function parties(scene) {
  return scene.public.players.map((/** @type {Data} */ player, /** @type {number} */ seat) => {
    const names = partyOf(player);
    const members = names.map((name) => {
      const { kind, power, isItem } = facts(scene, name);
      const look = { class: `${kind ?? ""} ${isItem ? "item" : ""}` };
      return h("span.member", look, picture(kind ?? "item"), power);
    });
    const about = [`${scene.names[seat]}:`, ...names.map((name) => facts(scene, name).about)];
    const done = player.has_attacked && h("i", {}, scene.say("board.attacked"));
    return scene.thing(`party:${seat}`, "party", about.join("\n"), scene.tag(seat), done, members);
  });
}

/** @param {Scene} scene @returns {Zone[]} */
function zones(scene) {
  const { step, oni, players } = scene.public;
  /** @param {string} id @param {[number, number]} size @param {Child} content @returns {Zone} */
  const zone = (id, size, content) => ({ id, title: scene.say(`zone.${id}`), size, content });
  const four = oni.map((/** @type {Data} */ it, /** @type {number} */ at) =>
    oniCard(scene, it, at),
  );
  const party = zone("parties", [300, 46 * players.length], h(".parties", {}, parties(scene)));
  if (["fight", "over"].includes(step))
    return [zone("oni", [340, 150], h(".four-oni.fighting", {}, four)), party];
  const foes = zone("oni", [340, 84], h(".four-oni", {}, four));
  const hire = zone("companions", [340, 150], h(".slots", {}, forHire(scene)));
  if (step === "heroes") {
    const taken = players.map((/** @type {Data} */ player) => player.hero);
    const heroes = Object.entries(scene.pack.heroes).map(([name, { kb }]) =>
      taken.includes(name)
        ? h("span")
        : card(scene, `hero:${name}`, name, stat(picture("kb"), kb, "KB")),
    );
    return [zone("heroes", [340, 160], h(".heroes", {}, heroes)), foes, hire, party];
  }
  const hills = svg("path", { class: "far-hills", d: HILLS });
  const country = zone(
    "map",
    [350, 220],
    map(scene.pack.map, (name) => space(scene, name), hills),
  );
  return [{ ...country, zooms: true }, hire, foes, party];
}

/** The dice while there is one to take, and otherwise the party. @param {Scene} scene */
function hand(scene) {
  if (scene.prompt?.key !== "die") {
    const names = partyOf(scene.public.players[scene.you]);
    return names.map((name) => card(scene, `own:${name}`, name));
  }
  return scene.public.dice.map((/** @type {number} */ face, /** @type {number} */ index) => {
    const name = scene.public.slots[face - 1];
    const about = [scene.say("board.die", { face }), name && facts(scene, name).about];
    return scene.thing(`die:${face}#${index}`, "die", about.filter(Boolean).join(" "), face);
  });
}

/** @param {Data} move @returns {MoveForm} */
function form({ action, hero, face, to, card, item }) {
  const [die, place] = [`die:${face}`, `space:${to}`];
  /** @type {Record<string, string[][]>} */
  const touches = {
    choose_hero: [[`hero:${hero}`]],
    recruit: [[`slot:${face}`], [die]],
    explore: [[place], [die, place]],
    walk: [[place]],
    attack: [[`own:${card}`]],
    attack_with_item: [[`own:${item}`, `own:${card}`]],
  };
  // Nearly every move here turns something up, and the map's spaces are small.
  return { touch: touches[action], confirm: true, rank: action === "recruit" ? 1 : 0 };
}

/** @param {Scene} scene @param {number} seat @returns {PlayerSummary} */
function player(scene, seat) {
  const own = scene.public.players[seat];
  return {
    counts: [
      stat(picture("kb"), own.kb, scene.say("board.kb")),
      stat(icon("cards"), own.companions.length, scene.say("zone.companions")),
      stat(picture("item"), own.items.length, scene.say("board.items")),
    ],
    details: [
      h("p", {}, scene.say("board.kb"), ": ", own.kb),
      partyOf(own).map((name) => h("p", {}, facts(scene, name).about)),
      seat === scene.public.start_player && h("p", {}, scene.say("board.starts")),
    ],
  };
}

/** @param {Scene} scene */
const round = (scene) =>
  scene.say(scene.public.step === "fight" ? "board.fight" : "board.round", scene.public);

/** @type {Board} */
export default { zones, hand, move: form, player, round };
