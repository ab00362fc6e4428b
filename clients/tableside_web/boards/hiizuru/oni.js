// The four oni.

import { art, h } from "../../kit.js";
import { picture } from "./pictures.js";

/** @import { Game, Pack, Public } from "types/hiizuru" */

/** @param {Scene<Game>} scene @param {Public.OniView | null} oni @param {number} place */
export function oniCard(scene, oni, place) {
  const number = place + 1;
  if (!oni)
    return scene.thing(
      `oni:${place}`,
      "oni unmet",
      scene.say("board.unmet", { number }),
      art("oni"),
      h("b", {}, "?"),
    );
  const { beaten, total, step } = scene.public;
  const traits = scene.pack.oni[oni.name].traits
    .filter((trait) => trait.does !== "avenges" || place > 0)
    .map((it) => (it.does === "avenges" ? { ...it, amount: it.amount * place } : it));
  const isUp = place === beaten && ["fight", "over"].includes(step);
  const note = place < beaten ? "board.beaten" : oni.remembered && "board.remembered";
  const about = [
    scene.say("board.oni", { ...oni, number }),
    ...traits.map((trait) => scene.say(`explained.${trait.does}`, trait)),
    isUp && scene.say("board.so_far", { total }),
    note && scene.say(note),
  ];
  const short = (/** @type {Pack.Trait} */ it) =>
    scene.say(it.does === "avenges" ? "board.every_attack" : `effect.${it.does}`, it);
  return scene.thing(
    `oni:${oni.name}`,
    `oni ${isUp ? "up" : ""} ${place < beaten ? "beaten" : ""}`,
    { about: about.filter(Boolean).join(" "), piece: oni.name },
    h(
      "span.likeness",
      {},
      art(oni.name, "oni"),
      h("span.strength", {}, picture("strength"), oni.strength),
    ),
    h("b.name", {}, scene.term(oni.name)),
    h(
      "span.traits",
      {},
      traits.map((it) =>
        h(
          "span.trait",
          { class: it.does },
          it.does === "weak" && it.kind && picture(it.kind),
          short(it),
        ),
      ),
    ),
    isUp &&
      h(
        "span.wounds",
        { vars: { share: Math.min(1, total / oni.strength) } },
        h("b", { "data-piece": `total${total}` }, `${total} / ${oni.strength}`),
      ),
  );
}
