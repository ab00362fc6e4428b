// The zones of Cryptic Nature's table, and the small ones among them.

import { h, stat, upTo } from "../../kit.js";
import { display } from "./cryptids.js";
import { europe } from "./europe.js";
import { goals } from "./goals.js";
import { form } from "./moves.js";
import { picture, portrait, reward } from "./pictures.js";
import { hand, holdings, player, skills, token } from "./players.js";
import { reserve } from "./reserve.js";

/** @import { Game, Public } from "types/cryptic-nature" */

/** It lies on its side, with the top at the left. @param {Scene<Game>} scene */
function track(scene) {
  const { players, dice } = scene.public;
  const rows = upTo(scene.pack.track_rows).map((row) => {
    const seat = players.findIndex((own) => own.row === row);
    const about = scene.say("board.row", { row: row + 1, seat: seat < 0 ? "nothing" : seat });
    const face = seat < 0 ? row + 1 : scene.chip(seat, null, `assistant${seat}`);
    return scene.thing(
      `row:${row}`,
      `rung ${players[seat]?.column ?? ""}`,
      { about, entry: "assistant_track" },
      face,
    );
  });
  const faces = dice.map((die, index) => {
    const { gives, amount } = scene.pack.assistant_die[die];
    const face = [reward(gives), amount];
    const about = scene.say("board.die", { die });
    return scene.thing(`die:${die}#${index}`, "die", { about, entry: "assistant_die" }, face);
  });
  const ends = ["up", "down"].map((end) => h("span", {}, scene.say(`board.${end}`)));
  return h(".assistants", {}, h(".ends", {}, ends), h(".track", {}, rows), h(".tokens", {}, faces));
}

/** @param {Scene<Game>} scene */
function market(scene) {
  const offers = scene.public.market.map((kind, at) => {
    const price = stat(picture("coin"), scene.pack.evidence[kind]?.price, scene.term("coins"));
    return token(scene, `market:${kind}#${at}`, kind, h("span.ware", {}, scene.term(kind), price));
  });
  return h(".market", {}, offers);
}

/** @param {Scene<Game>} scene @param {Public.ChallengeView} underway */
function challenge(scene, { cryptid, dice }) {
  const faces = dice.map((colour) => h("span.rolled", { class: colour }, scene.term(colour)));
  const title = h("b", {}, scene.say("board.challenge", { cryptid }));
  return h(".challenge", {}, portrait(cryptid), title, faces);
}

/** @param {Scene<Game>} scene @returns {Zone[]} */
function zones(scene) {
  const { players, display: cards, ...table } = scene.public;
  const own = players[scene.you];
  const each = (/** @type {keyof Public.PlayerView} */ field) => players.map((it) => it[field]);
  /** @param {string} id @param {[number, number]} size @param {(scene: Scene<Game>) => Child} draw
   * @param {unknown[]} shows All that it shows of the view. @returns {Zone} */
  const zone = (id, size, draw, ...shows) => {
    const content = scene.reuse(id, shows, () => draw(scene));
    return { id, title: scene.say(`zone.${id}`), size, content, zooms: id === "reserve" };
  };
  const mapAndDice = () => [europe(scene), table.challenge && challenge(scene, table.challenge)];
  return [
    zone("map", [352, 256], mapAndDice, table.tokens, table.challenge, cards, each("space")),
    zone("cryptids", [340, 250], display, cards, own?.evidence),
    zone("market", [320, 46], market, table.market),
    zone("track", [352, 108], track, table.dice, each("row"), each("column")),
    zone("skills", [340, 92], skills, own?.skills, own?.spent_skills),
    zone("reserve", [330, 230], reserve, table.reserve, table.piles, table.closed, scene.preview),
    zone("goals", [340, 92], goals, table.requests, table.contract, scene.private?.contracts),
    zone("players", [340, players.length > 2 ? 160 : 124], holdings, players),
  ];
}

/** @param {Scene<Game>} scene */
function round(scene) {
  const { last_round, steps_left } = scene.public;
  const key = steps_left > 0 ? "paused" : last_round ? "last_rounds" : "round";
  return scene.say(`board.${key}`, scene.public);
}

const TOPICS = [
  "parts",
  "europe",
  "dragons",
  "beasts",
  "merfolk",
  "spirits",
  "evidence",
  "journal",
  "skills",
  "goals",
];
const sheets = TOPICS.map((topic) => `art/${topic}.svg`);

/** @type {Board<Game>} */
export default { zones, hand, move: form, player, round, sheets, icons: picture };
