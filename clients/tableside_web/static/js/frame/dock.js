// What the dock says and offers while there is a move to make.

import { actionsOf } from "../kit/chooser.js";
import { blanked, shapeOf } from "../kit/open-moves.js";
import { t } from "../translations/words.js";
import { dialog } from "../ui/dialogs.js";
import { button, h, upTo } from "../ui/dom.js";
import { AnswerBox } from "./answer-box.js";
import { timeLeft } from "./strip.js";

const MOST_BUTTONS = 10;
const MOST_SENTENCES = 4;
const SHORT_LABEL = 30;

/** @typedef {(move: Data | null, isConfirmed?: boolean) => void} Settle With null, it only draws. */

/** @param {TableScene} scene @param {Chooser} chooser */
function nextStep(scene, { action, group, touched }) {
  const keys = [action, group].flatMap((name) => [
    `step.${name}_${touched.length + 1}`,
    `step.${name}`,
  ]);
  return keys.map((key) => scene.say(key)).find(Boolean);
}

/** @param {TableScene} scene @param {Data} prompt */
export const question = (scene, prompt) =>
  h(
    "p.question",
    {},
    scene.say(`instruction.${prompt.key}`, prompt.args) || scene.texts.prompt(prompt),
  );

/** The time that is left, where the game has a say in it or a keyboard may hide the strip.
 * @param {TableScene} scene @param {Data} prompt @param {number} now */
export function deadline(scene, prompt, now) {
  const { clock } = scene.table;
  const due = clock?.deadlines[scene.you];
  if (!due || !(prompt.default || prompt.open || clock.by_game)) return null;
  const then = prompt.default
    ? t("When time runs out: {move}", { move: scene.texts.move(prompt.default) })
    : t("When time runs out, a bot moves for you.");
  return h("p.deadline.hint", {}, h("b.clock", { role: "timer" }, timeLeft(due - now)), " ", then);
}

/** A move as a button names it, with gaps for what is yet to be typed.
 * @param {Chooser} chooser @param {Data} move */
const asOffered = (chooser, move) => (chooser.isBlank(move) ? blanked(chooser.prompt, move) : move);

/** What to touch next, unless that is plain. @param {TableScene} scene @param {Chooser} chooser */
export function direction(scene, chooser) {
  const hasButtons = chooser.left.length + chooser.named.length > 0;
  const usual = hasButtons
    ? t("Press a button, or touch something lit.")
    : t("Touch something that is lit.");
  // The button of a lone action says for itself what to touch.
  const isSaid = !chooser.touched.length && (!chooser.group || chooser.isLoneAction);
  const words = !isSaid && ((!hasButtons && nextStep(scene, chooser)) || usual);
  return chooser.lit.size > 0 && !chooser.filling && words && h("p.hint", {}, words);
}

/** @param {TableScene} scene @param {Chooser} chooser @param {Settle} settle */
export function offers(scene, chooser, settle) {
  if (chooser.pending) return confirmation(scene, chooser, chooser.pending, settle);
  const { left, named, touched, blank } = chooser;
  if (blank && chooser.hasBegun) return null;
  /** @param {string} label @param {Data[]} moves @param {() => Data | null} deed @param {Data} more */
  const offer = (label, moves, deed, more = {}) => ({ label, moves, deed, more });
  /** @param {string} name @param {Data[]} moves */
  const labelOf = (name, moves) =>
    chooser.group === name && chooser.isLoneAction
      ? nextStep(scene, chooser) || t("Touch something that is lit.")
      : groupLabel(scene, chooser, name, moves);
  const every =
    left.length || touched.length
      ? [
          ...narrow(scene, chooser).map(({ label, moves }) =>
            offer(label, moves, () => chooser.choose(moves)),
          ),
          ...named.map(({ name, moves }) =>
            offer(scene.say(`choice.${name}`, moves[0]) || name, moves, () =>
              chooser.chooseGroup(name),
            ),
          ),
        ]
      : chooser.groups.map(({ name, moves }) =>
          offer(labelOf(name, moves), moves, () => chooser.chooseGroup(name), {
            "aria-pressed": chooser.group === name && "true",
          }),
        );
  const all = every.filter(({ moves }) => moves[0] !== blank);
  // The first that the prompt asks for stands out, unless it is one of several alike, or under way.
  const main = all.find(({ moves }) => !chooser.formOf(moves[0]).side);
  const alike = all.filter(({ moves }) => moves[0].action === main?.moves[0].action);
  const isUnderWay = blank || all.some(({ more }) => more["aria-pressed"]);
  const buttons = all.map(({ label, moves, deed, more }) => {
    const isMain = moves === main?.moves && alike.length === 1 && !isUnderWay;
    const attributes = { ...more, "data-actions": actionsOf(moves) };
    return button(label, () => settle(deed()), isMain ? "offer main" : "offer", attributes);
  });
  const isWordy = all.some(({ label }) => label.length > SHORT_LABEL);
  return h(".offers", { class: isWordy ? "wordy" : "" }, buttons);
}

/** @param {TableScene} scene @param {Chooser} chooser @param {string} name @param {Data[]} moves */
function groupLabel(scene, chooser, name, moves) {
  const first = asOffered(chooser, moves[0]);
  const label = scene.say(`button.${name}`, first);
  if (label || moves.length === 1) return label || scene.texts.move(first);
  return scene.say(`action.${name}`) || scene.term(name).replaceAll("_", " ");
}

/** A long list of moves as a short one, by the first argument in which they differ.
 * @param {TableScene} scene @param {Chooser} chooser @returns {{label: string, moves: Data[]}[]} */
function narrow(scene, chooser) {
  const moves = chooser.left;
  const each = moves.map((move) => {
    // A short label leaves out what touching has said.
    const isBrief = chooser.touched.length > 0 || !chooser.formOf(move).touch?.length;
    const offered = asOffered(chooser, move);
    const brief = isBrief && scene.say(`choice.${move.action}`, offered);
    return { label: brief || scene.texts.move(offered), moves: [move] };
  });
  const isWordy = each.some(({ label }) => label.length > SHORT_LABEL);
  const differs = (/** @type {string} */ field) =>
    !chooser.prompt.open?.[field] && moves.some((it) => it[field] !== moves[0][field]);
  const field = ["action", ...moves.flatMap(Object.keys)].find(differs);
  if (!field || moves.length <= (isWordy ? MOST_SENTENCES : MOST_BUTTONS)) return each;
  const parts = [...new Set(moves.map((move) => move[field]))].map((value) => {
    const part = moves.filter((move) => move[field] === value);
    if (field === "action") return { label: groupLabel(scene, chooser, value, part), moves: part };
    const word = scene.texts.field(field, value);
    const isBare = typeof value === "number" && word === String(value);
    return { label: isBare ? `${scene.term(field)} ${word}` : word, moves: part };
  });
  // Still too many, as with the cells of a grid, so each button stands for a run of them.
  const run = Math.ceil(parts.length / MOST_BUTTONS);
  return upTo(Math.ceil(parts.length / run)).map((index) => {
    const own = parts.slice(index * run, (index + 1) * run);
    const ends = new Set([own[0].label, own[own.length - 1].label]);
    return { label: [...ends].join(" – "), moves: own.flatMap((part) => part.moves) };
  });
}

/** @param {TableScene} scene @param {Chooser} chooser @param {Data} move @param {Settle} settle */
function confirmation(scene, chooser, move, settle) {
  const { warning, placement } = chooser.formOf(move);
  const marked = { "data-actions": move.action };
  const turn = () => settle(chooser.rotate());
  return h(
    ".confirm",
    {},
    h(
      "p",
      { role: "status" },
      chooser.isHint && h("b", {}, t("Hint:"), " "),
      scene.texts.move(move),
      warning && h("b.warning", {}, warning),
      chooser.isFinal && h("b.warning", {}, t("This can't be undone.")),
    ),
    placement && chooser.left.length > 1 && button(t("Rotate"), turn, "offer", marked),
    button(
      placement ? t("Place it here") : t("Confirm"),
      () => settle(move, true),
      "offer main",
      marked,
    ),
  );
}

/** Every move in full sentences, for screen readers, and for anyone who prefers them.
 * @param {TableScene} scene @param {Chooser} chooser @returns {Promise<Data | null>} */
export function listMoves(scene, chooser) {
  return dialog(t("List"), (finish) =>
    chooser.groups.map(({ name, moves }) => {
      const { prompt } = chooser;
      /** @param {Data} move */
      const whole = (move) =>
        button(scene.texts.move(move), () => finish(move), "", { "data-actions": move.action });
      /** @param {Data} move */
      const withBox = (move) => [
        new AnswerBox(finish).draw(scene, prompt, move),
        prompt.moves
          .filter((/** @type {Data} */ it) => shapeOf(prompt, it) === shapeOf(prompt, move))
          .map(whole),
      ];
      const shapes = new Map(moves.map((move) => [shapeOf(prompt, move), move]));
      const buttons = [...shapes.values()].map((it) => (chooser.isBlank(it) ? withBox : whole)(it));
      const list = h(".stack", {}, buttons);
      const title = h("summary", {}, groupLabel(scene, chooser, name, moves));
      return moves.length > 1
        ? h("details", { open: chooser.groups.length === 1 }, title, list)
        : list;
    }),
  );
}
