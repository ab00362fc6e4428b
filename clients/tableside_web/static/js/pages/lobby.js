// The front page: your tables, the games, and other people's tables as they come and go.

import { CODE_LENGTH, normalCode, secretField, tidyName } from "../connection/typed.js";
import { openDevices } from "../identity/devices.js";
import { linkThisDevice } from "../identity/linking.js";
import { openNotifications } from "../remote/notifications.js";
import { gamesAndTeams } from "../teams/teams.js";
import { listed, seatNames, t } from "../translations/words.js";
import { ask, attempt, form, textBox } from "../ui/dialogs.js";
import { build, button, h, render } from "../ui/dom.js";
import { save } from "../ui/saved.js";
import { openMenu, settings, topBar } from "../ui/settings.js";
import { finishedRow, isFreshResult, listing, nightRow, ownRow, showFinished } from "./listings.js";
import { gameBox } from "./shelf.js";

const MOST_LISTED = 50;
// Above the games there is room for only a few tables.
const MOST_OWN = 3;
const MOST_TO_JOIN = 2;
const MOST_NIGHTS = 2;

/** @param {Connection} connection @param {MyTables} mine @param {Night} night
 * @returns {Promise<Page>} */
export async function lobbyPage(connection, mine, night) {
  /** @type {Data[]} */
  const games = await gamesAndTeams(connection);
  // The easiest to pick up come first.
  games.sort((one, other) => (one.weight ?? 4) - (other.weight ?? 4));
  const [above, below] = [build(h("section.tables")), build(h("section.tables"))];

  /** @param {Data} table @param {string} verb @param {string} mode */
  const row = (table, verb, mode = "") => {
    const marks = [table.slow && t("Over days"), table.locked && t("needs a password")];
    const about = [...marks, listed(seatNames(table.seats))];
    return listing(games, table, `#${table.code}${mode}`, about, h("span.button.main", {}, verb));
  };

  /** @type {Data[][]} */
  let [all, finished, nights] = [[], [], []];
  /** @type {Data[] | null} The pushes that come while the list is being fetched. */
  let meanwhile = null;

  const draw = () => {
    const others = all.filter((table) => !mine.rows.some((own) => own.code === table.code));
    const results = finished.filter((table) => isFreshResult(table, connection.now()));
    const own = mine.rows.map((table) => ownRow(games, table, mine, connection.now()));
    own.splice(mine.waiting.length, 0, ...results.map((table) => finishedRow(games, table)));
    const hasRoom = (/** @type {Data} */ table) => table.seats.includes(null);
    const room = Math.max(0, Math.min(MOST_TO_JOIN, MOST_OWN - own.length));
    const inviting = others.filter(hasRoom).slice(0, room);
    const rest = others.filter((table) => !inviting.includes(table));
    const past = button(t("Finished games"), () => showFinished(connection, games), "quiet");
    const more = h("summary", {}, t("{count} more", { count: own.length - MOST_OWN }));
    render(
      above,
      nights.slice(0, MOST_NIGHTS).map(nightRow),
      own.length + finished.length > 0 &&
        h(".shelf-top", {}, h("h2", {}, t("Your tables")), finished.length > 0 && past),
      own.slice(0, MOST_OWN),
      own.length > MOST_OWN && h("details", {}, more, own.slice(MOST_OWN)),
      inviting.length > 0 && h("h2", {}, t("Looking for players")),
      inviting.map((table) => row(table, t("Join"))),
    );
    render(
      below,
      rest.length > 0 && h("h2", {}, t("Other tables")),
      rest.map((it) => (hasRoom(it) ? row(it, t("Join")) : row(it, t("Watch"), "/watch"))),
    );
  };
  /** @param {Data} push */
  const hear = ({ code, table }) => {
    meanwhile?.push({ code, table });
    const updated = (/** @type {Data[]} */ list) =>
      list.flatMap((each) => (each.code === code ? (table ?? []) : each));
    const isNew = table && !all.some((each) => each.code === code);
    all = isNew ? [table, ...all].slice(0, MOST_LISTED) : updated(all);
    draw();
  };
  const refill = async () => {
    meanwhile = [];
    await connection.request("lobby", { follow: true });
    all = (await connection.request("tables")).tables;
    const pushes = meanwhile ?? [];
    meanwhile = null;
    pushes.forEach(hear);
    draw();
  };
  const refillFinished = async () => {
    finished = (await connection.request("tables", { mine: true, finished: true })).tables;
    draw();
  };
  const hasNights = connection.has("nights");
  const refillNights = async () => {
    if (hasNights) nights = (await connection.request("nights")).nights;
  };
  await Promise.all([refill(), refillFinished(), refillNights(), mine.refresh()]);
  draw();
  // For the time that is left.
  const ticker = setInterval(draw, 1000);

  const code = textBox(listed([t("A table's code"), t("A night's code")]), {
    required: true,
    placeholder: t("Enter a code"),
  });
  const go = () => attempt(() => useCode(connection, code.value));
  const rename = async () => {
    const name = tidyName(await ask(t("Your name")));
    if (!name) return;
    save({ name });
    location.reload();
  };
  const menu = () => {
    /** @type {[string, () => unknown][]} */
    const entries = [[t("You and your devices"), () => openDevices(connection)]];
    if (connection.has("notify"))
      entries.push([t("Notifications"), () => openNotifications(connection)]);
    openMenu([...entries, [t("Change your name"), rename], ...settings()]);
  };
  return {
    element: build(
      h(
        ".page",
        {},
        topBar(
          "Tableside",
          hasNights && h("a.button.quiet", { href: "#night" }, t("Host a game night")),
          button(t("Menu"), menu, "quiet"),
        ),
        h(
          "main.lobby",
          {},
          above,
          h(".shelf-top", {}, h("h2", {}, t("Start a game")), form(go, t("Join"), code)),
          h(
            ".boxes",
            {},
            games.map((game) => gameBox(connection, game)),
          ),
          below,
        ),
      ),
    ),
    update(message) {
      if (message.type === "lobby") hear(message);
      if (message.type === "link" && connection.online) attempt(refill);
      if (message.type === "night" && !night.view) attempt(refillNights);
      if (message.type !== "my_tables") return;
      draw();
      if (message.hasLost) attempt(refillFinished);
    },
    close() {
      clearInterval(ticker);
      attempt(() => connection.request("lobby", { follow: false }));
    },
  };
}

/** A table's or a night's code, or a longer one that brings a seat or a player here.
 * @param {Connection} connection @param {string} typed */
async function useCode(connection, typed) {
  const code = normalCode(typed);
  if (secretField(code)) return linkThisDevice(connection, code);
  const movesASeat = code.length === 3 * CODE_LENGTH;
  location.hash = movesASeat ? (await connection.request("claim", { code })).table : code;
}
