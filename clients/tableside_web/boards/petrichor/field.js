// A tile of the field: a crop on its patch of land, and the cloud over it.

import { art, h, icon } from "../../kit.js";
import { chips, present, told } from "./counts.js";
import { picture, scenery } from "./pictures.js";

/** @import { Game, Public } from "types/petrichor" */

/** How many players' chips lie side by side in a cloud, or beside a crop. */
const ROOM = 2;

/** @param {Scene<Game>} scene @param {string} tile @param {Public.CloudView} cloud */
const cloudOver = (scene, tile, { thunder, drops }) =>
  h(
    "span.cloud",
    { class: present(drops) > ROOM ? "crowded" : "", "data-piece": `cloud${tile}` },
    scenery(thunder ? "sky-thundercloud" : "sky-cloud"),
    thunder && picture("thunder"),
    chips(scene, drops, `sky${tile}`, ROOM),
  );

/** @param {Scene<Game>} scene @param {string} tile @param {Public.TileView} state */
export function tileOf(scene, tile, { crop, cloud, drops, growth }) {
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
  const water = drops.reduce((sum, n) => sum + n);
  const stage =
    growth === "none" ? [picture("needs"), `${water}/${needs}`] : scene.say(`board.${growth}`);
  const badges = [token && "wheat_token", ripens_in && growth !== "ripe" && `ripens_${ripens_in}`];
  // Upright chips, on the ground or hanging from the cloud, take the name's place.
  const isNamed = present(drops) <= (cloud && present(cloud.drops) > ROOM ? 0 : ROOM);
  const vars = { x: tile.charCodeAt(0) - 64, y: tile.slice(1) };
  return scene.thing(
    `tile:${tile}`,
    `crop ${growth} ${cloud?.thunder ? "stormy" : ""}`,
    { about: about.filter(Boolean).join(" "), vars, entry: crop },
    h("span.sky", {}, h("span.place-name", {}, tile), cloud && cloudOver(scene, tile, cloud)),
    h(
      "span.soil",
      {},
      scenery(`land-${growth}`),
      art(`${crop}_${growth}`, `crop_${growth}`),
      h(
        "span.badges",
        {},
        badges.map((name) => name && picture(name)),
      ),
      isNamed && h("b", {}, scene.term(crop)),
      h("span.puddle", {}, chips(scene, drops, tile, ROOM)),
    ),
    h(
      "span.sign",
      {},
      h("span", {}, icon("star"), growth === "sprout" ? early : pays),
      h("span", {}, stage),
    ),
  );
}
