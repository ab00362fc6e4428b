// What happened at a table while its player was away.

import { applyOps } from "../../sdk/patch.js";
import { history } from "../connection/journal.js";
import { eventLine } from "../frame/log.js";
import { placesOf } from "../frame/moments.js";
import { TableScene } from "../kit/scene.js";
import { t } from "../translations/words.js";
import { button } from "../ui/dom.js";

/** @typedef {import("../pages/table.js").TablePage} TablePage */
/** @typedef {import("../frame/playback.js").Caption} Caption */

/** Each is worded and placed by the view of its own time, as it would have been then.
 * @param {TablePage} page @param {number} since @param {number} until */
async function captionsOf({ connection, described, loaded, frame }, since, until) {
  const { steps } = await history(connection, false);
  /** @type {Data} */
  const view = {};
  /** @type {Caption[]} */
  const captions = [];
  const { ids } = frame.stage;
  for (const { seq, ops, events } of steps) {
    applyOps(view, ops);
    if (seq <= since || seq > until || !view.public) continue;
    const scene = new TableScene(view, described);
    for (const event of events) {
      const places = loaded.use((board) => placesOf(event, scene, board, ids));
      captions.push({ text: eventLine(scene, event), places, isRecap: true });
    }
  }
  return captions;
}

/** Which of the log's entries are new. For a slow game, also a card, and the things that changed.
 * @param {TablePage} page @param {import("./attendance.js").News} news */
export async function recap(page, { since, until, unread }) {
  const { scene, journal, log, playback } = page;
  const said = journal.lastSaid(unread);
  /** @param {import("../connection/journal.js").Entry} entry */
  const isNew = (entry) =>
    entry.line ? said.includes(entry) : entry.seq > since && entry.seq <= until;
  // In a game that is being played now, a card would only be in the way, unless a curtain hid it.
  const wasHidden = page.sharing?.isOn && !scene.table.result;
  const isTold = (scene.table.slow || wasHidden) && scene.public && since < until;
  const captions = isTold ? await captionsOf(page, since, until) : [];
  if (!captions.length) return { isNew, card: null, changed: [] };

  const changed = [...new Set(captions.flatMap(({ places }) => places))];
  /** @param {Event} event */
  const play = (event) => {
    // Any other touch skips the captions.
    event.stopPropagation();
    playback.moments.shift();
    playback.skip();
    playback.add([...captions, { text: null, places: changed, isRecap: true }]);
    playback.onChange(playback.caption);
  };
  const card = {
    look: "recap",
    title: t("Since you last looked"),
    body: [captions.map(({ text }) => text), said.map((entry) => log.line(scene, entry))],
    extra: changed.length > 0 && !scene.table.result && button(t("Show me on the board"), play),
  };
  return { isNew, card, changed };
}
