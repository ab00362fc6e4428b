// The lobby, kept up to date as tables come and go, and the form for a new table.

import { entropy } from "../connection/connection.js";
import { Texts } from "../connection/texts.js";
import { CODE_LENGTH, normalCode, tidyName } from "../connection/typed.js";
import { icon } from "../kit/icons.js";
import { language, listed, seatNames, t } from "../translations/words.js";
import { ask, attempt, dialog, form, textBox } from "../ui/dialogs.js";
import { build, button, h, render, upTo } from "../ui/dom.js";
import { save } from "../ui/saved.js";
import { openMenu, settings, topBar } from "../ui/settings.js";

const MOST_LISTED = 50;

/** @returns {[string, number][]} Seconds for each decision. */
export const clocks = () => [
  [t("No clock"), 0],
  [t("30 seconds"), 30],
  [t("1 minute"), 60],
  [t("3 minutes"), 180],
  [t("A day"), 86400],
];

/** Go to the table that the connection is now at, with a say in its shuffle.
 * @param {Connection} connection @param {string} table */
export async function settleAt(connection, table) {
  await connection.request("join", { table, entropy: entropy() });
  location.hash = table;
}

/** @param {Connection} connection @returns {Promise<Page>} */
export async function lobbyPage(connection) {
  /** @type {Data[]} */
  const games = (await connection.request("games", { lang: language() })).games;
  const tables = build(h("section"));

  /** @param {Data} table @param {string} verb @param {string} mode */
  const row = (table, verb, mode = "") => {
    const title = games.find((game) => game.id === table.game)?.title ?? table.game;
    const about = h(
      "span",
      {},
      h("b", {}, title, table.locked && icon("lock")),
      h("small", {}, listed(seatNames(table.seats))),
    );
    const link = { href: `#${table.code}${mode}`, "data-key": table.code };
    return h("a.listing", link, icon(table.game), about, h("span.button.main", {}, verb));
  };

  /** @type {Data[][]} */
  let [mine, all] = [[], []];
  /** @type {Data[] | null} The pushes that come while the lists are being fetched. */
  let meanwhile = null;

  const draw = () => {
    const others = all.filter((table) => !mine.some((own) => own.code === table.code));
    render(
      tables,
      mine.length + others.length > 0 && h("h2", {}, t("Tables")),
      mine.map((table) => row(table, t("Go back"))),
      others.map((table) =>
        table.seats.includes(null) ? row(table, t("Join")) : row(table, t("Watch"), "/watch"),
      ),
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

  const boxes = games.map((game) =>
    h(
      "button.box",
      { class: `for-${game.id}`, onclick: () => attempt(() => create(connection, game)) },
      icon(game.id),
      h("b", {}, game.title),
      h("small", {}, t("{least}-{most} players", { least: game.min_seats, most: game.max_seats })),
    ),
  );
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
          tables,
          h("h2", {}, t("Start a game")),
          h(".boxes", {}, boxes),
          h("h2", {}, t("Have a code?")),
          form(go, t("Join"), code),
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

/** @template T @param {string} label @param {[string, T][]} choices @param {T} usual */
function dropDown(label, choices, usual) {
  const options = choices.map(([text, value]) => h("option", { selected: value === usual }, text));
  const select = /** @type {HTMLSelectElement} */ (build(h("select", {}, options)));
  return { field: h("label", {}, label, select), value: () => choices[select.selectedIndex][1] };
}

/** @param {Connection} connection @param {Data} game */
async function create(connection, game) {
  const texts = new Texts(
    (await connection.request("describe", { game: game.id, lang: language() })).texts,
  );
  /** @param {number} from @param {number} to @returns {[string, number][]} */
  const counts = (from, to) =>
    upTo(to + 1)
      .slice(from)
      .map((count) => [String(count), count]);
  const seats = dropDown(t("Players, bots included"), counts(game.min_seats, game.max_seats), 2);
  const bots = dropDown(t("Bots"), counts(0, game.max_seats - 1), 0);
  /** @type {[string, string][]} */
  const strengths = [
    [t("Random"), "random"],
    [t("Normal"), "normal"],
    [t("Hard"), "hard"],
  ];
  const offered = strengths.filter(([, name]) => game.bots.includes(name));
  const level = dropDown(t("Their strength"), offered, "normal");
  const options = Object.entries(game.options).map(([name, option]) => {
    const choices = option.choices.map((/** @type {unknown} */ value) => [
      texts.term(value),
      value,
    ]);
    return { name, ...dropDown(texts.say(`option.${name}`, {}, name), choices, option.default) };
  });
  const clock = dropDown(t("Time for each decision"), clocks(), 0);
  const shown = dropDown(
    t("Who can find it?"),
    [
      [t("Anyone in the lobby"), true],
      [t("Only those with its link"), false],
    ],
    true,
  );
  const hints = dropDown(
    t("Hints from a bot"),
    [
      [t("Allowed"), true],
      [t("Not allowed"), false],
    ],
    true,
  );
  const password = textBox(t("Password, if you want one"), { type: "password" });
  const fields = [seats, bots, level, ...options, clock, hints, shown].map((each) => each.field);
  fields.push(h("label", {}, t("Password, if you want one"), password));

  const confirmed = await dialog(game.title, (finish) => [
    h("p", {}, texts.say("help.goal")),
    form(() => finish(true), t("Create the table"), h(".fields", {}, fields)),
  ]);
  if (!confirmed) return;
  const { table } = await connection.request("create", {
    game: game.id,
    seats: Math.max(seats.value(), bots.value() + 1),
    options: Object.fromEntries(options.map((option) => [option.name, option.value()])),
    clock: clock.value() || null,
    hints: hints.value(),
    listed: shown.value(),
    password: password.value || null,
  });
  for (const _ of upTo(bots.value())) await connection.request("add_bot", { level: level.value() });
  await settleAt(connection, table);
}
