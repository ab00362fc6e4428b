// The four lands, with everyone's notebooks lined up beneath them.

import { art, h, icon, stat, upTo } from "../../kit.js";
import { face, icons, landscape } from "./pictures.js";

/** @import { Event, Game, Move, Public } from "types/story-of-stories" */

/** @typedef {keyof Public["lands"]} Season */

/** @param {Scene<Game>} scene @param {string} id @param {string} kind */
function card(scene, id, kind, { where = "", look = "", piece = id, count = 1 } = {}) {
  const about = `${where}${count > 1 ? `×${count} ` : ""}${scene.say(`help.${kind}`)}`;
  return scene.thing(
    id,
    `story-card ${kind} ${look}`,
    { about, piece },
    face(kind, scene.term(kind)),
    count > 1 && h("b.copies", {}, count),
    look === "matches" && h("span.tick", {}, icons("matches")),
  );
}

/** @param {Scene<Game>} scene @param {Season} season @param {number} index */
function land(scene, season, index) {
  const { space, lands } = scene.public;
  const steps = upTo(3).map((step) => {
    const number = 3 * index + step + 1;
    const here =
      number === space && h("span.expedition", { "data-piece": "expedition" }, art("expedition"));
    return h("span.step", { class: number < space ? "past" : "" }, here);
  });
  const where = scene.say("board.in_land", { season });
  const cards = lands[season]?.map((kind, place) =>
    kind
      ? card(scene, `land:${season}:${kind}#${place}`, kind, { where })
      : scene.thing(
          `back:${season}#${place}`,
          "story-card back",
          { about: where + scene.say("board.face_down"), entry: "expedition" },
          h("span.face", {}, art("deck")),
        ),
  );
  const heading = h("span.season", {}, h("b", {}, scene.term(season)), h("span.trail", {}, steps));
  return h(".land", { class: season }, landscape(season), heading, h(".pair", {}, cards));
}

/** @param {Scene<Game>} scene @param {number} seat @param {Season} season */
function notebook(scene, seat, season) {
  const kinds = scene.public.players[seat].notebooks[season] ?? [];
  const where = scene.say("board.on_notebook", { seat, season });
  const cards = kinds.map((kind, place) => {
    const matches = scene.public.lands[season]?.includes(kind);
    return card(scene, `note:${seat}:${season}:${kind}#${place}`, kind, {
      where: where + (matches ? scene.say("board.matches") : ""),
      look: matches ? "matches" : "",
    });
  });
  const room = scene.thing(`room:${seat}:${season}`, "room", {
    about: where + scene.say("board.free_place"),
    entry: "notebook",
  });
  return h(".notebook.pair", { class: season }, cards, kinds.length < 2 && room);
}

/** @param {Scene<Game>} scene @returns {Zone[]} */
function zones(scene) {
  const seasons = /** @type {Season[]} */ (Object.keys(scene.public.lands));
  const seats = upTo(scene.names.length).sort(
    (a, b) => Number(b === scene.you) - Number(a === scene.you),
  );
  const rows = seats.map((seat) => [
    h(
      ".owner",
      {},
      scene.tag(seat),
      scene.say("board.notebooks"),
      seat === scene.public.leader && h("i", {}, icon("flag"), scene.say("board.leads")),
    ),
    seasons.map((season) => notebook(scene, seat, season)),
  ]);
  const lands = seasons.map((season, index) => land(scene, season, index));
  const content = h(".story-board", { vars: { seats: seats.length } }, lands, rows);
  // A phone on its side has 292 px to give.
  const height = Math.min(292, 100 + 57 * seats.length);
  return [{ id: "lands", title: scene.say("board.lands"), size: [352, height], content }];
}

/** While the Witch's cards wait to be placed, they stand in for the hand.
 * @param {Scene<Game>} scene */
function hand(scene) {
  const { drawn, hand: held } = scene.private;
  const { deck, discard } = scene.public;
  const kinds = drawn.length ? drawn : held;
  const cards = [...new Set(kinds)].map((kind) => {
    const count = kinds.filter((each) => each === kind).length;
    const look = drawn.length ? "drawn" : "";
    return card(scene, `hand:${kind}`, kind, { count, look, piece: `hand${kind}${count}` });
  });
  const about = scene.say("board.deck", { deck, discards: discard.length, top: discard.slice(-5) });
  const pile = face("deck", `${scene.say("board.pile")} ${deck}`);
  return h(".story-hand", {}, scene.thing("deck", "story-card back", about, pile), cards);
}

/** @param {OneOf<Move>} move @param {Scene<Game>} scene @returns {MoveForm} */
function form(move, scene) {
  const { action, card, take, notebook, seat = scene.you } = move;
  switch (action) {
    case "pass":
      return {};
    case "draw":
      return { touch: [["deck"]], confirm: true };
    case "discard":
      return { touch: [[`hand:${card}`]], confirm: true };
    case "place":
      return { touch: [[`hand:${card}`, `room:${seat}:${notebook}`]] };
    case "swap":
      return { touch: [[`hand:${card}`, `note:${seat}:${notebook}:${take}`]] };
    case "storm":
      return { touch: [["hand:storm"]], confirm: true };
  }
  const power = { group: "power", buttonAfter: 1 };
  if (action === "witch") return { ...power, touch: [["hand:witch"]], confirm: true };
  const one = notebook ? `note:${seat}:${notebook}:${card}` : `land:${move.land}:${card}`;
  const other = move.other_notebook
    ? `note:${move.other_seat ?? seat}:${move.other_notebook}:${take}`
    : `land:${move.other_land ?? move.land}:${take}`;
  const touch = [
    [`hand:${action}`, one, other],
    [`hand:${action}`, other, one],
  ];
  return { ...power, touch };
}

/** Where the cards that an event names have come to lie. @param {OneOf<Event>} event */
function where({ seat, owner_seat = seat, other_seat = seat, card, take, ...at }) {
  const one = at.notebook ? `note:${owner_seat}:${at.notebook}` : `land:${at.land}`;
  const other = at.other_notebook
    ? `note:${other_seat}:${at.other_notebook}`
    : `land:${at.other_land ?? at.land}`;
  return ["placed", "swapped"].includes(at.event)
    ? [`${one}:${card}`]
    : [`${one}:${take}`, `${other}:${card}`];
}

/** @type {Board<Game>} */
export default {
  sheets: ["art/cards.svg", "art/lands.svg", "art/table.svg"],
  icons,
  zones,
  hand,
  move: form,
  where,
  round: (scene) => scene.say("board.round", scene.public),
  player: (scene, seat) => ({
    score: scene.public.players[seat].collected,
    counts: stat(icon("cards"), scene.public.players[seat].hand, scene.say("board.hand")),
    details: h("p", {}, scene.say("board.player", scene.public.players[seat])),
  }),
};
