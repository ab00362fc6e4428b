// The requests and the contracts.

import { art, h, icon } from "../../kit.js";
import { tally } from "./cryptids.js";
import { picture } from "./pictures.js";

/** @import { Game } from "types/cryptic-nature" */

/** @param {Scene<Game>} scene @param {string} request */
function wanted(scene, request) {
  const types = scene.pack.requests[request];
  return scene.thing(
    `request:${request}`,
    "request",
    scene.say("board.request", { request, types }),
    h("b", {}, scene.term(request)),
    h("span", {}, art(request, "request"), types.map(picture)),
  );
}

/** @param {Scene<Game>} scene @param {string} contract @param {boolean} isSecret */
function paper(scene, contract, isSecret) {
  const rule = tally(scene, scene.pack.contracts[contract]);
  const about = scene.say(`board.${isSecret ? "own_contract" : "contract"}`, { contract, rule });
  return scene.thing(
    isSecret ? `secret:${contract}` : "contract",
    `contract ${isSecret ? "secret" : ""}`,
    { about, entry: contract },
    h("b", {}, art(contract, "contract"), scene.say(`board.${isSecret ? "yours" : "shared"}`)),
    h("span", {}, icon("star"), rule),
  );
}

/** @param {Scene<Game>} scene */
export function goals(scene) {
  const requests = scene.public.requests.map((it) => wanted(scene, it));
  const secrets = scene.private?.contracts.map((it) => paper(scene, it, true));
  return h(
    ".goals",
    {},
    requests.length > 0 && h(".requests", {}, requests),
    h(".contracts", {}, paper(scene, scene.public.contract, false), secrets),
  );
}
