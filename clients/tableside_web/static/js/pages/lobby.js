// The front page: your tables, the games, and other people's tables as they come and go.

import { CODE_LENGTH, normalCode, tidyName } from "../connection/typed.js";
import { language, listed, seatNames, t } from "../translations/words.js";
import { ask, attempt, form, textBox } from "../ui/dialogs.js";
import { build, button, h, render } from "../ui/dom.js";
import { save } from "../ui/saved.js";
import { openMenu, settings, topBar } from "../ui/settings.js";
import { gameBox } from "./shelf.js";

const MOST_LISTED = 50;
// Above the games there is room for only a few tables.
const MOST_OWN = 3;
const MOST_TO_JOIN = 2;

/** @param {Connection} connection @returns {Promise<Page>} */
export async function lobbyPage(connection) {
  /** @type {Data[]} */
  const games = (await connection.request("games", { lang: language() })).games;
  // The easiest to pick up come first.
  games.sort((one, other) => (one.weight ?? 4) - (other.weight ?? 4));
  const [above, below] = [build(h("section.tables")), build(h("section.tables"))];

  /** @param {Data} table @param {string} verb @param {string} mode */
  const row = (table, verb, mode = "") => {
    const { title = table.game, cover } = games.find((game) => game.id === table.game) ?? {};
    const marks = [table.lesson && t("Lesson"), table.locked && t("needs a password")];
    const about = h(
      "span",
      {},
      h("b", {}, title),
      h("small", {}, [...marks, listed(seatNames(table.seats))].filter(Boolean).join(" · ")),
    );
    const link = { href: `#${table.code}${mode}`, "data-key": table.code };
    const picture = cover && h("img", { src: cover, alt: "" });
    return h("a.listing", link, picture, about, h("span.button.main", {}, verb));
  };

  /** @type {Data[][]} */
  let [mine, all] = [[], []];
  /** @type {Data[] | null} The pushes that come while the lists are being fetched. */
  let meanwhile = null;

  const draw = () => {
    const others = all.filter((table) => !mine.some((own) => own.code === table.code));
    const hasRoom = (/** @type {Data} */ table) => table.seats.includes(null);
    const room = Math.max(0, Math.min(MOST_TO_JOIN, MOST_OWN - mine.length));
    const inviting = others.filter(hasRoom).slice(0, room);
    const rest = others.filter((table) => !inviting.includes(table));
    const own = mine.map((table) => row(table, t("Go back")));
    const more = h("summary", {}, t("{count} more", { count: own.length - MOST_OWN }));
    render(
      above,
      own.length > 0 && h("h2", {}, t("Your tables")),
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
    [mine, all] = [updated(mine), isNew ? [table, ...all].slice(0, MOST_LISTED) : updated(all)];
    draw();
  };
  const refill = async () => {
    meanwhile = [];
    await connection.request("lobby", { follow: true });
    [mine, all] = await Promise.all(
      [true, false].map(async (mine) => (await connection.request("tables", { mine })).tables),
    );
    const pushes = meanwhile ?? [];
    meanwhile = null;
    pushes.forEach(hear);
    draw();
  };
  await refill();

  const code = textBox(t("A table's code"), { required: true, placeholder: t("A table's code") });
  const go = () => attempt(() => useCode(connection, code.value));
  const rename = async () => {
    const name = tidyName(await ask(t("Your name")));
    if (!name) return;
    save({ name });
    location.reload();
  };
  document.title = "Tableside";
  return {
    element: build(
      h(
        ".page",
        {},
        topBar(
          "Tableside",
          button(
            t("Menu"),
            () => openMenu([...settings(), [t("Change your name"), rename]]),
            "quiet",
          ),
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
    },
    close: () => attempt(() => connection.request("lobby", { follow: false })),
  };
}

/** A table's code, or the longer one that moves a seat here.
 * @param {Connection} connection @param {string} typed */
async function useCode(connection, typed) {
  const code = normalCode(typed);
  const movesASeat = code.length === 3 * CODE_LENGTH;
  location.hash = movesASeat ? (await connection.request("claim", { code })).table : code;
}
