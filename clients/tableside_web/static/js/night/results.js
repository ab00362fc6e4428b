// A night's finished games, and the standings that they add up to.

import { t } from "../translations/words.js";
import { h } from "../ui/dom.js";
import { nameOf, resultsOf, seatOf, standingsOf } from "./facts.js";
import { tableCard } from "./tables.js";
import { doing, linkButton, section } from "./widgets.js";

/** @param {Night} night @param {Data} view @param {import("./widgets.js").Folds} folds */
export function results(night, view, folds) {
  const [shown, more] = folds.cut("results", resultsOf(view), 4);
  const cards = shown.map((table) => {
    const isOwn = seatOf(table, night.you) >= 0;
    const address = isOwn ? `#${table.code}` : `#${table.code}/watch`;
    const link = (isOwn || !table.private) && linkButton(t("The result"), address, "quiet");
    return tableCard(night, table, link);
  });
  return (
    shown.length > 0 && section("results", t("Results"), null, h(".night-cards", {}, cards), more)
  );
}

/** @param {Night} night @param {Data} view @param {import("./widgets.js").Folds} folds
 * @param {() => unknown} save */
export function standings(night, view, folds, save) {
  const all = standingsOf(view);
  const [top, more] = folds.cut("standings", all, 15);
  const shown = all.filter((row, index) => index < top.length || row.id === night.you);
  const rows = shown.map((row) =>
    h(
      "tr",
      { "data-key": row.id, class: row.id === night.you ? "own" : "" },
      h("td", {}, row.place),
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, nameOf(row)),
        row.resigned > 0 && h("small", {}, " ", t("resigned {count}", { count: row.resigned })),
      ),
      [row.games, row.wins, h("b", {}, row.rating)].map((value) => h("td", {}, value)),
    ),
  );
  const heads = ["#", t("Name"), t("Games"), t("Wins"), t("Rating")];
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  return section(
    "standings",
    t("Standings"),
    resultsOf(view).length > 0 && doing(t("Save the results"), save, "quiet"),
    all.length > 0
      ? h("table.night-standings", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows))
      : h("p.night-faint", {}, t("They begin when the first game ends.")),
    more,
    h(
      "p.night-faint",
      {},
      t(
        "A game gives you 0 to 100 points: the share of the other guests in it whom you beat, with a tie as half. Your rating is the average of your points and one extra game of 50.",
      ),
      " ",
      t(
        "A co-operative game gives 75 for a win and 25 for a loss, and resigning gives 0. A game counts if two guests or more began it, but not for someone who joined late.",
      ),
    ),
  );
}
