// The field with its clouds and drops, the votes on the weather, the dice and the scores.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { listed, t } from "../words.js";
import { panel, stat } from "./parts.js";

/** @param {Scene} scene @param {number[]} counts By seat. @param {string} place */
const chips = (scene, counts, place) =>
  counts.map((count, seat) => count > 0 && scene.chip(seat, count, `${place}:${seat}:${count}`));

/** @param {Scene} scene @param {number[]} counts */
const told = (scene, counts) =>
  listed(counts.flatMap((count, seat) => (count ? `${scene.names[seat]} ${count}` : []))) || "0";

/** @param {Scene} scene @param {string} name @param {Data} tile */
function tileOf(scene, name, { crop, cloud, drops, growth }) {
  const { needs, points, sprout_points, token, ripens_in } = scene.pack.crops[crop];
  const pays = points.join("/");
  const about = [
    t("{tile}, {crop}: grows with {needs} drops, and pays {pays}.", {
      tile: name,
      crop: scene.term(crop),
      needs,
      pays,
    }),
    token && t("First place alone takes a wheat token."),
    ripens_in &&
      t("It pays {pays} until {weather} ripens it.", {
        pays: sprout_points.join("/"),
        weather: scene.term(ripens_in),
      }),
    t("On the ground: {drops}.", { drops: told(scene, drops) }),
    cloud &&
      (cloud.thunder
        ? t("Thundercloud: {drops}.", { drops: told(scene, cloud.drops) })
        : t("Cloud: {drops}.", { drops: told(scene, cloud.drops) })),
  ];
  const water = drops.reduce((/** @type {number} */ sum, /** @type {number} */ n) => sum + n);
  const stage = { none: `${water}/${needs}`, sprout: t("sprout"), ripe: t("ripe") }[String(growth)];
  const sky =
    cloud &&
    h(
      "span.cloud",
      { class: cloud.thunder ? "thunder" : "", "data-piece": `cloud${name}` },
      cloud.thunder && icon("storm"),
      chips(scene, cloud.drops, `sky${name}`),
    );
  return scene.thing(
    `tile:${name}`,
    `crop ${crop} ${growth}`,
    {
      about: about.filter(Boolean).join(" "),
      vars: { x: name.charCodeAt(0) - 64, y: name.slice(1) },
    },
    h("span.sky", {}, h("small", {}, name), sky),
    h(
      "span.soil",
      {},
      icon(crop),
      h("span.drops", {}, chips(scene, drops, name)),
      h("small", {}, growth === "none" && icon("drop"), stage),
    ),
    h(
      "span.sign",
      {},
      h("b", {}, scene.term(crop)),
      h("span", {}, growth === "sprout" ? sprout_points.join("/") : pays, token && icon("wheat")),
    ),
  );
}

/** @param {Scene} scene @param {string} weather */
function ballot(scene, weather) {
  const votes = scene.public.votes[weather];
  const does = scene.term(`${weather}_weather`);
  const about = t("{weather}: {does}. Votes: {votes}.", {
    weather: scene.term(weather),
    does,
    votes: told(scene, votes),
  });
  const look = `ballot ${weather} ${scene.public.happening.includes(weather) ? "happening" : ""}`;
  const title = h("b", {}, icon(weather), scene.term(weather));
  return scene.thing(
    `weather:${weather}`,
    look,
    { about },
    title,
    h("span.drops", {}, chips(scene, votes, weather)),
    h("small", {}, does),
  );
}

/** @param {Scene} scene */
function draw(scene) {
  const { round, rounds, field, votes, dice, start_player } = scene.public;
  const due = round === rounds || dice.every((/** @type {number} */ face) => !face);
  const cubes = dice.map((/** @type {number} */ face, /** @type {number} */ index) => {
    const about = face
      ? t("A harvest die, showing {face}.", { face })
      : t("A harvest die, showing harvest.");
    return scene.thing(
      `die:${face}`,
      "die",
      { about, "data-piece": `die${index}${face}` },
      face || icon("wheat"),
    );
  });
  const heading = h(
    "p",
    {},
    h("b", {}, t("Round {round} of {rounds}", { round, rounds })),
    h(
      "small",
      {},
      due ? t("This round ends in a harvest.") : t("No harvest until all three dice show it."),
    ),
  );
  // The history that an older server stored has no `track_points`.
  const trackPoints = (/** @type {any} */ player) =>
    player.track_points ?? scene.pack.voting_track[player.track];
  const players = scene.players.map((player, seat) =>
    h(
      ".owner",
      {},
      scene.tag(seat),
      seat === start_player && stat("flag", "", t("Start marker")),
      seat === scene.public.passed && h("small", {}, t("passed")),
      stat("vote", player.markers, t("Vote markers")),
      stat("cards", player.hand, t("Cards in hand")),
      stat("drop", player.supply, t("Drops")),
      stat("wheat", player.wheat, t("Wheat tokens")),
      stat("step", `+${trackPoints(player)}`, scene.term("voting_track")),
      h("b", {}, stat("star", player.points, t("Points"))),
    ),
  );
  return h(
    ".petrichor-board",
    {},
    h(
      ".field",
      {},
      Object.entries(field).map(([name, tile]) => tileOf(scene, name, tile)),
    ),
    h(
      ".beside",
      {},
      h(".harvest", {}, heading, cubes),
      h(
        ".ballots",
        {},
        Object.keys(votes).map((weather) => ballot(scene, weather)),
      ),
      panel(t("Players"), players),
    ),
  );
}

/** @param {Scene} scene */
function hand(scene) {
  /** @param {string} pile */
  const cards = (pile) =>
    Object.keys(scene.public.votes).map((weather) => {
      const count = scene.private[pile].filter(
        (/** @type {string} */ card) => card === weather,
      ).length;
      const does = scene.term(`${weather}_action`);
      const about = `${scene.term(weather)} ×${count}: ${does}`;
      const face = [
        h("b", {}, icon(weather), scene.term(weather), ` ×${count}`),
        h("small", {}, does),
      ];
      return scene.thing(
        `${pile}:${weather}`,
        `weather-card ${weather} ${count ? "" : "missing"}`,
        { about },
        face,
      );
    });
  const drafting = scene.private.draft.length > 0;
  const kept =
    drafting &&
    h("small", {}, t("Kept so far: {cards}", { cards: scene.texts.field("", scene.private.hand) }));
  return [kept, h(".ballots", {}, cards(drafting ? "draft" : "hand"))];
}

/** @param {Data} move */
function paths({ action, tile, to, weather, card, face = 1 }) {
  if (tile) return [to ? [`tile:${tile}`, `tile:${to}`] : [`tile:${tile}`]];
  if (action === "play" || action === "extra") return [[`hand:${weather}`]];
  if (action === "vote" || action === "move_vote") return [[`weather:${weather}`]];
  if (action === "pick") return [[`draft:${card}`]];
  return action.endsWith("_die") ? [[`die:${face}`]] : [];
}

/** @type {Board} */
export const petrichor = { draw, hand, paths, confirms: (move) => move.action === "extra" };
