// The countryside, the companions for hire, the four oni, and each player's party.

import { h, stat, upTo } from "../../kit.js";
import { card, facts, heldCard, member } from "./cards.js";
import { country } from "./country.js";
import { oniCard } from "./oni.js";
import { picture } from "./pictures.js";

/** @import { Game, Move, Public } from "types/hiizuru" */

const SHEETS = [
  "parts",
  "heroes",
  "companions",
  "unique-companions",
  "items",
  "oni",
  "strange-oni",
  "rules",
  "scenery",
];
// A larger party needs smaller pictures to keep to one row.
const ROOMY_PARTY = 6;

/** @param {Public.PlayerView} player @returns {string[]} */
const partyOf = ({ hero, companions, items }) => [hero ?? [], companions, items].flat();

/** @param {Scene<Game>} scene */
function forHire(scene) {
  const { dice, slots } = scene.public;
  return upTo(6).map((index) => {
    const [face, name] = [index + 1, slots[index]];
    const isOpen = dice.includes(face);
    const number = h("span.number", { class: isOpen ? "open" : "" }, face);
    return name ? card(scene, `slot:${face}`, name, number) : h(".vacant", {}, number);
  });
}

/** @param {Scene<Game>} scene */
function parties(scene) {
  return scene.public.players.map((player, seat) => {
    const names = partyOf(player);
    const members = names.map((name) => member(scene, name));
    const about = [`${scene.names[seat]}:`, ...names.map((name) => facts(scene, name).about)];
    const done = player.has_attacked && h("i", {}, scene.say("board.attacked"));
    return scene.thing(
      `party:${seat}`,
      `party ${names.length > ROOMY_PARTY ? "crowded" : ""}`,
      about.join("\n"),
      h("span.leader", {}, scene.tag(seat), done),
      members,
    );
  });
}

/** @param {Scene<Game>} scene @returns {Zone[]} */
function zones(scene) {
  const { step, oni, beaten, players } = scene.public;
  /** @param {string} id @param {[number, number]} size @param {Child} content @returns {Zone} */
  const zone = (id, size, content) => ({ id, title: scene.say(`zone.${id}`), size, content });
  const four = oni.map((it, at) => oniCard(scene, it, at));
  const party = zone("parties", [340, 50 * players.length], h(".parties", {}, parties(scene)));
  if (["fight", "over"].includes(step))
    return [
      zone(
        "oni",
        [340, 240],
        h(".four-oni", { class: beaten < oni.length ? "fighting" : "" }, four),
      ),
      party,
    ];
  const foes = zone("oni", [340, 96], h(".four-oni", {}, four));
  const hire = zone("companions", [340, 154], h(".slots", {}, forHire(scene)));
  if (step === "heroes") {
    const taken = players.map((player) => player.hero);
    const heroes = Object.keys(scene.pack.heroes).map((name) =>
      taken.includes(name) ? h(".vacant") : card(scene, `hero:${name}`, name),
    );
    return [zone("heroes", [340, 156], h(".heroes", {}, heroes)), foes, hire, party];
  }
  return [{ ...zone("map", [350, 250], country(scene)), zooms: true }, hire, foes, party];
}

/** The dice while there is one to take, and otherwise the party. @param {Scene<Game>} scene */
function hand(scene) {
  if (scene.prompt?.key !== "die") {
    const names = partyOf(scene.public.players[scene.you]);
    return names.map((name) => heldCard(scene, name));
  }
  return scene.public.dice.map((face, index) => {
    const name = scene.public.slots[face - 1];
    const about = [scene.say("board.die", { face }), name && facts(scene, name).about];
    const options = { about: about.filter(Boolean).join(" "), entry: name ?? undefined };
    return scene.thing(`die:${face}#${index}`, "die", options, face);
  });
}

/** @param {OneOf<Move>} move @returns {MoveForm} */
function form({ action, hero, face, to, card, item }) {
  const [die, place] = [`die:${face}`, `space:${to}`];
  /** @type {Record<Move["action"], string[][]>} */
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

/** @param {Scene<Game>} scene @param {number} seat @returns {PlayerSummary} */
function player(scene, seat) {
  const own = scene.public.players[seat];
  return {
    score: scene.public.beaten,
    counts: [
      stat(picture("kb"), own.kb, scene.say("board.kb")),
      stat(picture("companion"), own.companions.length, scene.say("zone.companions")),
      stat(picture("item"), own.items.length, scene.say("board.items")),
    ],
    details: [
      h("p", {}, scene.say("board.kb"), ": ", own.kb),
      partyOf(own).map((name) => h("p", {}, facts(scene, name).about)),
      seat === scene.public.start_player && h("p", {}, scene.say("board.starts")),
    ],
  };
}

/** @param {Scene<Game>} scene */
const round = (scene) =>
  scene.say(scene.public.step === "fight" ? "board.fight" : "board.round", scene.public);

/** @type {Board<Game>} */
export default {
  zones,
  hand,
  move: form,
  player,
  round,
  sheets: SHEETS.map((name) => `art/${name}.svg`),
  icons: picture,
};
