// What the players hold and know.

import { art, h, icon, stat } from "../../kit.js";
import { cardText, tally } from "./cryptids.js";
import { evidenceFace, picture, portrait } from "./pictures.js";
import { miniature, tileFace } from "./reserve.js";

/** @import { Game, Public } from "types/cryptic-nature" */

/** @param {Scene<Game>} scene @param {string} id @param {Public["market"][number]} kind
 * @param {Child[]} more */
export function token(scene, id, kind, ...more) {
  const about = scene.say("board.token", { kind, ...scene.pack.evidence[kind] });
  return scene.thing(id, "token", about, evidenceFace(kind), more);
}

/** @param {Scene<Game>} scene */
export function hand(scene) {
  const { evidence, tiles } = scene.public.players[scene.you];
  return [
    evidence.map((kind, index) => token(scene, `token:${kind}#${index}`, kind)),
    tiles.map((tile, index) => {
      const id = `tile:${tile.terrain}:${tile.design}#${index}`;
      return scene.thing(id, "token tile", scene.say("board.tile", tile), tileFace(scene, tile));
    }),
  ];
}

/** With two players, every skill costs 1 more. @param {Scene<Game>} scene @param {string} skill */
const costOf = (scene, skill) => scene.pack.skills[skill] + Number(scene.names.length === 2);

/** @param {Scene<Game>} scene
 * @param {Pick<Public.PlayerView, "skills" | "spent_skills">} player @param {string} skill */
function skillState(scene, player, skill) {
  const state = player.spent_skills.some((it) => it === skill)
    ? "spent"
    : player.skills.some((it) => it === skill)
      ? "ready"
      : "unlearned";
  const fields = { skill, does: `${skill}_does`, cost: costOf(scene, skill) };
  return { state, about: scene.say(`board.${state}_skill`, fields) };
}

/** Every skill in the game, as it stands for the viewer. @param {Scene<Game>} scene */
export function skills(scene) {
  const own = scene.public.players[scene.you] ?? { skills: ["fly"], spent_skills: [] };
  const tiles = ["fly", ...Object.keys(scene.pack.skills)].map((skill) => {
    const { state, about } = skillState(scene, own, skill);
    const price = state === "unlearned" && h("span", {}, picture("xp"), costOf(scene, skill));
    const face = h("span.emblem", {}, art(`${skill}_skill`, skill, "skill"), price);
    return scene.thing(`skill:${skill}`, `skill ${state}`, about, face, scene.term(skill));
  });
  return h(".skills", {}, tiles);
}

/** @param {Scene<Game>} scene @param {number} seat @returns {string[]} */
function inFull(scene, seat) {
  const own = scene.public.players[seat];
  const secret = own.contracts ?? (seat === scene.you ? scene.private.contracts : []);
  const contracts = secret.map((it) => tally(scene, scene.pack.contracts[it]));
  const tiles = own.tiles.map((tile) => scene.say("board.tile", tile));
  const evidence = own.evidence.length ? own.evidence : "nothing";
  return [
    scene.say("board.purse", { ...own, evidence, slots: scene.pack.slots }),
    ...(tiles.length ? [scene.say("board.tiles", { tiles: tiles.join(" / ") })] : []),
    ...(secret.length ? [scene.say("board.secret", { contracts: contracts.join(" / ") })] : []),
    ...own.skills.map((skill) => skillState(scene, own, skill).about),
    ...Object.entries(own.cryptids).map(
      ([name, fate]) => `${scene.say(`board.${fate}`)} ${cardText(scene, name)}`,
    ),
  ];
}

/** @param {Scene<Game>} scene @param {Public.PlayerView} own @param {number} seat */
function holdingsOf(scene, own, seat) {
  const found = Object.entries(own.cryptids).map(([name, fate]) => {
    const { type, home, level } = scene.pack.cryptids[name];
    const shape = miniature(scene, home.shape, home.terrain);
    const more = fate === "held" && h("span.wants", {}, picture(type), shape);
    return h("span.found", { class: `level-${level} ${fate}` }, portrait(name), more);
  });
  return scene.thing(
    `player:${seat}`,
    "holdings",
    { about: [`${scene.names[seat]}:`, ...inFull(scene, seat)].join("\n"), entry: "researcher" },
    scene.tag(seat),
    own.evidence.map((kind) => h("span.need", {}, evidenceFace(kind))),
    own.tiles.map((it) => miniature(scene, scene.pack.terrain.shape, it.terrain)),
    h("span.finds", {}, found),
  );
}

/** @param {Scene<Game>} scene */
export function holdings(scene) {
  const rows = scene.public.players.map((own, seat) =>
    scene.reuse(`holdings${seat}`, own, () => holdingsOf(scene, own, seat)),
  );
  return h(".all-holdings", { vars: { columns: rows.length > 2 ? 2 : 1 } }, rows);
}

/** @param {Scene<Game>} scene @param {number} seat @returns {PlayerSummary} */
export function player(scene, seat) {
  const own = scene.public.players[seat];
  return {
    score: own.points,
    counts: [
      stat(picture("coin"), own.coins, scene.term("coins")),
      stat(picture("xp"), own.xp, scene.term("xp")),
    ],
    details: scene.reuse(`details${seat}`, own, () => [
      h("p", {}, icon("star"), scene.say("board.score")),
      inFull(scene, seat).map((line) => h("p", {}, line)),
    ]),
  };
}
