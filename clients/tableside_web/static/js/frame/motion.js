// Movement on the stage. With reduced motion, the same places are marked and nothing moves.

import { isAmong } from "../kit/chooser.js";
import { prefersStillness } from "../ui/dom.js";

/** @param {Element} region */
const piecesIn = (region) =>
  [...region.querySelectorAll("[data-piece]")].map((element) => ({
    element,
    id: element.getAttribute("data-piece"),
    box: element.getBoundingClientRect(),
  }));

/** @param {Element} region */
const zonesIn = (region) => [...region.querySelectorAll(".zone")];

/** Around a change: each piece slides from where it was, or pops up if it is new.
 * @param {Element} region @param {() => void} change */
export function movingPieces(region, change) {
  if (prefersStillness()) return change();
  const before = new Map(piecesIn(region).map(({ id, box }) => [id, box]));
  const zones = zonesIn(region);
  change();
  const timing = { duration: 450, easing: "ease-out" };
  for (const { element, id, box } of piecesIn(region)) {
    const [old, zone] = [before.get(id), element.closest(".zone")];
    if (zone && !zones.includes(zone)) continue;
    const [x, y] = old ? [old.x - box.x, old.y - box.y] : [0, 0];
    // One that is still on its way has not moved again.
    if (old && Math.hypot(x, y) > 4 && element.getAnimations().length) continue;
    if (!old) element.animate({ transform: ["scale(1.5)", "none"], opacity: [0, 1] }, timing);
    else if (Math.hypot(x, y) > 4)
      element.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, timing);
  }
}

/** Ring the things at which an event is happening, and return them.
 * @param {Element} region @param {string[]} kinds */
export function spotlight(region, kinds) {
  for (const thing of region.querySelectorAll("[data-happening]"))
    thing.removeAttribute("data-happening");
  const things = kinds.length ? [...region.querySelectorAll(".thing")] : [];
  const found = things.filter((thing) => isAmong(thing.getAttribute("data-key") ?? "", kinds));
  for (const thing of found) thing.setAttribute("data-happening", "");
  return found;
}

/** Draw the eye to what can be touched. @param {Element} region */
export function pulseLit(region) {
  if (prefersStillness()) return;
  for (const thing of [...region.querySelectorAll(".lit")].slice(0, 24))
    thing.animate({ opacity: [1, 0.45, 1] }, { duration: 350 });
}
