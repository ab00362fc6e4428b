// Making a table, against bots or for friends. All that has a sensible default is folded away.

import { entropy } from "../connection/connection.js";
import { Texts } from "../connection/texts.js";
import { language, t } from "../translations/words.js";
import { dialog, form, textBox } from "../ui/dialogs.js";
import { build, h, upTo } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";

/** @returns {[string, number][]} Seconds for each decision. */
export const clocks = () => [
  [t("No clock"), 0],
  [t("30 seconds"), 30],
  [t("1 minute"), 60],
  [t("3 minutes"), 180],
  [t("A day"), 86400],
];

/** Go to the table that the connection is now at, with a say in its shuffle.
 * @param {Connection} connection @param {string} table @param {boolean} andStart */
export async function settleAt(connection, table, andStart = false) {
  await connection.request("join", { table, entropy: entropy() });
  if (andStart) await connection.request("start");
  location.hash = table;
}

/** @template T @param {string} label @param {[string, T][]} choices @param {T} usual */
function dropDown(label, choices, usual) {
  const options = choices.map(([text, value]) => h("option", { selected: value === usual }, text));
  const select = /** @type {HTMLSelectElement} */ (build(h("select", {}, options)));
  let wasChosen = false;
  select.addEventListener("change", () => {
    wasChosen = true;
  });
  return {
    select,
    field: h("label", {}, label, select),
    value: () => choices[select.selectedIndex][1],
    /** @param {T} wanted It never overrules the person. */
    suggest(wanted) {
      if (!wasChosen) select.selectedIndex = choices.findIndex(([, value]) => value === wanted);
    },
  };
}

/** @param {number} from @param {number} to @returns {[string, number][]} */
const counts = (from, to) =>
  upTo(to + 1)
    .slice(from)
    .map((count) => [String(count), count]);

/** @param {Data} game @param {string} usual */
function levelField(game, usual) {
  /** @type {[string, string][]} */
  const all = [
    // Where bots are team-mates, it is the game that becomes easy.
    [Object.keys(game.easy_options).length ? t("Normal, in an easy game") : t("Easy"), "easy"],
    [t("Normal"), "normal"],
    [t("Hard"), "hard"],
    [t("Random"), "random"],
  ];
  const offered = all.filter(([, name]) => game.bots.includes(name));
  return dropDown(t("How strong the bots are"), offered, usual);
}

/** @param {Data} game @param {Texts} texts */
const optionFields = (game, texts) =>
  Object.entries(game.options).map(([name, option]) => {
    const choices = option.choices.map((/** @type {unknown} */ it) => [texts.term(it), it]);
    const label = texts.say(`option.${name}`, {}, name);
    return { name, usual: option.default, ...dropDown(label, choices, option.default) };
  });

/** @param {Connection} connection @param {Data} game @param {boolean} withBots Alone, at once. */
export async function newTable(connection, game, withBots) {
  const described = await connection.request("describe", { game: game.id, lang: language() });
  const texts = new Texts(described.texts);
  const seats = dropDown(t("Players, bots included"), counts(game.min_seats, game.max_seats), 2);
  const bots = dropDown(t("Bots"), counts(0, game.max_seats - 1), 0);
  const level = levelField(game, withBots ? (saved.botLevel ?? "easy") : "normal");
  const options = optionFields(game, texts);
  const clock = dropDown(t("Time for each decision"), clocks(), 0);
  const hints = dropDown(
    t("Hints from a bot"),
    [
      [t("Allowed"), true],
      [t("Not allowed"), false],
    ],
    true,
  );
  const shown = dropDown(
    t("Who can find it?"),
    [
      [t("Anyone in the lobby"), true],
      [t("Only those with its link"), false],
    ],
    !withBots,
  );
  const password = textBox(t("Password, if you want one"), { type: "password" });

  const botCount = () => (withBots ? seats.value() - 1 : bots.value());
  const matchTheLevel = () => {
    const easy = level.value() === "easy" && botCount() > 0 ? game.easy_options : {};
    for (const option of options) option.suggest(easy[option.name] ?? option.usual);
  };
  for (const { select } of [level, bots]) select.addEventListener("change", matchTheLevel);
  matchTheLevel();

  const [first, ...folded] = withBots
    ? [level, seats, ...options, clock]
    : [seats, bots, level, ...options, clock, hints, shown];
  const more = [
    folded.map(({ field }) => field),
    !withBots && h("label", {}, t("Password, if you want one"), password),
  ];
  const confirmed = await dialog(game.title, (finish) => [
    h("p", {}, texts.say("help.goal")),
    texts.say("game.advice") && h("p.advice", {}, texts.say("game.advice")),
    form(
      () => finish(true),
      withBots ? t("Start the game") : t("Create the table"),
      h(
        ".fields",
        {},
        first.field,
        h("details", {}, h("summary", {}, t("Options")), h(".fields", {}, more)),
      ),
    ),
  ]);
  if (!confirmed) return;
  if (withBots) save({ botLevel: level.value() });
  const { table } = await connection.request("create", {
    game: game.id,
    seats: Math.max(seats.value(), botCount() + 1),
    options: Object.fromEntries(options.map((option) => [option.name, option.value()])),
    clock: clock.value() || null,
    hints: hints.value(),
    listed: shown.value(),
    password: password.value || null,
  });
  for (const _ of upTo(botCount())) await connection.request("add_bot", { level: level.value() });
  await settleAt(connection, table, withBots);
}
