// The programs that a host can invite from the waiting room.

import { t } from "../translations/words.js";
import { attempt } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { programIcon, programsFor } from "./programs.js";

/** @typedef {import("../pages/table.js").TablePage} TablePage */

// No push tells of a new offer, and an author starts their bot with this page open.
const ASK_MS = 5000;

/** @type {WeakMap<TablePage, Data[]>} */
const onOffer = new WeakMap();

/** @param {TablePage} page */
const canInvite = ({ isHost, scene }) => isHost && scene.table.seats.includes(null);

/** @param {TablePage} page */
async function keepAsking(page) {
  onOffer.set(page, []);
  do {
    if (canInvite(page) && !document.hidden) {
      const programs = await programsFor(page.connection, page.game.id);
      const hasChanged = JSON.stringify(programs) !== JSON.stringify(onOffer.get(page));
      onOffer.set(page, programs);
      if (hasChanged && page.element.isConnected) page.update({});
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_MS));
  } while (page.element.isConnected && page.scene.table.status === "open");
}

/** @param {TablePage} page */
export function programsToInvite(page) {
  if (!canInvite(page) || !page.connection.has("programs")) return null;
  if (!onOffer.has(page)) keepAsking(page);
  const offers = (onOffer.get(page) ?? []).map(({ name, note }) => {
    const onclick = () => attempt(() => page.connection.request("add_bot", { level: name }));
    return h(
      "button.button",
      { type: "button", "data-key": name, onclick },
      programIcon,
      h("span", {}, h("bdi", {}, name), note && h("small", { dir: "auto" }, note)),
    );
  });
  return offers.length > 0 && h(".programs", {}, h("p", {}, t("Or invite a program:")), offers);
}
