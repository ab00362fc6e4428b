// A game's history: as this seat saw it, or with every hand once it is over.

import { applyOps, copyOf } from "../../sdk/patch.js";
import { history } from "../connection/journal.js";
import { Frame } from "../frame/frame.js";
import { eventLine } from "../frame/log.js";
import { movingPieces } from "../frame/motion.js";
import { drawStrip } from "../frame/strip.js";
import { outline } from "../kit/generic.js";
import { TableScene } from "../kit/scene.js";
import { explanation } from "../learning/inspecting.js";
import { t } from "../translations/words.js";
import { dialog, saveFile } from "../ui/dialogs.js";
import { build, button, h, render } from "../ui/dom.js";

/** @param {Connection} connection */
const allThatMayBeSeen = (connection) =>
  history(connection, connection.view?.table.status === "finished");

/** @param {Connection} connection @param {Data} described */
export async function exportGame(connection, { texts, pack }) {
  const table = connection.view?.table;
  const file = {
    format: "tableside-game",
    version: 1,
    texts,
    pack,
    ...(await allThatMayBeSeen(connection)),
  };
  saveFile(`${table.game}-${table.code}.json`, JSON.stringify(file), "application/json");
}

/** @param {Data} view @param {Data} described @param {Board} board @returns {Zone[]} */
function handsZone(view, described, board) {
  const scene = new TableScene(view, described);
  const hands = scene.names.flatMap((_, seat) => {
    const hand = view.privates?.[seat] ?? (seat === view.you && view.private);
    if (!hand) return [];
    const theirs = new TableScene({ ...view, you: seat, private: hand }, described);
    const shown = board.hand ? h(".hand", {}, board.hand(theirs)) : outline(theirs, "", hand);
    return h(".shown-hand", {}, scene.tag(seat), shown);
  });
  const content = h(".sheet", { tabindex: 0, role: "group", "aria-label": t("Hands") }, hands);
  /** @type {Zone} */
  const zone = {
    id: "hands",
    title: t("Hands"),
    size: [340, 80 * Math.min(3, hands.length)],
    content,
  };
  return hands.length ? [zone] : [];
}

/** @param {Connection} connection @param {Data} described
 * @param {import("../kit/loading.js").LoadedBoard} loaded */
export async function replay(connection, described, loaded) {
  /** @type {Data} */
  const running = {};
  const { steps } = await allThatMayBeSeen(connection);
  const frames = steps
    .map(({ ops, events }) => ({ view: copyOf(applyOps(running, ops)), events }))
    .filter(({ view }) => view.public);
  const range = { type: "range", min: 1, max: frames.length, value: 1, "aria-label": t("Step") };
  const slider = /** @type {HTMLInputElement} */ (build(h("input", range)));

  await dialog(
    t("Replay"),
    (finish) => {
      const frame = new Frame(() => loaded.use(draw));
      /** @param {number} by */
      const go = (by) => {
        slider.stepUp(by);
        movingPieces(frame.element, frame.redraw);
      };
      /** @param {Board} board */
      function draw(board) {
        const { view, events } = frames[slider.valueAsNumber - 1];
        const scene = new TableScene(view, described);
        scene.opening = frames[0].view.public;
        frame.explain = (thing) => explanation(scene, board, thing);
        const where = t("Step {step} of {steps}", { step: slider.value, steps: frames.length });
        const heading = h(".turn", {}, h("h2", {}, where), h("p", {}, board.round?.(scene)));
        const repeats = { "data-repeats": true };
        const story = { tabindex: 0, "aria-live": "polite", "data-key": slider.value };
        render(
          frame.bar,
          heading,
          button(t("Close"), () => finish(null), "quiet"),
        );
        drawStrip(frame, scene, board, null);
        frame.stage.draw([...board.zones(scene), ...handsZone(view, described, board)]);
        frame.cover(null, null);
        render(
          frame.dock,
          h(
            ".row",
            {},
            button(t("Back"), () => go(-1), "", repeats),
            slider,
            button(t("Next"), () => go(1), "", repeats),
          ),
          h(
            ".story",
            story,
            events.map((/** @type {Data} */ event) => eventLine(scene, event)),
          ),
        );
      }
      slider.addEventListener("input", () => go(0));
      frame.redraw();
      return frame.element;
    },
    "replay",
  );
}
