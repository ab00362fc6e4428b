// The ballots for the weather, the harvest dice and the voting track.

import { art, h, icon } from "../../kit.js";
import { chips, told } from "./counts.js";
import { picture } from "./pictures.js";

/** @import { Game, Public } from "types/petrichor" */

/** @typedef {keyof Public["votes"]} Weather */

/** The style sheet lays these out clockwise, so that each arrow points at the next.
 * @type {Weather[]} */
const CYCLE = ["frost", "sun", "wind", "rain"];

/** @param {Scene<Game>} scene @param {Weather} weather @param {Weather} next */
function ballot(scene, weather, next) {
  const votes = scene.public.votes[weather] ?? [];
  const does = `${weather}_weather`;
  const about = [
    scene.say("board.ballot", { weather, does, votes: told(scene, votes) }),
    scene.say("board.cycle", { weather, next }),
  ];
  return scene.thing(
    `weather:${weather}`,
    `ballot ${weather} ${scene.public.happening.includes(weather) ? "happening" : ""}`,
    about.join(" "),
    h("span.emblem", {}, art(weather)),
    h(
      "span.poll",
      {},
      h("b", {}, scene.term(weather)),
      h("span.votes", {}, chips(scene, votes, weather, 3)),
    ),
    h("span.effect", {}, scene.term(does)),
    h("span.onward", {}, picture("next")),
  );
}

/** The history that an older server stored has no `track_points`.
 * @param {Scene<Game>} scene @param {Public.PlayerView} own */
export const trackPoints = (scene, own) => own.track_points ?? scene.pack.voting_track[own.track];

/** @param {Scene<Game>} scene */
function harvest(scene) {
  const { round, rounds, dice } = scene.public;
  const due = round === rounds || dice.every((face) => !face);
  const cubes = dice.map((face, index) => {
    const about = scene.say("board.die", { face: face || "harvest" });
    const piece = `die${index}${face}`;
    const options = { about, piece, entry: "die" };
    const shown = h("b", {}, face || picture("harvest"));
    return scene.thing(`die:${face}#${index}`, "die", options, shown);
  });
  const words = scene.say(due ? "board.due" : "board.not_due");
  return h(".harvest", { class: due ? "due" : "" }, h("p", {}, words), cubes);
}

/** @param {Scene<Game>} scene */
function track(scene) {
  const points = scene.public.players.map((own) => trackPoints(scene, own));
  const standings = points.map((count, seat) => `${scene.names[seat]} +${count}`).join(", ");
  const markers = points.map((count, seat) => scene.chip(seat, `+${count}`));
  return scene.thing(
    "track",
    "voting-track",
    { about: scene.say("board.track_about", { standings }), entry: "voting_track" },
    art("voting_track"),
    h("b", {}, scene.say("board.track")),
    h("span.votes", {}, markers),
  );
}

/** @param {Scene<Game>} scene */
function startMarker(scene) {
  const seat = scene.public.start_player;
  const options = { about: scene.say("board.start_about", { seat }), entry: "start_marker" };
  return scene.thing("start", "start-marker", options, icon("flag"), scene.chip(seat));
}

/** @param {Scene<Game>} scene */
export const forecast = (scene) =>
  h(
    ".forecast",
    {},
    CYCLE.map((weather, at) => ballot(scene, weather, CYCLE[(at + 1) % CYCLE.length])),
    harvest(scene),
    h(".standings", {}, track(scene), startMarker(scene)),
  );
