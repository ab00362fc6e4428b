// Making a table, against bots or for friends. All that has a sensible default is folded away.

import { entropy } from "../../sdk/entropy.js";
import { Texts } from "../connection/texts.js";
import { aboutProgram, programLabel, programsFor } from "../programs/programs.js";
import { language, t } from "../translations/words.js";
import { dialog, form, textBox } from "../ui/dialogs.js";
import { build, h, render, upTo } from "../ui/dom.js";
import { save, saved } from "../ui/saved.js";
import { clocks, DAY, slowClocks } from "./clocks.js";

/** Go to the table that the connection is now at, with a say in its shuffle.
 * @param {Connection} connection @param {string} table
 * @param {() => unknown} prepare What to do there first, which may start the game. */
export async function settleAt(connection, table, prepare = () => {}) {
  await connection.request("join", { table, entropy: entropy() });
  try {
    await prepare();
  } finally {
    // If a program has gone since it was chosen, the waiting room offers the others.
    location.hash = table;
  }
}

/** The choice between a game for now and one for days. @param {(slow: boolean) => void} onChange */
function paceField(onChange) {
  /** @param {boolean} slow @param {string} label @param {string} about */
  const choice = (slow, label, about) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "pace", checked: !slow, onchange: () => onChange(slow) }),
      h("span", {}, h("b", {}, label), h("small", {}, about)),
    );
  return h(
    ".pace",
    { role: "radiogroup", "aria-label": t("When will you play?") },
    choice(false, t("Now"), t("All together")),
    choice(true, t("Over days"), t("Each in their own time")),
  );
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
    field: h("label", { "data-key": label }, label, select),
    value: () => choices[select.selectedIndex][1],
    /** @param {T} wanted It never overrules the person. */
    suggest(wanted) {
      if (!wasChosen) select.selectedIndex = choices.findIndex(([, value]) => value === wanted);
    },
  };
}

/** Something that is allowed unless the host says otherwise. @param {string} label */
const permission = (label) =>
  dropDown(
    label,
    [
      [t("Allowed"), true],
      [t("Not allowed"), false],
    ],
    true,
  );

/** @param {number} from @param {number} to @returns {[string, number][]} */
const counts = (from, to) =>
  upTo(to + 1)
    .slice(from)
    .map((count) => [String(count), count]);

/** @param {Data} game @param {Data[]} programs @param {string} usual */
function levelField(game, programs, usual) {
  /** @type {[string, string][]} */
  const all = [
    // Where bots are team-mates, it is the game that becomes easy.
    [Object.keys(game.easy_options).length ? t("Normal, in an easy game") : t("Easy"), "easy"],
    [t("Normal"), "normal"],
    [t("Hard"), "hard"],
    [t("Random"), "random"],
  ];
  const offered = all.filter(([, name]) => game.bots.includes(name));
  for (const program of programs) offered.push([programLabel(program), program.name]);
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
  const [described, programs] = await Promise.all([
    connection.request("describe", { game: game.id, lang: language() }),
    programsFor(connection, game.id),
  ]);
  const texts = new Texts(described.texts);
  const seats = dropDown(t("Players, bots included"), counts(game.min_seats, game.max_seats), 2);
  const bots = dropDown(t("Bots"), counts(0, game.max_seats - 1), 0);
  const level = levelField(game, programs, withBots ? (saved.botLevel ?? "easy") : "normal");
  const options = optionFields(game, texts);
  const clock = dropDown(t("Time for each decision"), clocks(), 0);
  const deadline = dropDown(t("Deadline for each move"), slowClocks(), 2 * DAY);
  const autoStart = dropDown(
    t("When does it start?"),
    [
      [t("As soon as it is full"), true],
      [t("When I say so"), false],
    ],
    true,
  );
  const hints = permission(t("Hints from a bot"));
  const takeBacks = connection.has("take_backs")
    ? permission(t("Take-backs, if everyone agrees"))
    : null;
  const spectators = connection.has("moderation") ? permission(t("Spectators")) : null;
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

  let slow = false;
  const pace = paceField((isSlow) => {
    slow = isSlow;
    drawFields();
  });
  const fields = build(h(".fields"));
  const drawFields = () => {
    const first = withBots ? [level] : slow ? [seats, deadline] : [seats];
    const folded = withBots
      ? [seats, ...options, clock, takeBacks]
      : [bots, level, ...options, slow ? autoStart : clock, hints, takeBacks, spectators, shown];
    const program = programs.find(({ name }) => name === level.value());
    const about = program && aboutProgram(program.note);
    const more = [
      folded.map((each) => [each?.field, each === level && about]),
      !withBots && h("label", {}, t("Password, if you want one"), password),
    ];
    render(
      fields,
      !withBots && pace,
      h(
        ".pair",
        {},
        first.map(({ field }) => field),
      ),
      withBots && about,
      h("details", { "data-key": "more" }, h("summary", {}, t("Options")), h(".fields", {}, more)),
    );
  };
  drawFields();
  level.select.addEventListener("change", drawFields);
  const confirmed = await dialog(
    game.title,
    (finish) => [
      h("p.goal", {}, texts.say("help.goal")),
      texts.say("game.advice") && h("p.advice", {}, texts.say("game.advice")),
      form(() => finish(true), withBots ? t("Start the game") : t("Create the table"), fields),
    ],
    "new-table",
  );
  if (!confirmed) return;
  if (withBots) save({ botLevel: level.value() });
  const { table } = await connection.request("create", {
    game: game.id,
    seats: Math.max(seats.value(), botCount() + 1),
    options: Object.fromEntries(options.map((option) => [option.name, option.value()])),
    clock: (slow ? deadline : clock).value() || null,
    slow,
    auto_start: slow && autoStart.value(),
    hints: hints.value(),
    take_backs: takeBacks?.value(),
    spectators: spectators?.value(),
    listed: shown.value(),
    password: password.value || null,
  });
  await settleAt(connection, table, async () => {
    for (const _ of upTo(botCount())) await connection.request("add_bot", { level: level.value() });
    if (withBots) await connection.request("start");
  });
}
