// The organiser's tools for the night as a whole.

import { MAX_NAME } from "../connection/typed.js";
import { t } from "../translations/words.js";
import { h } from "../ui/dom.js";
import { askFor, offer } from "./asking.js";
import { freeGuests, headcount, isPresent, liveTables, titleOf } from "./facts.js";
import { isEmpty, startTables } from "./tables.js";
import { doing, tvButton } from "./widgets.js";

const LONGEST_ANNOUNCEMENT = 200;

/** @param {Night} night @param {Data} view @param {import("./plan.js").Plan} plan */
export function organiserTools(night, view, plan) {
  const set = (/** @type {Data} */ fields) => night.request("set_night", fields);
  const plays = night.me.status === "here";
  const live = liveTables(view);
  const waiting = live.filter((table) => table.status === "open" && !isEmpty(table));

  const announce = () => {
    const box = { maxlength: LONGEST_ANNOUNCEMENT, value: view.announcement?.text };
    return askFor(t("Announcement"), t("Announce"), box, async (announcement) => {
      await set({ announcement });
      night.alerts.dismissNews();
    });
  };
  const chooseTv = () =>
    offer(t("What the TV shows"), [
      [true, t("The overview"), () => set({ tv: "overview" })],
      [true, t("Each table in turn"), () => set({ tv: "tour" })],
      ...live.map(
        (table) =>
          /** @type {import("./asking.js").Choice} */ ([
            !table.private,
            `${titleOf(table)} · ${night.game(table.game).title}`,
            () => set({ tv: table.code }),
          ]),
      ),
    ]);
  const rename = () => {
    const box = { maxlength: MAX_NAME, value: view.name };
    return askFor(t("The night's name"), t("Save"), box, (name) => set({ name }));
  };
  const more = () =>
    offer(t("Night settings"), [
      [true, t("Rename the night"), rename],
      [view.open, t("Close the night to newcomers"), () => set({ open: false })],
      [!view.open, t("Open the night to newcomers"), () => set({ open: true })],
    ]);
  const play = () => night.request("set_guest", { status: plays ? "resting" : "here" });

  const state = [
    view.round > 0 && t("Round {round} of the night", view),
    headcount(view),
    !view.open && t("Closed to newcomers"),
  ];
  return h(
    "section.night-tools",
    { "aria-label": t("You are the organiser") },
    h(
      "header",
      {},
      h("h2", {}, t("You are the organiser")),
      h("small", {}, state.filter(Boolean).join(" · ")),
    ),
    h(
      ".row",
      {},
      doing(t("Propose tables"), () => plan.propose(), freeGuests(view).length ? "main" : ""),
      waiting.length > 1 &&
        doing(t("Start every table"), () => startTables(night, waiting), "main"),
      doing(t("Set up a table"), () => plan.byHand()),
      doing(t("Announce"), announce),
      view.announcement && doing(t("Take the announcement down"), () => set({ announcement: "" })),
    ),
    h(
      ".row",
      {},
      tvButton(view.code),
      doing(t("TV: {what}", { what: onTv(view) }), chooseTv),
      isPresent(night.me) && doing(plays ? t("I won't play") : t("I'll play too"), play),
      doing(t("Night settings"), more),
    ),
  );
}

/** @param {Data} view */
function onTv({ tv, tables }) {
  if (tv === "tour") return t("Each table in turn");
  return tables[tv] ? t("Table {number}", tables[tv]) : t("The overview");
}
