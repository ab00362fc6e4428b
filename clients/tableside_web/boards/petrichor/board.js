// The field with its clouds and drops, the votes on the weather, and the harvest dice.

import { anyOrder, art, h, icon, stat } from "../../kit.js";
import { tileOf } from "./field.js";
import { forecast, trackPoints } from "./forecast.js";
import { picture } from "./pictures.js";

/** @import { Event, Game, Move } from "types/petrichor" */

/** @param {Scene<Game>} scene @returns {Zone[]} */
function zones(scene) {
  const tiles = Object.entries(scene.public.field);
  const [columns, rows] = [0, 1].map((at) => new Set(tiles.map(([name]) => name[at])).size);
  const field = tiles.map(([name, tile]) => tileOf(scene, name, tile));
  return [
    {
      id: "field",
      title: scene.say("board.field"),
      size: [Math.max(87 * columns, 300), 64 * rows],
      content: h(".field", {}, field),
    },
    {
      id: "weather",
      title: scene.say("board.weather"),
      size: [300, 252],
      content: forecast(scene),
    },
  ];
}

/** While there is a pack to draft from, it stands in for the hand. @param {Scene<Game>} scene */
function hand(scene) {
  const { draft, hand: held } = scene.private;
  const weathers = draft.length ? draft : held;
  const cards = weathers.map((weather, index) => {
    const id = `hand:${weather}#${index - weathers.indexOf(weather)}`;
    const about = scene.say("board.card", { weather, does: `${weather}_action` });
    const face = [art(weather), h("b", {}, scene.term(weather))];
    return scene.thing(id, `weather-card ${weather}`, { about, piece: id }, face);
  });
  const kept = draft.length > 0 && held.length > 0 && scene.say("board.kept", { cards: held });
  return [kept && h("p.kept", {}, kept), cards];
}

/** @param {string[]} weathers */
const cards = (...weathers) => anyOrder(weathers.map((weather) => `hand:${weather}`));

/** @param {Move.ExtraWithFour | Move.Keep} move */
const fourCards = ({ first, second, third, fourth }) => cards(first, second, third, fourth);

/** @param {OneOf<Move>} move @param {Scene<Game>} scene @returns {MoveForm} */
function form(move, scene) {
  const { action, weather, card, other_card, tile, to } = move;
  const warning = move.does === "no_action" ? scene.say("board.does_nothing", move) : "";
  const extra = { group: "extra", warning, confirm: true };
  const held = scene.private.hand.length;
  switch (action) {
    case "play":
      return { touch: cards(weather), warning };
    case "play_pair":
      return { touch: cards(card, other_card), warning };
    case "extra":
      return { ...extra, touch: cards(weather, weather) };
    case "extra_with_pair":
      return { ...extra, touch: cards(weather, card, other_card) };
    case "extra_with_four":
      return { ...extra, touch: fourCards(move) };
    case "keep":
      return { touch: fourCards(move), confirm: true };
    case "pick":
      return { touch: cards(card) };
    case "pass": {
      const loses = move.outcome !== "keeps_hand" && held > 0;
      return {
        confirm: true,
        warning: loses ? scene.say("board.throws_away", { count: held }) : "",
      };
    }
    case "vote":
    case "move_vote":
      return { group: `vote_${weather}`, touch: [[`weather:${weather}`]] };
    case "settle_tie":
      return { touch: anyOrder([`weather:${weather}`, `weather:${move.other_weather}`]) };
    case "lower_die":
    case "finish_die":
      return { group: "die", touch: [[`die:${move.face ?? 1}`]] };
  }
  return tile ? { touch: [to ? [`tile:${tile}`, `tile:${to}`] : [`tile:${tile}`]] } : {};
}

/** @param {Scene<Game>} scene @param {number} seat @returns {PlayerSummary} */
function player(scene, seat) {
  const own = scene.public.players[seat];
  const lines = [
    scene.say("board.player", { ...own, track: trackPoints(scene, own) }),
    seat === scene.public.start_player && scene.say("board.starts"),
    seat === scene.public.passed && scene.say("board.passed"),
  ];
  return {
    score: own.points,
    counts: [
      stat(icon("cards"), own.hand, scene.say("board.hand")),
      // At a large table there is room for only one of these two.
      (scene.names.length < 4 || !own.wheat) &&
        stat(picture("supply"), own.supply, scene.say("board.supply")),
      own.wheat > 0 && stat(picture("wheat_token"), own.wheat, scene.say("board.wheat_tokens")),
    ],
    details: lines.map((line) => line && h("p", {}, line)),
  };
}

/** A card and a weather share their names, so only the weather's own events are at its ballot.
 * @param {OneOf<Event>} event */
function where({ event, tile, to = tile, weather }) {
  const isWeather = ["voted", "took_vote", "weather", "advanced"].includes(event);
  return isWeather ? [`weather:${weather}`] : to ? [`tile:${to}`] : [];
}

/** @type {Board<Game>} */
export default {
  zones,
  hand,
  move: form,
  where,
  player,
  icons: picture,
  sheets: ["art/crops.svg", "art/field.svg", "art/weather.svg", "art/pieces.svg"],
  round: (s) => s.say("board.round", s.public),
};
