// A player's turn at the table: choosing a move, confirming it, sending it, and taking it back.

import { Refusal } from "../../sdk/refusal.js";
import { AnswerBox } from "../frame/answer-box.js";
import { deadline, direction, listMoves, offers, question } from "../frame/dock.js";
import { tool } from "../frame/frame.js";
import { Chooser } from "../kit/chooser.js";
import { shapeOf } from "../kit/open-moves.js";
import { Guide } from "../learning/lesson.js";
import { noteTipSeen, tipFor } from "../learning/tips.js";
import { explain, t } from "../translations/words.js";
import { attempt, toast } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { saved } from "../ui/saved.js";

const isCareful = () => !saved.hasty;

export class Turn {
  /** @type {Chooser | null} */ #chooser = null;
  /** @type {number | null} The prompt whose answer is on its way. */ #answered = null;
  #wasGuided = false;
  #box = new AnswerBox((move) => this.chooser && this.#settle(this.chooser.answer(move)));
  /** What was touched first. */ #about = "";
  /** Whether a touch only shows what a thing is. */ inspecting = false;

  /** @param {Connection} connection @param {() => void} onStep Called as the player goes on. */
  constructor(connection, onStep) {
    this.connection = connection;
    this.onStep = onStep;
    this.guide = new Guide(connection, onStep);
  }

  get chooser() {
    return this.#chooser?.prompt.id === this.#answered ? null : this.#chooser;
  }

  /** Keep up with the prompt, and say whether it is a new one.
   * @param {TableScene} scene @param {Board} board */
  follow(scene, board) {
    const { guide } = this;
    guide.follow(scene.table.lesson);
    const [prompt, old] = [guide.isOn && !guide.move ? null : scene.prompt, this.#chooser];
    const isSame = prompt?.id === old?.prompt.id && this.#wasGuided === guide.isOn;
    if (isSame && (!old || old.board === board)) return false;
    this.#chooser = prompt && new Chooser(prompt, board, scene, isCareful, guide.move);
    // Someone else's move may bring a new prompt in the middle of the typing.
    const typing = old?.prompt.id !== this.#answered && old?.prompt.key === prompt?.key;
    if (typing && old?.filling) this.#chooser?.fill(old.filling);
    this.#wasGuided = guide.isOn;
    [this.#about, this.inspecting] = ["", false];
    return prompt !== null;
  }

  /** Say whether the touch was taken as part of a move. @param {string} id @param {string} about */
  touch(id, about) {
    if (this.inspecting || !this.chooser?.takes(id)) return false;
    const move = this.chooser.touch(id);
    if (this.chooser.touched.length === 1)
      this.#about = this.chooser.touched[0] === id ? about : "";
    this.#goOn(move);
    return true;
  }

  back() {
    if (this.chooser?.hasBegun) this.#settle(this.chooser.back());
    else if (this.guide.canGoBack) this.guide.turnPage(-1);
  }

  async hint() {
    const { prompt, move } = await this.connection.request("hint");
    const { chooser } = this;
    if (!chooser || chooser.prompt.id !== prompt) return;
    this.#box.put(chooser.prompt, move);
    this.#settle(chooser.hint(move));
  }

  /** @param {TableScene} scene */
  async list(scene) {
    const { chooser } = this;
    const move = chooser && (await listMoves(scene, chooser));
    if (!move) return;
    this.#box.put(chooser.prompt, move);
    if (chooser !== this.chooser) return;
    if (chooser.isBlank(move)) chooser.fill(move);
    else chooser.reset();
    this.#settle(chooser.answer(move));
  }

  /** @param {TableScene} scene @param {Board} board @param {Child} recent @param {() => void} redraw */
  dock(scene, board, recent, redraw) {
    const { chooser, connection, guide } = this;
    const hand = scene.private && board.hand && h(".hand", {}, board.hand(scene));
    if (guide.page && !guide.move) return [guide.reading(scene), h(".spare"), hand];
    const { undo, waiting, seats } = scene.table;
    const canUndo = scene.you !== null && undo === scene.you;
    const ask = (/** @type {string} */ type) => () => attempt(() => connection.request(type));
    const botIsNext = waiting.some((/** @type {number} */ seat) => seats[seat].bot);
    const isStuck = !connection.online && scene.prompt?.id === this.#answered;
    const toggle = () => {
      this.inspecting = !this.inspecting;
      redraw();
    };
    const words = [
      chooser && this.#instruction(scene, chooser),
      guide.isOn && !guide.page && h("p.taught", {}, t("Watch what happens…")),
      canUndo &&
        botIsNext &&
        !chooser &&
        h("p", {}, t("The bot waits a moment, in case you undo.")),
      isStuck && h("p.question", {}, t("Your move will be sent as soon as the link is back.")),
    ];
    // The box stays while its answer is on the way, so that it keeps the focus.
    const asked = this.#chooser;
    const crowded = chooser && (chooser.pending || chooser.left.length > 0);
    return [
      h(
        ".asking",
        {},
        h(".words", { "aria-live": "polite" }, words),
        chooser && button(t("List"), () => this.list(scene), "on-focus"),
        canUndo && botIsNext && !chooser && button(t("Go on"), ask("wave_on")),
        chooser?.hasBegun || (chooser && guide.canGoBack)
          ? tool("back", t("Back"), () => this.back())
          : canUndo && tool("undo", t("Undo"), ask("undo")),
        chooser &&
          !guide.isOn &&
          tool("inspect", t("Look"), toggle, { "aria-pressed": String(this.inspecting) }),
      ),
      asked && deadline(scene, asked.prompt, connection.now()),
      asked?.blank && this.#box.draw(scene, asked.prompt, asked.blank),
      chooser && offers(scene, chooser, (move, isConfirmed) => this.#goOn(move, isConfirmed)),
      h(".spare", {}, chooser?.touched.length && this.#about ? h("p", {}, this.#about) : recent),
      // Choices need the room more than a hand that has no part in them.
      (!crowded || (isInPlay(hand) && !chooser.trail.length)) && hand,
    ];
  }

  /** @param {TableScene} scene @param {Chooser} chooser */
  #instruction(scene, chooser) {
    const { page } = this.guide;
    if (page) return [h("p.question.taught", {}, scene.say(page.text)), direction(scene, chooser)];
    const more = this.inspecting
      ? h("p.hint", {}, t("Touch anything to read about it."))
      : (!chooser.hasBegun && tipFor(scene, chooser.prompt)) || direction(scene, chooser);
    return [question(scene, chooser.prompt), more];
  }

  /** After a touch or a button, which may have led to a box.
   * @param {Data | null} move @param {boolean} isConfirmed */
  #goOn(move, isConfirmed = false) {
    const { chooser } = this;
    const blank = !move && chooser?.filling;
    if (blank) {
      const shape = shapeOf(chooser.prompt, blank);
      // Where a board has a thing for each of several values, the touch has said which.
      if (
        chooser.routes.some((it) => it.move !== blank && shapeOf(chooser.prompt, it.move) === shape)
      )
        this.#box.put(chooser.prompt, blank);
    }
    this.#settle(move, isConfirmed);
    if (blank) this.#box.focus();
  }

  /** @param {Data | null} move @param {boolean} isConfirmed */
  async #settle(move, isConfirmed = false) {
    const { chooser } = this;
    this.inspecting = false;
    if (!chooser?.touched.length) this.#about = "";
    if (move && chooser) this.#answered = chooser.prompt.id;
    this.onStep();
    if (!move || !chooser) return;
    // A lesson offers one move, so there is no mistake to guard against.
    const isGuided = this.guide.isOn;
    const if_undoable = (isCareful() && !isConfirmed && !isGuided) || undefined;
    const game = this.connection.view?.table.game;
    try {
      await this.connection.request("move", { prompt: chooser.prompt.id, move, if_undoable });
      this.#box.clear(chooser.prompt, move);
      if (!isGuided) noteTipSeen(game, chooser.prompt);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#answered = null;
      if (error.code === "final_move") chooser.askAbout(move, true);
      else if (chooser.isBlank(move) && this.#chooser?.prompt.key === chooser.prompt.key) {
        this.#chooser?.fill(move);
        this.onStep();
        this.#box.refuse(explain(error));
        return this.#box.focus();
      } else {
        chooser.reset();
        toast(explain(error));
      }
      this.onStep();
    }
  }
}

/** Whether anything in a drawing is lit or chosen. @param {any} sketch @returns {boolean} */
const isInPlay = (sketch) =>
  Boolean(sketch?.attributes?.["aria-pressed"] || sketch?.children?.some(isInPlay));
