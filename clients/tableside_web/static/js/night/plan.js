// The dialog in which an organiser looks over tables, changes them, and calls their players.

import { MAX_NAME, oneLine } from "../connection/typed.js";
import { aboutProgram, programLabel } from "../programs/programs.js";
import { listed, t } from "../translations/words.js";
import { dialog, toast } from "../ui/dialogs.js";
import { build, button, h, render, upTo } from "../ui/dom.js";
import { refusalOf } from "./asking.js";
import { Draft, sizeOf } from "./draft.js";
import { freeGuests, nameOf, unseated } from "./facts.js";
import { cover } from "./widgets.js";

/** @typedef {import("./draft.js").Sketched} Sketched */

const MOST_AT_ONCE = 100;

export class Plan {
  #element = build(h(".night-plan"));
  /** @type {string | null} The guest who is about to be moved. */ #held = null;
  /** @type {Set<string>} The games that proposals leave out. */ #unwanted = new Set();
  /** @type {((done: boolean) => void) | null} While it is open. */ #finish = null;
  #terms = { take_backs: true, hints: false };
  #isProposal = false;
  #isBusy = false;
  #problem = "";

  /** @param {Night} night */
  constructor(night) {
    this.night = night;
    this.draft = new Draft(night);
  }

  async propose() {
    if (!this.night.view || freeGuests(this.night.view).length === 0)
      return toast(t("Nobody is free to play just now."));
    if (this.#unwanted.size === this.night.games.length) this.#unwanted.clear();
    await this.#fetch();
    await this.#open(t("Proposed tables"), true);
  }

  byHand() {
    this.draft = new Draft(this.night);
    this.#addTable();
    return this.#open(t("Set up a table"), false);
  }

  /** @param {string} title @param {boolean} isProposal */
  async #open(title, isProposal) {
    if (this.#finish) return;
    [this.#held, this.#problem, this.#isProposal] = [null, "", isProposal];
    const content = (/** @type {(done: boolean) => void} */ finish) => {
      this.#finish = finish;
      this.draw();
      return this.#element;
    };
    this.night.refreshGames().then(() => this.draw());
    await dialog(title, content, "for-plan");
    this.#finish = null;
    render(this.#element);
  }

  async #fetch() {
    const games = this.night.games.map(({ id }) => id).filter((id) => !this.#unwanted.has(id));
    const { tables } = await this.night.request("plan_tables", { games });
    [this.draft, this.#held] = [new Draft(this.night), null];
    render(this.#element);
    for (const table of tables) this.draft.add(table);
  }

  #addTable() {
    const [{ id, max_seats }] = this.night.games;
    this.draft.add({ game: id, seats: max_seats });
  }

  async #call() {
    const tables = this.draft.tables.map((table) => {
      const { game, guests, bots, level, options, name } = table;
      const seats = sizeOf(table);
      return { game, guests, bots, seats, level, options, name: oneLine(name), ...this.#terms };
    });
    await this.night.request("set_tables", { tables });
    this.#finish?.(true);
  }

  /** @param {() => unknown} deed A request, of which a second press must not send another. */
  async #ask(deed) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#problem = await refusalOf(deed);
    this.#isBusy = false;
    this.draw();
  }

  /** A handler that changes something, and shows it.
   * @param {(field: HTMLInputElement) => unknown} change */
  #edit(change) {
    return (/** @type {Event} */ event) => {
      change(/** @type {HTMLInputElement} */ (event.currentTarget));
      this.#problem = "";
      this.draw();
    };
  }

  draw() {
    const { draft, night } = this;
    // The patch that seats everyone comes before the reply, and would empty the tables.
    if (!this.#finish || !night.view || this.#isBusy) return;
    const available = unseated(night.view);
    const ids = new Set(available.map(({ id }) => id));
    draft.fit(ids);
    if (this.#held && !ids.has(this.#held)) this.#held = null;
    const canAdd = draft.tables.length < MOST_AT_ONCE;
    const add = this.#edit(() => this.#addTable());
    render(
      this.#element,
      h(
        ".plan-parts",
        {},
        h(
          ".night-cards",
          {},
          draft.tables.map((table) => this.#card(table)),
          canAdd && button(t("Add a table"), add),
        ),
        h(".stack", {}, this.#bench(available), this.#settings()),
      ),
      this.#footer(),
    );
    // Once a person has used a list, its `selected` attributes no longer decide what it shows.
    for (const select of this.#element.querySelectorAll("select"))
      select.value = select.dataset.value ?? "";
  }

  /** @param {Sketched} table */
  #card(table) {
    const { draft, night } = this;
    const game = night.game(table.game);
    const room = Math.max(0, game.max_seats - table.guests.length);
    const counts = (/** @type {number} */ most) => upTo(most + 1).map((count) => [count, count]);
    /** @type {Data} */
    const levels = { easy: t("Easy"), normal: t("Normal"), hard: t("Hard"), random: t("Random") };
    /** @type {Data[]} */
    const programs = game.programs ?? [];
    const program = table.bots > 0 && programs.find(({ name }) => name === table.level);
    const title = t("The table's name, if you want one");
    const oninput = (/** @type {Event} */ { target }) => {
      table.name = /** @type {HTMLInputElement} */ (target).value;
    };
    const drop = this.#edit(() => draft.tables.splice(draft.tables.indexOf(table), 1));
    return h(
      "article.night-card",
      { "data-key": table.key },
      h(
        "header",
        {},
        cover(game),
        this.#list(
          t("Game"),
          table.game,
          night.games.map(({ id, title }) => [id, title]),
          (id) => Object.assign(table, { game: id, options: undefined }),
        ),
      ),
      h(
        ".night-names",
        {},
        table.guests.map((id) => this.#person(id, table)),
        this.#target(t("Move here"), table),
      ),
      draft.isCrowded(table) &&
        h("p.warning", {}, t("This game is for {count} at most.", { count: game.max_seats })),
      h(
        ".plan-numbers",
        {},
        this.#list(t("Bots"), table.bots, counts(room), (count) => {
          table.free += Math.max(0, game.min_seats - sizeOf({ ...table, bots: +count }));
          table.bots = +count;
        }),
        this.#list(t("Free seats"), table.free, counts(room - table.bots), (count) => {
          table.free = +count;
        }),
        table.bots > 0 &&
          this.#list(
            t("Strength"),
            table.level,
            [
              ...game.bots.map((/** @type {string} */ level) => [level, levels[level] ?? level]),
              ...programs.map((each) => [each.name, programLabel(each)]),
            ],
            (level) => Object.assign(table, { level }),
          ),
      ),
      program && aboutProgram(program.note),
      h(
        ".row",
        { "data-key": "name" },
        h("input", { "aria-label": title, placeholder: t("Name"), maxlength: MAX_NAME, oninput }),
        button(t("Drop"), drop, "quiet"),
      ),
    );
  }

  /** @param {string} label @param {string | number} value @param {(string | number)[][]} choices
   * @param {(value: string) => unknown} choose */
  #list(label, value, choices, choose) {
    const options = choices.map(([each, text]) => h("option", { value: each }, text));
    const onchange = this.#edit((field) => choose(field.value));
    return h(
      "label",
      { "data-key": label },
      h("small", {}, label),
      h("select", { "aria-label": label, "data-value": value, onchange }, options),
    );
  }

  /** @param {string} id @param {Sketched} [table] */
  #person(id, table) {
    const { draft, night } = this;
    const guest = night.view?.guests[id];
    const touch = () => {
      const held = this.#held;
      this.#held = null;
      // With one table, there is only one place to go.
      if (draft.tables.length === 1) draft.move(id, table ? undefined : draft.tables[0]);
      else if (held && draft.tableOf(held) !== table) draft.swap(held, id);
      else if (held !== id) this.#held = id;
    };
    const wishes = listed(guest.wishes.map((/** @type {string} */ it) => night.game(it).title));
    const isPleased = guest.wishes.includes(table?.game);
    const note = guest.status === "resting" ? t("Resting") : isPleased ? "♥" : !table && wishes;
    const pressed = String(this.#held === id);
    return h(
      "button.night-name",
      {
        type: "button",
        "data-key": id,
        "aria-pressed": pressed,
        title: wishes && t("Would like {games}", { games: wishes }),
        onclick: this.#edit(touch),
      },
      h("bdi", {}, nameOf(guest)),
      note && h("small", {}, note),
    );
  }

  /** @param {string} label @param {Sketched} [table] */
  #target(label, table) {
    const held = this.#held;
    if (!held || this.draft.tableOf(held) === table) return null;
    const move = () => {
      this.draft.move(held, table);
      this.#held = null;
    };
    return button(label, this.#edit(move), "waits");
  }

  /** @param {Data[]} available */
  #bench(available) {
    const left = available.filter(({ id }) => !this.draft.tableOf(id));
    return h(
      ".night-group",
      {},
      h("h3", {}, `${t("Not seated")} · ${left.length}`),
      h(
        ".night-names",
        {},
        left.map(({ id }) => this.#person(id)),
        this.#target(t("Leave out")),
      ),
    );
  }

  #settings() {
    /** @param {string} label @param {boolean} checked @param {(isOn: boolean) => unknown} change */
    const tick = (label, checked, change) => {
      const onchange = this.#edit((field) => change(field.checked));
      return h("label.plan-tick", {}, h("input", { type: "checkbox", checked, onchange }), label);
    };
    /** @param {string} label @param {"take_backs" | "hints"} name */
    const term = (label, name) =>
      tick(label, this.#terms[name], (isOn) => Object.assign(this.#terms, { [name]: isOn }));
    const unwanted = this.#unwanted;
    const games = this.night.games.map(({ id, title }) =>
      tick(title, !unwanted.has(id), (isOn) => (isOn ? unwanted.delete(id) : unwanted.add(id))),
    );
    return [
      h("div", {}, term(t("Allow take-backs"), "take_backs"), term(t("Hints from a bot"), "hints")),
      this.#isProposal && h(".night-group", {}, h("h3", {}, t("Games to propose")), games),
    ];
  }

  #footer() {
    const { draft, night } = this;
    const isReady = draft.tables.length > 0 && !draft.tables.some((it) => draft.isCrowded(it));
    const hasGuests = draft.tables.some(({ guests }) => guests.length);
    const advice =
      draft.tables.length === 1
        ? t("Touch a name to seat them, or to leave them out.")
        : t("Touch a name and then where they should go, or another name to swap the two.");
    const again = () => this.#ask(() => this.#fetch());
    const call = () => this.#ask(() => this.#call());
    return h(
      "footer.row",
      {},
      this.#problem ? h("p.warning", { role: "alert" }, this.#problem) : h("p", {}, advice),
      this.#isProposal &&
        button(t("Propose another"), again, "", {
          disabled: this.#unwanted.size === night.games.length,
        }),
      button(hasGuests ? t("Call everyone") : t("Create the table"), call, "main", {
        disabled: !isReady,
      }),
    );
  }
}
