// A night's unfinished tables, and what a guest or an organiser can do about each.

import { settleAt } from "../pages/new-table.js";
import { listed, t } from "../translations/words.js";
import { confirmFirst, pick } from "../ui/dialogs.js";
import { h, upTo } from "../ui/dom.js";
import { offer, pickGuest } from "./asking.js";
import * as facts from "./facts.js";
import { hasRoom } from "./people.js";
import { cover, doing, linkButton, seatList, section } from "./widgets.js";

const { seatOf, titleOf } = facts;

/** @param {Night} night @param {Data} view @param {import("./widgets.js").Folds} folds */
export function tables(night, view, folds) {
  const { me, you } = night;
  const canSit = facts.isPresent(me) && !facts.whereaboutsIn(view).has(you ?? "");
  // Those that have not started are the ones that need something.
  const all = facts
    .liveTables(view)
    .sort((one, other) => +(other.status === "open") - +(one.status === "open"));
  const [shown, more] = folds.cut("tables", all, me.organiser ? 12 : 6);
  return section(
    "tables",
    t("Tables"),
    canSit && doing(t("Make a table of your own"), () => makeTable(night), "quiet"),
    all.length === 0 &&
      h(
        "p.night-faint",
        {},
        me.organiser
          ? t(
              "When people are here, “Propose tables” splits them up by their wishes. Nobody is called until you agree.",
            )
          : t("Nobody is playing just now."),
      ),
    h(
      ".night-cards",
      {},
      shown.map((table) => tableCard(night, table, actions(night, table, canSit))),
    ),
    more,
  );
}

/** @param {Night} night @param {Data} table @param {Child} buttons */
export function tableCard(night, table, buttons) {
  const game = night.game(table.game);
  const state = table.result ? facts.outcomeOf(table) : facts.progressOf(table);
  return h(
    "article.night-card",
    { "data-key": table.code, "aria-label": titleOf(table) },
    h(
      "header",
      {},
      cover(game),
      h("div", {}, h("h3", {}, titleOf(table)), h("small", {}, `${game.title} · ${state}`)),
    ),
    seatList(table, night.you),
    h(".row", {}, buttons),
  );
}

/** @param {Night} night @param {Data} table @param {boolean} canSit */
function actions(night, table, canSit) {
  const { organiser } = night.me;
  const [isOpen, isOwn] = [table.status === "open", seatOf(table, night.you) >= 0];
  const canJoin = canSit && isOpen && table.seats.includes(null);
  const canWatch = !isOwn && !table.private;
  const join = () => settleAt(night.connection, table.code);
  const watch = linkButton(t("Watch"), `#${table.code}/watch`);
  // Our own table has its button at the top of the page, unless a bot has our seat.
  const back = canSit && isOwn && doing(t("Go back"), join);
  if (!organiser)
    return [back, canJoin && doing(t("Join"), join, "main"), canWatch && !isOpen && watch];
  const more = () =>
    offer(titleOf(table), [
      [canJoin, t("Join"), join],
      [canWatch, t("Watch"), () => location.assign(`#${table.code}/watch`)],
      [
        !table.private,
        t("Show it on the TV"),
        () => night.request("set_night", { tv: table.code }),
      ],
      [true, t("End this table"), () => endTable(night, table)],
    ]);
  return [
    back,
    isOpen && !isEmpty(table) && doing(t("Start"), () => startTables(night, [table]), "main"),
    hasRoom(table) && doing(t("Seat someone"), () => seatSomeone(night, table)),
    doing(t("More"), more),
  ];
}

/** Nobody can start a table until a person sits at it. @param {Data} table */
export const isEmpty = ({ seats }) => !seats.some((/** @type {Data | null} */ it) => it?.guest);

/** @param {Night} night @param {Data[]} all */
export async function startTables(night, all) {
  const names = listed(all.flatMap(facts.unanswered));
  const doubts = [
    names && t("No answer yet from {names}. Their seats will wait for them.", { names }),
    all.some(({ seats }) => seats.includes(null)) && t("Bots will take the free seats."),
  ].filter(Boolean);
  const title = all.length === 1 ? titleOf(all[0]) : t("Start every table");
  if (doubts.length && !(await confirmFirst(title, doubts.join(" "), t("Start anyway")))) return;
  for (const { code } of all)
    if (night.view?.tables[code]?.status === "open")
      await night.request("run_table", { table: code, action: "start" });
}

/** @param {Night} night @param {Data} table */
async function endTable(night, table) {
  const what =
    table.status === "open"
      ? t("The table is closed, and its players are free again.")
      : t("The game stops with no winner, and doesn't count for the standings.");
  if (await confirmFirst(titleOf(table), what, t("End this table")))
    await night.request("run_table", { table: table.code, action: "end" });
}

/** @param {Night} night @param {Data} table */
async function seatSomeone(night, table) {
  const advice = table.seats.includes(null) ? "" : t("They take the place of a bot.");
  const guests = night.view ? facts.unseated(night.view) : [];
  const guest = await pickGuest(t("Seat someone"), advice, guests);
  if (guest) await night.request("seat_guest", { guest: guest.id, table: table.code });
}

/** @param {Night} night */
async function makeTable(night) {
  const game = await pick(
    t("Which game?"),
    night.games.map((each) => [each.title, each]),
  );
  if (!game) return;
  const sizes = upTo(game.max_seats + 1).slice(game.min_seats);
  const seats = await pick(
    t("Players, bots included"),
    sizes.map((count) => [count === 1 ? t("Just me") : t("{count} players", { count }), count]),
  );
  if (!seats) return;
  const { table } = await night.request("create", { game: game.id, seats, take_backs: true });
  await settleAt(night.connection, table);
}
