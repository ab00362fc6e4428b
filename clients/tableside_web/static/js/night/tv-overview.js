// The whole night on one screen. Each part appears once it has something to say.

import { isolated } from "../connection/typed.js";
import { facts as factsOf } from "../pages/shelf.js";
import { t } from "../translations/words.js";
import { h } from "../ui/dom.js";
import * as facts from "./facts.js";
import { paged } from "./tv-pages.js";
import { cover, seatList, wayIn } from "./widgets.js";

const { nameOf } = facts;
const LATEST = 3;

/** @param {Night} night @param {Data} view */
export function overview(night, view) {
  const join = view.open
    ? wayIn(night.connection, view.code)
    : h("p.tv-closed", {}, t("The night is closed to newcomers."));
  const tables = onTheFloor(view);
  if (tables.length === 0)
    return h("main.tv-arrivals", {}, join, arrivals(view), shelf(night, view));
  const [ranked, results] = [facts.standingsOf(view), facts.resultsOf(view)];
  const size = tables.length <= 2 ? "two" : tables.length <= 4 ? "four" : "six";
  const free = facts.freeGuests(view);
  const nobody = h("p.tv-faint", {}, t("Nobody is waiting."));
  return h(
    "main.tv-evening",
    { class: results.length ? "with-results" : "" },
    h(
      ".tv-column",
      {},
      join,
      paged("tv-names", t("Free to play"), [names(free), !free[0] && nobody]),
    ),
    paged(
      `tv-tables ${size} ${tables.length > 6 ? "nine" : ""}`,
      t("Tables"),
      tables.map((table) => card(night, table)),
    ),
    results.length > 0 &&
      h(".tv-column", {}, ranked.length > 0 && standings(ranked), latest(night, results)),
  );
}

/** Each number's latest table. A result stays up until its round is over. @param {Data} view */
function onTheFloor(view) {
  const live = facts.liveTables(view);
  const results = facts.resultsOf(view);
  const round = Math.max(0, ...[...live, ...results].map((table) => table.round));
  const byNumber = new Map(live.map((table) => [table.number, table]));
  for (const table of results)
    if (table.round === round && !byNumber.has(table.number)) byNumber.set(table.number, table);
  return [...byNumber.values()].sort((one, other) => one.number - other.number);
}

/** @param {Data[]} guests */
const names = (guests) =>
  guests.map((guest) =>
    h("bdi.tv-name", { "data-key": guest.id, class: guest.status }, nameOf(guest)),
  );

/** @param {Data} view */
function arrivals(view) {
  const here = facts.guestsOf(view).filter(facts.isPresent);
  const isEmpty = here.every(({ organiser }) => organiser);
  const welcome = h(
    "ol.tv-steps",
    {},
    h("li", {}, t("Scan the code with your phone's camera.")),
    h("li", {}, t("Type your name, and choose what you'd like to play.")),
    h("li", {}, t("Your phone will call you to your table.")),
  );
  if (isEmpty) return paged("tv-welcome", t("Welcome!"), [welcome]);
  return paged(`tv-names ${here.length <= 24 ? "few" : ""}`, t("Who is here"), names(here));
}

/** @param {Night} night @param {Data} view */
function shelf(night, view) {
  const here = Object.values(view.guests).filter(facts.isPresent);
  const boxes = night.games.map((game) => {
    const count = here.filter(({ wishes }) => wishes.includes(game.id)).length;
    return h(
      "article.tv-box",
      {},
      cover(game),
      h("h3", {}, h("span", {}, game.title), count > 0 && h("b", {}, `♥ ${count}`)),
      h("small", {}, factsOf(game)),
    );
  });
  return paged("tv-shelf", t("Tonight's games"), boxes);
}

/** @param {Night} night @param {Data} table */
function card(night, table) {
  const game = night.game(table.game);
  const title = table.name ? isolated(table.name) : game.title;
  // A winner has a star, but a team's win or a loss for all must be said.
  const usual = table.result?.teams ? facts.outcomeOf(table) : facts.progressOf(table);
  const state = table.result?.winners.length === 0 ? t("No winner") : usual;
  return h(
    "article.tv-table",
    { "data-key": table.code, "data-status": table.status, "aria-label": facts.titleOf(table) },
    cover(game),
    h(
      "header",
      {},
      h("b.tv-number", {}, table.number),
      h("h3", {}, title),
      h("small", {}, table.name && `${game.title} · `, h("b", {}, state)),
    ),
    seatList(table),
  );
}

/** @param {Data[]} ranked */
function standings(ranked) {
  const rows = ranked.map((row) =>
    h(
      "p.tv-rank",
      { "data-key": row.id, "data-place": row.place },
      h("span", {}, row.place),
      h("bdi", {}, nameOf(row)),
      h("small", {}, row.wins > 3 ? `★${row.wins}` : "★".repeat(row.wins)),
      h("b", {}, row.rating),
    ),
  );
  const rule = t("The average share of opponents beaten, with one extra game of 50. ★ is a win.");
  return [paged("tv-standings", t("Standings"), rows), h("p.tv-rule", {}, rule)];
}

/** @param {Night} night @param {Data[]} results */
const latest = (night, results) =>
  h(
    "section.tv-latest",
    {},
    h("h2", {}, t("Latest results")),
    results
      .slice(0, LATEST)
      .map((table) =>
        h(
          "p",
          { "data-key": table.code },
          cover(night.game(table.game)),
          h("b", {}, facts.outcomeOf(table)),
          h("small", {}, `${t("Table {number}", table)} · ${night.game(table.game).title}`),
        ),
      ),
  );
