// A guest who comes back on another device says who they are, and an organiser agrees.

import { listed, t } from "../translations/words.js";
import { confirmFirst } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";
import { pickGuest, plain } from "./asking.js";
import { guestsOf, nameOf } from "./facts.js";
import { doing } from "./widgets.js";

const MOST_SHOWN = 4;

/** @param {Night} night @param {Data} view */
const claimable = ({ you }, view) =>
  guestsOf(view).filter(({ id, status }) => id !== you && !["screen", "banned"].includes(status));

/** @param {Night} night */
export async function claimAnother(night) {
  if (!night.view) return;
  const advice = t("Once the organiser agrees, your seat and your results come to this device.");
  const guest = await pickGuest(t("Who are you?"), advice, claimable(night, night.view));
  if (guest) await night.request("set_guest", { claims: guest.id });
}

/** Our claim while it waits, or the offer of one to a newcomer with a namesake.
 * @param {Night} night @param {Data} view @param {() => void} redraw */
export function ownClaim(night, view, redraw) {
  const { me, you } = night;
  const claim = (/** @type {string} */ claims) => night.request("set_guest", { claims });
  const claimed = view.guests[me.claims];
  if (claimed) {
    const name = nameOf(claimed);
    return notice(
      h("p", {}, t("Waiting for the organiser to agree that you are {name}.", { name })),
      doing(t("Withdraw"), () => claim("")),
    );
  }
  const key = `${view.code} ${you}`;
  // The first of a name has it as their label, and those who follow have a number after it.
  const isOurName = (/** @type {Data} */ { label }) => plain(label) === plain(saved.name);
  const isNew = !view.standings[you ?? ""]?.games && saved.noNamesake !== key && !isOurName(me);
  const namesake = isNew && claimable(night, view).find(isOurName);
  if (!namesake) return null;
  const deny = () => {
    save({ noNamesake: key });
    redraw();
  };
  const name = nameOf(namesake);
  return notice(
    h("p", {}, t("There is a {name} here already. Was that you, on another device?", { name })),
    h(
      ".row",
      {},
      button(t("No, I'm new"), deny),
      doing(t("Yes, that's me"), () => claim(namesake.id), "main"),
    ),
  );
}

/** @param {Child[]} content */
const notice = (...content) => h("section.night-notice", { role: "status" }, content);

/** @param {Night} night @param {Data} view @param {import("./widgets.js").Folds} folds */
export function claimsToJudge(night, view, folds) {
  const all = guestsOf(view).filter(
    ({ claims, status }) => view.guests[claims] && status !== "banned",
  );
  if (all.length === 0) return null;
  const approve = (/** @type {Data} */ { id, claims }) =>
    night.request("set_guest", { guest: id, same_as: claims });
  // A claim to run the night, or one of two to the same person, needs a look of its own.
  const ordinary = all.filter(
    ({ id, claims }) =>
      !view.guests[claims].organiser && !all.some((it) => it.claims === claims && it.id !== id),
  );
  const approveAll = async () => {
    const names = listed(ordinary.map(({ claims }) => nameOf(view.guests[claims])));
    const what = t("New devices get the seats and hands of {names}.", { names });
    if (!(await confirmFirst(t("Approve all"), what, t("Approve all")))) return;
    for (const guest of ordinary)
      if (night.view?.guests[guest.id]?.claims === guest.claims) await approve(guest);
  };
  const [shown, more] = folds.cut("claims", all, MOST_SHOWN);
  const rows = shown.map((guest) => {
    const other = view.guests[guest.claims];
    const names = { name: nameOf(guest), other: nameOf(other) };
    return h(
      ".row",
      { "data-key": guest.id },
      h(
        "p",
        {},
        t("{name} says that they are {other}, on a new device.", names),
        other.organiser && h("b.warning", {}, " ", t("That would make them an organiser.")),
      ),
      doing(t("Refuse"), () => night.request("set_guest", { guest: guest.id, claims: "" })),
      doing(t("Approve"), () => approve(guest), "main"),
    );
  });
  return h(
    "section.night-notice.claims",
    { role: "status" },
    h(
      ".row",
      {},
      h("p", {}, h("b", {}, t("Anyone can type any name, so be sure who it is."))),
      ordinary.length > 1 && doing(t("Approve all"), approveAll, "main"),
    ),
    rows,
    more,
  );
}
