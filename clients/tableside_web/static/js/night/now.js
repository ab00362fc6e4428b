// The top of a guest's page: what they should do now.

import { startLesson } from "../learning/lesson.js";
import { settleAt } from "../pages/new-table.js";
import { facts } from "../pages/shelf.js";
import { t } from "../translations/words.js";
import { attempt } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { offer } from "./asking.js";
import { companyAt, progressOf, seatOf, titleOf, whereaboutsIn } from "./facts.js";
import { setStatus } from "./people.js";
import { cover, doing } from "./widgets.js";

/** @param {Night} night @param {Data} view */
export function whatNow(night, view) {
  const { me, you } = night;
  const table = whereaboutsIn(view).get(you ?? "");
  /** @param {string} label @param {string} status */
  const becomes = (label, status, look = "") =>
    doing(label, () => setStatus(night, { ...me, id: you }, status), look);
  if (me.status === "gone")
    return card("gone", t("You have left"), [
      h("p", {}, t("Thanks for coming. Your results stay in the standings.")),
      becomes(t("I'm back"), "here", "main big"),
    ]);
  if (table) return ownTable(night, table);
  // An organiser's tools say whether they play.
  if (me.status === "resting" && me.organiser) return null;
  if (me.status === "resting")
    return card("resting", t("You are resting"), [
      h("p", {}, t("You won't be called to a table until you say so.")),
      becomes(t("I'm ready to play"), "here", "main big"),
      becomes(t("I'm leaving"), "gone", "quiet"),
    ]);
  return card("free", t("You are free. What would you like to play?"), [
    h("p", {}, t("Touch any that you like. This page will call you when your table is ready.")),
    wishes(night),
    h(
      ".row",
      {},
      night.games.some(({ lesson }) => lesson) &&
        doing(t("Learn a game while you wait"), () => learn(night), "main"),
      !me.organiser && [
        becomes(t("Take a rest"), "resting", "quiet"),
        becomes(t("I'm leaving"), "gone", "quiet"),
      ],
    ),
  ]);
}

/** @param {string} look @param {string} title @param {Child[]} content */
const card = (look, title, content) =>
  h("section.night-now", { class: look, "data-key": look }, h("h2", {}, title), content);

/** @param {Night} night @param {Data} table */
function ownTable(night, table) {
  const game = night.game(table.game);
  const isCalled = table.invited.includes(seatOf(table, night.you));
  return h(
    "section.night-now.seated",
    { class: isCalled ? "called" : "" },
    cover(game),
    h(
      ".stack",
      {},
      h("h2", {}, titleOf(table)),
      h("p", {}, h("b", {}, game.title), ` · ${progressOf(table)}`),
      h("p", {}, companyAt(table, night.you)),
      doing(t("Go to your table"), () => settleAt(night.connection, table.code), "main big"),
    ),
  );
}

/** @type {Promise<unknown>} */
let wishing = Promise.resolve();

/** @param {Night} night */
function wishes(night) {
  /** @param {string} id */
  const toggle = (id) => {
    /** @type {string[]} */
    const now = night.me.wishes;
    const wishes = now.includes(id) ? now.filter((each) => each !== id) : [...now, id];
    return night.request("set_guest", { wishes });
  };
  const covers = night.games.map((game) => {
    // Each sends the whole list, so a quick second touch must wait for the first.
    const onclick = () => {
      wishing = wishing.then(() => attempt(() => toggle(game.id)));
    };
    const pressed = String(night.me.wishes.includes(game.id));
    return h(
      "button.wish",
      { type: "button", "aria-pressed": pressed, title: game.blurb, onclick },
      cover(game),
      h("b", {}, game.title),
      h("small", {}, facts(game)),
    );
  });
  return h(".wishes", {}, covers);
}

/** @param {Night} night */
const learn = ({ games, connection }) =>
  offer(
    t("Learn to play"),
    games.map((game) => [game.lesson, game.title, () => startLesson(connection, game.id)]),
  );
