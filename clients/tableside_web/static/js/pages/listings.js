// A table or a game night as one row of the front page.

import { isMyTurn } from "../connection/my-tables.js";
import { isolated } from "../connection/typed.js";
import { timeLeft } from "../frame/strip.js";
import { icon } from "../kit/icons.js";
import { whoWon } from "../teams/teams.js";
import { dayOf, listed, seatNames, t } from "../translations/words.js";
import { attempt, dialog } from "../ui/dialogs.js";
import { build, button, h, render } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";

const FRESH_MS = 14 * 24 * 60 * 60 * 1000;
const MOST_REMEMBERED = 100;

/** @param {Data[]} games @param {Data} table @param {string} href @param {unknown[]} about
 * @param {Child[]} ending */
export function listing(games, table, href, about, ...ending) {
  const { title = table.game, cover } = games.find((game) => game.id === table.game) ?? {};
  const line = about.filter(Boolean).join(" · ");
  return h(
    "a.listing",
    { href, "data-key": href },
    cover && h("img", { src: cover, alt: "" }),
    h("span", {}, h("b", {}, title), h("small", { title: line }, line)),
    ending,
  );
}

/** @param {Data} table @param {string[]} names */
function stateOf({ status, seats, you, waiting, taken }, names) {
  if (taken) return t("Someone else has your seat");
  if (seats[you].bot) return t("A bot is playing for you.");
  if (status === "open") return t("The game has not started");
  if (waiting.includes(you)) return "";
  const waited = waiting.map((/** @type {number} */ seat) => names[seat]);
  return t("Waiting for {names}", { names: listed(waited) });
}

/** @param {Data[]} games @param {Data} table @param {MyTables} mine @param {number} now */
export function ownRow(games, table, mine, now) {
  const { code, you, deadline, unread, asked, lesson } = table;
  const [names, address] = [seatNames(table.seats), mine.addressOf(table)];
  const about = [
    lesson && t("Lesson"),
    address !== `#${code}` && t("as {name}", { name: names[you] }),
    deadline && t("{time} left", { time: timeLeft(deadline - now) }),
    stateOf(table, names),
    listed(
      names.filter((_, seat) => seat !== you && (isMyTurn(table) || !table.waiting.includes(seat))),
    ),
  ];
  const chat =
    unread > 0 && h("span.unread", {}, icon("log"), unread, h("span.spoken", {}, t("unread")));
  const need = isMyTurn(table) ? t("Your turn") : asked && t("Your vote");
  const verb = need ? h("span.button.waits", {}, need) : h("span.button", {}, t("Go back"));
  return listing(games, table, address, about, chat, verb);
}

/** @param {Data[]} games @param {Data} table */
export function finishedRow(games, table) {
  const { scores } = table.result;
  const names = seatNames(table.seats);
  const about = [
    whoWon(table, names),
    scores.some(Boolean) && listed(names.map((name, seat) => `${name} ${scores[seat]}`)),
    dayOf(table.changed_at),
  ];
  return listing(games, table, `#${table.code}`, about, h("span.button", {}, t("The result")));
}

/** @param {Data} night As `nights` lists it. */
export function nightRow({ code, name, organiser, changed_at }) {
  const about = [t("Game night"), organiser && t("You are the organiser"), dayOf(changed_at)];
  return h(
    "a.listing.for-night",
    { href: `#${code}`, "data-key": code },
    h("span", {}, h("b", {}, isolated(name)), h("small", {}, about.filter(Boolean).join(" · "))),
    h("span.button.main", {}, t("Go back")),
  );
}

/** A slow game may end while its player is away, so it stays on the front page until they look.
 * @param {Data} table @param {number} now */
export const isFreshResult = ({ slow, code, changed_at }, now) =>
  slow && now - changed_at < FRESH_MS && !saved.resultsSeen.includes(code);

/** @param {string} code */
export function noteResultSeen(code) {
  save({ resultsSeen: [...new Set([code, ...saved.resultsSeen])].slice(0, MOST_REMEMBERED) });
}

/** @param {Connection} connection @param {Data[]} games */
export function showFinished(connection, games) {
  const list = build(h(".stack"));
  /** @type {Data[]} */
  const tables = [];
  /** @param {string | null} after */
  const fetchMore = (after) =>
    attempt(async () => {
      render(list, tables.map(row));
      const page = await connection.request("tables", { mine: true, finished: true, after });
      tables.push(...page.tables);
      render(
        list,
        tables.map(row),
        page.next && button(t("Older games"), () => fetchMore(page.next)),
      );
    });
  const row = (/** @type {Data} */ table) =>
    h(
      ".finished",
      {},
      finishedRow(games, table),
      h("a.button", { href: `#${table.code}/replay` }, t("Replay")),
    );
  fetchMore(null);
  return dialog(t("Finished games"), () => list);
}
