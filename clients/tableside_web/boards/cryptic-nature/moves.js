// How each move is made by touch, and which comes first in the dock.

/** @import { Game, Move } from "types/cryptic-nature" */

/** What gains the most, or what the prompt demands, comes first. */
const ORDER = [
  ...["step_down", "step_up", "track", "challenge", "rehome", "fill_request", "collect"],
  ...["travel", "fly", "reset", "count_yellow", "reroll", "fail"],
  ...["arrive", "replace", "shift", "mark", "learn", "restore", "end_turn", "decline"],
];
const TRADES = ["buy", "sell", "new_market", "new_cards", "paid_step"];

/** @param {Move.Mark} move @param {Scene<Game>} scene */
function markings({ cryptid, other_cryptid }, scene) {
  /** @param {string} name */
  const isMarked = (name) =>
    scene.public.display.some((card) => card.name === name && card.markers.includes(scene.you));
  const orders = [
    [cryptid, other_cryptid],
    [other_cryptid, cryptid],
  ];
  // A marker that stays where it is need not be touched.
  const shortened = orders.flatMap(([first, second]) => (isMarked(first) ? [[second]] : []));
  return [...shortened, ...orders].map((names) => names.map((name) => `cryptid:${name}`));
}

/** @param {OneOf<Move>} move @param {Scene<Game>} scene @returns {string[][]} */
function touches(move, scene) {
  const { action, cryptid, evidence, terrain, cell } = move;
  switch (action) {
    case "mark":
      return markings(move, scene);
    case "lay":
      return [[`tile:${terrain}:${move.design}`, `cell:${cell}`]];
    case "step_down":
      return [[`die:${move.die}`], [`row:${move.row}`]];
    case "sell":
    case "fail":
      return [[`token:${evidence}`]];
    case "buy":
    case "refill":
      return evidence === "nothing" ? [] : [[`market:${evidence}`]];
    case "rehome":
    case "reset":
      return [];
  }
  const space = move.to ?? move.city ?? move.space;
  /** @type {[unknown, string][]} */
  const targets = [
    [cell, `cell:${cell}`],
    [space, `space:${space}`],
    [move.request, `request:${move.request}`],
    [cryptid, `cryptid:${cryptid}`],
    ["row" in move, `row:${move.row}`],
    [move.skill, `skill:${move.skill}`],
    [terrain, `pile:${terrain}`],
  ];
  const found = targets.find(([applies]) => applies);
  return found ? [[found[1]]] : [];
}

/** @param {OneOf<Move>} move @param {Scene<Game>} scene @returns {MoveForm} */
export function form(move, scene) {
  const { action } = move;
  const group = { track_keeping: "track", mark_one: "mark" }[String(action)] ?? action;
  const key = scene.prompt?.key;
  const asksForMarkers = key === "markers" || key === "assistant_must_mark";
  const isOptional = group === "mark" && !asksForMarkers;
  const isSchooling = ["learn", "restore"].includes(action) && key !== "restore";
  const isSecondMove = action === "travel" && move.using === "main_action";
  const side = [...TRADES, "fly", "reset"].includes(action) || isSchooling || isOptional;
  const rank = TRADES.includes(action) || isOptional ? ORDER.length : ORDER.indexOf(group);
  return {
    touch: touches(move, scene),
    group: isSecondMove ? "second_move" : group,
    rank: group === "mark" && asksForMarkers ? -1 : rank,
    side,
    // With a flight to spend, every space would be lit, and the ordinary move lost among them.
    buttonAfter: action === "fly" ? 0 : undefined,
    confirm:
      isSecondMove ||
      isSchooling ||
      ["draw_terrain", "challenge", "fail", "reset"].includes(action),
    placement: "cells" in move,
  };
}
