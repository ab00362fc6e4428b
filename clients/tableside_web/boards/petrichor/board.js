// The field with its clouds and drops, the votes on the weather, and the harvest dice.

import { anyOrder, h, icon, stat } from "../../kit.js";
import { picture } from "./pictures.js";

/** @param {Scene} scene @param {number[]} counts By seat. @param {string} place */
const chips = (scene, counts, place) =>
  counts.map((count, seat) => count > 0 && scene.chip(seat, count, `${place}:${seat}:${count}`));

/** @param {Scene} scene @param {number[]} counts */
const told = (scene, counts) =>
  counts.flatMap((count, seat) => (count ? `${scene.names[seat]} ×${count}` : [])).join(", ") ||
  "0";

/** @param {Scene} scene @param {string} tile @param {Data} state */
function tileOf(scene, tile, { crop, cloud, drops, growth }) {
  const { needs, points, sprout_points, token, ripens_in } = scene.pack.crops[crop];
  const [pays, early] = [points, sprout_points ?? []].map((row) => row.join("/"));
  const about = [
    scene.say("board.crop", { tile, crop, needs, pays }),
    token && scene.say("board.token"),
    ripens_in && scene.say("board.until_ripe", { pays: early, weather: ripens_in }),
    scene.say("board.ground", { drops: told(scene, drops) }),
    cloud &&
      scene.say(`board.${cloud.thunder ? "thundercloud" : "cloud"}`, {
        drops: told(scene, cloud.drops),
      }),
  ];
  const water = drops.reduce((/** @type {number} */ sum, /** @type {number} */ n) => sum + n);
  const stage =
    growth === "none" ? [picture("drop"), `${water}/${needs}`] : scene.say(`board.${growth}`);
  const sky =
    cloud &&
    h(
      "span.cloud",
      { class: cloud.thunder ? "thunder" : "", "data-piece": `cloud${tile}` },
      cloud.thunder && picture("thunder"),
      chips(scene, cloud.drops, `sky${tile}`),
    );
  const vars = { x: tile.charCodeAt(0) - 64, y: tile.slice(1) };
  return scene.thing(
    `tile:${tile}`,
    `crop ${crop} ${growth}`,
    { about: about.filter(Boolean).join(" "), vars },
    h("span.sky", {}, h("span.place-name", {}, tile), sky),
    h("span.soil", {}, picture(crop), chips(scene, drops, tile)),
    h("span.sign", {}, h("b", {}, scene.term(crop)), h("span", {}, stage)),
    h(
      "span.sign",
      {},
      h("span", {}, icon("star"), growth === "sprout" ? early : pays),
      token && picture("wheat"),
      ripens_in && growth !== "ripe" && picture(ripens_in),
    ),
  );
}

/** @param {Scene} scene @param {string} weather */
function ballot(scene, weather) {
  const votes = scene.public.votes[weather];
  const does = `${weather}_weather`;
  return scene.thing(
    `weather:${weather}`,
    `ballot ${weather} ${scene.public.happening.includes(weather) ? "happening" : ""}`,
    scene.say("board.ballot", { weather, does, votes: told(scene, votes) }),
    h("b", {}, picture(weather), scene.term(weather), chips(scene, votes, weather)),
    h("span", {}, scene.term(does)),
  );
}

/** The history that an older server stored has no `track_points`.
 * @param {Scene} scene @param {Data} own */
const trackPoints = (scene, own) => own.track_points ?? scene.pack.voting_track[own.track];

/** @param {Scene} scene */
function harvest(scene) {
  const { round, rounds, dice } = scene.public;
  const due = round === rounds || dice.every((/** @type {number} */ face) => !face);
  const cubes = dice.map((/** @type {number} */ face, /** @type {number} */ index) => {
    const about = scene.say("board.die", { face: face || "harvest" });
    const piece = `die${index}${face}`;
    return scene.thing(`die:${face}#${index}`, "die", { about, piece }, face || picture("wheat"));
  });
  const track = scene.public.players.map((/** @type {Data} */ own, /** @type {number} */ seat) =>
    scene.chip(seat, `+${trackPoints(scene, own)}`),
  );
  const first = stat(
    icon("flag"),
    scene.chip(scene.public.start_player),
    scene.say("board.starts"),
  );
  return [
    h(".harvest", {}, h("p", {}, scene.say(due ? "board.due" : "board.not_due")), cubes),
    h(".voting-track", {}, scene.say("board.track"), track, first),
  ];
}

/** @param {Scene} scene @returns {Zone[]} */
function zones(scene) {
  const tiles = Object.entries(scene.public.field);
  const [columns, rows] = [0, 1].map((at) => new Set(tiles.map(([name]) => name[at])).size);
  const field = tiles.map(([name, tile]) => tileOf(scene, name, tile));
  const ballots = Object.keys(scene.public.votes).map((weather) => ballot(scene, weather));
  return [
    {
      id: "field",
      title: scene.say("board.field"),
      size: [87 * columns, 64 * rows],
      content: h(".field", {}, field),
    },
    {
      id: "weather",
      title: scene.say("board.weather"),
      size: [300, 210],
      content: h(".forecast", {}, ballots, harvest(scene)),
    },
  ];
}

/** While there is a pack to draft from, it stands in for the hand. @param {Scene} scene */
function hand(scene) {
  const { draft, hand: held } = scene.private;
  /** @type {string[]} */
  const weathers = draft.length ? draft : held;
  const cards = weathers.map((weather, index) => {
    const id = `hand:${weather}#${index - weathers.indexOf(weather)}`;
    const about = scene.say("board.card", { weather, does: `${weather}_action` });
    const face = [picture(weather), scene.term(weather)];
    return scene.thing(id, `weather-card ${weather}`, { about, piece: id }, face);
  });
  const kept = draft.length > 0 && held.length > 0 && scene.say("board.kept", { cards: held });
  return [kept && h("p.kept", {}, kept), cards];
}

/** @param {string[]} weathers */
const cards = (...weathers) => anyOrder(weathers.map((weather) => `hand:${weather}`));

/** @param {Data} move @param {Scene} scene @returns {MoveForm} */
function form(move, scene) {
  const { action, weather, card, other_card, tile, to } = move;
  const four = [move.first, move.second, move.third, move.fourth];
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
      return { ...extra, touch: cards(...four) };
    case "keep":
      return { touch: cards(...four), confirm: true };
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

/** @param {Scene} scene @param {number} seat @returns {PlayerSummary} */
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
      stat(picture("drop"), own.supply, scene.say("board.supply")),
    ],
    details: lines.map((line) => line && h("p", {}, line)),
  };
}

/** A card and a weather share their names, so only the weather's own events are at its ballot.
 * @param {Data} event */
function where({ event, tile, to = tile, weather }) {
  const isWeather = ["voted", "took_vote", "weather", "advanced"].includes(event);
  return isWeather ? [`weather:${weather}`] : to ? [`tile:${to}`] : [];
}

/** @type {Board} */
export default {
  zones,
  hand,
  move: form,
  where,
  player,
  round: (s) => s.say("board.round", s.public),
};
