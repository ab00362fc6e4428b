// Who is at a night, and what can be changed about each of them.

import { MAX_NAME } from "../connection/typed.js";
import { listed, t } from "../translations/words.js";
import { confirmFirst } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { askFor, offer, pickGuest } from "./asking.js";
import { claimAnother } from "./claims.js";
import * as facts from "./facts.js";
import { doing, section } from "./widgets.js";

const { guestsOf, isPresent, nameOf, whereaboutsIn } = facts;
const MOST_SHOWN = 16;

/** @param {Night} night @param {Data} view @param {import("./widgets.js").Folds} folds
 * @param {ReturnType<typeof import("./asking.js").guestFinder>} finder */
export function people(night, view, folds, finder) {
  const { organiser } = night.me;
  const places = whereaboutsIn(view);
  const everyone = guestsOf(view);
  const groupOf = (/** @type {Data} */ guest) =>
    isPresent(guest) && places.has(guest.id) ? "seated" : guest.status;
  const titles = {
    here: t("Free to play"),
    seated: t("At a table"),
    resting: t("Resting"),
    gone: t("Gone home"),
    ...(organiser && { screen: t("Screens"), banned: t("Banned") }),
  };
  const found = finder.found(everyone);
  const groups = Object.entries(titles).map(([key, title]) => {
    const members = found.filter((guest) => groupOf(guest) === key);
    const [shown, more] = folds.cut(key, members, MOST_SHOWN);
    const chips = shown.map((guest) => chip(night, guest, places.get(guest.id)));
    return (
      members.length > 0 &&
      h(
        ".night-group",
        { "data-key": key, class: `all-${key}` },
        h("h3", {}, `${title} · ${members.length}`),
        h(".night-names", {}, chips, more),
      )
    );
  });
  return section(
    "people",
    t("Who is here"),
    h("small", {}, facts.headcount(view)),
    finder.box(everyone),
    groups,
    !organiser &&
      doing(t("I was here before, on another device"), () => claimAnother(night), "quiet"),
  );
}

/** @param {Night} night @param {Data} guest @param {Data | undefined} table */
function chip(night, guest, table) {
  const { organiser } = night.me;
  const notes = [
    guest.id === night.you && t("you"),
    guest.organiser && t("organiser"),
    table && t("Table {number}", table),
    organiser && guest.muted && t("can't chat"),
    guest.shares && t("shares a device"),
  ].filter(Boolean);
  const content = [
    h("bdi", {}, nameOf(guest)),
    notes.length > 0 && h("small", {}, notes.join(" · ")),
  ];
  if (!organiser) return h("span.night-name", { "data-key": guest.id }, content);
  const title = listed(guest.wishes.map((/** @type {string} */ id) => night.game(id).title));
  const onclick = () => offer(nameOf(guest), guestChoices(night, guest));
  return h("button.night-name", { type: "button", "data-key": guest.id, title, onclick }, content);
}

/** It asks first if that would cost them their seat.
 * @param {Night} night @param {Data} guest @param {string} status */
export async function setStatus(night, guest, status) {
  const table = night.view && whereaboutsIn(night.view).get(guest.id);
  if (status === "gone" && table) {
    const title = facts.titleOf(table);
    const what =
      table.status === "open" ? t("The seat will be freed.") : t("A bot will finish the game.");
    if (!(await confirmFirst(title, what, t("Leave the night")))) return;
  }
  await night.request("set_guest", { guest: guest.id, status });
}

/** @param {Night} night @param {Data} guest @returns {import("./asking.js").Choice[]} */
export function guestChoices(night, guest) {
  const { view, me } = night;
  if (!view) return [];
  const { id, status } = guest;
  const [isOwn, isIn, name] = [id === night.you, isPresent(guest), nameOf(guest)];
  const inCharge = me.organiser && !isOwn;
  const table = whereaboutsIn(view).get(id);
  const set = (/** @type {Data} */ fields) => night.request("set_guest", { guest: id, ...fields });
  const becomes = (/** @type {string} */ next) => () => setStatus(night, guest, next);

  const naming = isOwn ? t("Change your name") : t("Rename");
  const rename = () =>
    askFor(naming, t("Save"), { maxlength: MAX_NAME, value: guest.label }, (name) => set({ name }));
  const seat = () =>
    offer(
      t("Seat at a table"),
      facts
        .liveTables(view)
        .map((it) => [
          it.code !== table?.code && hasRoom(it),
          `${facts.titleOf(it)} · ${night.game(it.game).title} · ${facts.progressOf(it)}`,
          () => night.request("seat_guest", { guest: id, table: it.code }),
        ]),
    );
  const share = async () => {
    const others = guestsOf(view).filter((other) => isPresent(other) && other.id !== id);
    const advice = t("Proposed tables will seat the two together.");
    const owner = await pickGuest(t("Whose device?"), advice, others);
    if (owner) await set({ shares: owner.id });
  };
  const ban = async () => {
    const what = t("{name} is sent away from every table, and can't come back.", { name });
    if (await confirmFirst(t("Ban from the night"), what, t("Ban from the night")))
      await set({ status: "banned" });
  };
  const canSit = me.organiser && isIn && table?.status !== "playing";
  return [
    [canSit && facts.liveTables(view).some(hasRoom), t("Seat at a table"), seat],
    [canSit && table, t("Free the seat"), () => night.request("seat_guest", { guest: id })],
    [status === "here", isOwn ? t("Take a rest") : t("Mark as resting"), becomes("resting")],
    [status === "resting", isOwn ? t("I'm ready to play") : t("Mark as ready"), becomes("here")],
    [isIn, isOwn ? t("I'm leaving") : t("Mark as gone"), becomes("gone")],
    [status === "gone", isOwn ? t("I'm back") : t("Mark as back"), becomes("here")],
    [status !== "banned", naming, rename],
    [isIn && !guest.shares, t("Play on someone else's device"), share],
    [guest.shares, t("Stop sharing a device"), () => set({ shares: "" })],
    [inCharge && isIn && !guest.muted, t("Mute in every chat"), () => set({ muted: true })],
    [me.organiser && guest.muted, t("Let them chat again"), () => set({ muted: false })],
    [inCharge && isIn && !guest.organiser, t("Make an organiser"), () => set({ organiser: true })],
    [inCharge && guest.organiser, t("No longer an organiser"), () => set({ organiser: false })],
    [inCharge && status !== "banned", t("Ban from the night"), ban],
    [inCharge && status === "banned", t("Lift the ban"), becomes("gone")],
  ];
}

/** Whether it has a free seat, or that of a bot who stands in for nobody. @param {Data} table */
export const hasRoom = ({ seats }) =>
  seats.some((/** @type {Data | null} */ seat) => !seat || (seat.bot && !seat.guest));
