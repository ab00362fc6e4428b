// Making a move by touching things and pressing buttons. It knows no rules: a board only says
// which things stand for which move, and the prompt says which moves there are.

import { openFields, shapeOf } from "./open-moves.js";

/** @typedef {{move: Data, form: MoveForm, group: string, path: string[]}} Route */

/** Copies of a thing differ only after a `#`. @param {string} id */
export const kindOf = (id) => id.split("#")[0];

/** Whether a thing is one of these, or a part of one, as `land:spring` is of `land`.
 * @param {string} id @param {string[]} names */
export const isAmong = (id, names) => names.some((name) => `${kindOf(id)}:`.startsWith(`${name}:`));

/** @param {Data} one @param {Data} other */
const isSameMove = (one, other) =>
  Object.keys({ ...one, ...other }).every((field) => one[field] === other[field]);

/** @param {Route[]} routes */
const movesOf = (routes) => [...new Set(routes.map((route) => route.move))];

/** @param {Data[]} moves */
export const actionsOf = (moves) => [...new Set(moves.map((move) => move.action))].join(" ");

/** @param {Route[]} routes @returns {{name: string, moves: Data[], form: MoveForm}[]} */
function grouped(routes) {
  return [...new Set(routes.map((route) => route.group))].map((name) => {
    const own = routes.filter((route) => route.group === name);
    return { name, moves: movesOf(own), form: own[0].form };
  });
}

/** Moves that differ only in an open field are offered as one, unless touches tell them apart.
 * @param {Data} prompt @param {Route[]} routes */
function oncePerShape(prompt, routes) {
  /** @type {Map<string, Route>} */
  const first = new Map();
  for (const route of routes) {
    const key = `${shapeOf(prompt, route.move)} ${route.path}`;
    if (!first.has(key)) first.set(key, route);
  }
  return [...first.values()];
}

/** Its methods return the move when one is settled, and otherwise null. */
export class Chooser {
  /** @type {string | null} The dock's button that has been pressed. */ group = null;
  /** @type {string[]} */ touched = [];
  /** @type {Data[][]} The lists that buttons have narrowed it to. */ trail = [];
  /** @type {Data | null} The move that waits to be confirmed. */ pending = null;
  /** @type {Data | null} The move that was chosen to be filled in. */ filling = null;
  /** Whether the server has said that the pending move can't be undone. */ isFinal = false;
  /** Whether the pending move is a hint. */ isHint = false;
  /** @type {Map<string, Set<string>>} The actions that each lit thing leads to. */ lit = new Map();
  /** @type {Map<string, number>} How many moves the prompt has in each group. */ #sizes;
  /** @type {(move: Data) => MoveForm} */ #describe;
  #isGuided;

  /** @param {Data} prompt @param {Board} board @param {Scene} scene
   * @param {() => boolean} isCareful Whether the player wants to confirm.
   * @param {Data | null} only A lesson's move. It takes the same steps as when all are on offer. */
  constructor(prompt, board, scene, isCareful, only = null) {
    this.prompt = prompt;
    this.board = board;
    this.isCareful = isCareful;
    this.#describe = (move) => board.move?.(move, scene) ?? {};
    this.#isGuided = only !== null;
    /** @type {Route[]} */
    const listed = prompt.moves.flatMap((/** @type {Data} */ move) => {
      const form = this.#describe(move);
      const group = form.group ?? move.action;
      return (form.touch?.length ? form.touch : [[]]).map((path) => ({ move, form, group, path }));
    });
    const all = prompt.open ? oncePerShape(prompt, listed) : listed;
    const rank = (/** @type {Route} */ { form }) => form.rank ?? (form.side ? 1 : 0);
    all.sort((one, other) => rank(one) - rank(other));
    this.#sizes = new Map(grouped(all).map(({ name, moves }) => [name, moves.length]));
    this.routes = only
      ? all.filter(({ move }) => this.#isLike(move, only)).map((it) => ({ ...it, move: only }))
      : all;
    this.groups = grouped(this.routes);
    this.reset();
  }

  reset() {
    const [{ name }] = this.groups;
    // A lone action needs no choosing, unless choosing it would be the whole move.
    this.#go(this.isLoneAction && this.#sizes.get(name) !== 1 ? name : null, []);
  }

  get isLoneAction() {
    return this.#sizes.size === 1;
  }

  get hasBegun() {
    const chose = this.group !== null && !this.isLoneAction;
    const isSettling = this.pending !== null || (this.filling ?? this.#ready) !== this.#ready;
    return chose || this.touched.length + this.trail.length > 0 || isSettling;
  }

  /** The listed move whose box the dock shows. */
  get blank() {
    if (this.pending) return null;
    return this.filling ?? (this.hasBegun ? null : this.#ready);
  }

  /** An open move that needs no choosing has its box from the start. */
  get #ready() {
    const group = this.groups.find(({ moves }) => this.isBlank(moves[0]));
    const isPlain = group?.moves.length === 1 && !group.form.touch?.length && !group.form.side;
    return isPlain ? group.moves[0] : null;
  }

  /** Whether the player has something to fill in. @param {Data} move */
  isBlank(move) {
    return !this.#isGuided && openFields(this.prompt, move).length > 0;
  }

  /** Go to the box for a move, if the prompt has one like it. @param {Data} move */
  fill(move) {
    const like = this.routes.filter((it) => this.#isLike(it.move, move));
    const route = like.find((it) => isSameMove(it.move, move)) ?? like[0];
    if (!route || route.move === this.#ready) this.reset();
    else {
      this.#go(route.group, route.path);
      this.filling = route.move;
    }
    return null;
  }

  /** Settle on a move that has been filled in. @param {Data} move */
  answer(move) {
    return this.#confirm(move, false);
  }

  /** The moves that are left for buttons to choose between. @returns {Data[]} */
  get left() {
    if (this.trail.length) return this.trail[this.trail.length - 1];
    if (!this.group && !this.touched.length) return [];
    const open = this.#through(this.touched).filter((route) => this.#isOpen(route));
    return movesOf(open.filter((route) => route.path.length === this.touched.length));
  }

  /** The buttons that would take what has been touched further. */
  get named() {
    const routes = this.touched.length ? this.#through(this.touched) : [];
    return grouped(routes.filter((route) => route.form.buttonAfter && !this.#isOpen(route)));
  }

  /** The one action that is under way, if it has come down to one. */
  get action() {
    const actions =
      this.hasBegun || this.group ? actionsOf(movesOf(this.#through(this.touched))) : "";
    return actions.includes(" ") ? "" : actions;
  }

  /** The things that the stage should show, in order of preference. @returns {string[][]} */
  get focus() {
    const depth = this.touched.length;
    const open = this.#through(this.touched).filter((route) => this.#isOpen(route));
    const first = open.filter((route) => route.group === open[0].group);
    const isOnlyButtons = !depth && !first.some(({ path }) => path.length);
    const next = (/** @type {Route[]} */ routes) => routes.flatMap(({ path }) => path[depth] ?? []);
    return [
      next(first),
      this.touched.map(kindOf),
      isOnlyButtons ? next(open) : first.flatMap(({ path }) => path),
    ];
  }

  /** @param {string} id */
  actionsAt(id) {
    const actions = this.lit.get(kindOf(id));
    return actions && [...actions].join(" ");
  }

  /** A move that was not made by touch names no one copy of a thing. @param {string} id */
  isChosen(id) {
    return this.touched.includes(id) || this.touched.includes(kindOf(id));
  }

  /** @param {Data} move */
  formOf(move) {
    return this.routes.find((route) => route.move === move)?.form ?? this.#describe(move);
  }

  /** Whether touching it would do anything but inspect it. @param {string} id */
  takes(id) {
    return this.touched.includes(id) || this.lit.has(kindOf(id)) || this.#couldReplaceLast(id);
  }

  /** @param {string} id Something that it `takes`. */
  touch(id) {
    const { group, touched } = this;
    if (touched.includes(id)) {
      const others = touched.filter((each) => each !== id);
      const stillFits = this.#through(others).length > 0;
      return this.#go(group, stillFits ? others : touched.slice(0, touched.indexOf(id)));
    }
    const wasLit = this.lit.has(kindOf(id));
    this.#go(group, [...(wasLit ? touched : touched.slice(0, -1)), id]);
    return this.#settle(!wasLit);
  }

  /** @param {string} name */
  chooseGroup(name) {
    const { moves, form } = this.groups.find((group) => group.name === name) ?? this.groups[0];
    const wasChosen = this.group === name;
    const goesOn = this.named.some((group) => group.name === name);
    this.#go(name, goesOn ? this.touched : []);
    if (this.touched.length) return this.#settle(false);
    if (this.#sizes.get(name) === 1 && !(form.side && form.touch?.length)) {
      // As if it had been touched, so that the stage shows what is being confirmed.
      this.#go(name, form.touch?.[0] ?? []);
      return this.choose(moves);
    }
    // Pressed again, it lists its moves, for someone who would rather read than point.
    if (wasChosen) this.trail.push(moves);
    return null;
  }

  /** @param {Data[]} moves One, or several to narrow the list to. */
  choose(moves) {
    if (moves.length === 1) return this.#propose(moves[0], false);
    this.trail.push(moves);
    return null;
  }

  /** @param {Data} move @param {boolean} isFinal */
  askAbout(move, isFinal) {
    [this.pending, this.isFinal] = [move, isFinal];
    this.lit = new Map();
    return null;
  }

  /** Show a move on the board, ready to be confirmed. @param {Data} advice */
  hint(advice) {
    if (this.isBlank(advice)) return this.fill(advice);
    const route = this.routes.find(({ move }) => isSameMove(move, advice));
    if (!route) return null;
    this.#go(route.group, route.path);
    this.isHint = true;
    return this.askAbout(route.move, false);
  }

  rotate() {
    const { left } = this;
    this.isHint = false;
    return this.askAbout(left[(left.indexOf(this.pending ?? {}) + 1) % left.length], false);
  }

  back() {
    const { group, touched, trail } = this;
    const wasAChoice = this.pending && !this.formOf(this.pending).placement && this.left.length > 1;
    if (this.pending && this.isBlank(this.pending)) return this.fill(this.pending);
    if (this.isHint || (this.filling && this.left.length < 2 && !touched.length)) this.reset();
    else if (this.filling && this.left.length > 1) this.filling = null;
    else if (wasAChoice || trail.length) {
      this.#go(group, touched);
      this.trail = wasAChoice ? trail : trail.slice(0, -1);
    } else if (touched.length && this.#through([]).some(({ move }) => move !== this.pending))
      this.#go(group, touched.slice(0, -1));
    else this.reset();
    return null;
  }

  /** @param {boolean} mustAsk */
  #settle(mustAsk) {
    const [first, ...others] = this.left;
    if (!first) return null;
    const form = this.formOf(first);
    if (form.placement && !this.isBlank(first)) return this.askAbout(first, false);
    if (others.length || this.lit.size || this.named.length) return null;
    return this.#propose(first, mustAsk || Boolean(form.side && !this.group));
  }

  /** @param {Data} move @param {boolean} mustAsk */
  #propose(move, mustAsk) {
    if (!this.isBlank(move)) return this.#confirm(move, mustAsk);
    this.filling = move;
    return null;
  }

  /** @param {Data} one @param {Data} other */
  #isLike(one, other) {
    return shapeOf(this.prompt, one) === shapeOf(this.prompt, other);
  }

  /** @param {Data} move @param {boolean} mustAsk */
  #confirm(move, mustAsk) {
    const { warning, placement, confirm } = this.formOf(move);
    const asks = mustAsk || warning || placement || (confirm && this.isCareful());
    return asks ? this.askAbout(move, false) : move;
  }

  /** @param {string | null} group @param {string[]} touched */
  #go(group, touched) {
    [this.group, this.touched, this.trail, this.pending] = [group, touched, [], null];
    [this.lit, this.isHint, this.filling] = [new Map(), false, null];
    for (const route of this.#through(touched)) {
      const next = route.path[touched.length];
      if (next === undefined || !this.#isOpen(route)) continue;
      this.lit.set(next, (this.lit.get(next) ?? new Set()).add(route.move.action));
    }
    return null;
  }

  /** A change of mind, such as another card of the hand or another cell. @param {string} id */
  #couldReplaceLast(id) {
    const last = this.touched[this.touched.length - 1];
    const isAlike = last?.split(":")[0] === id.split(":")[0];
    return isAlike && this.#through([...this.touched.slice(0, -1), id]).length > 0;
  }

  /** @param {Route} route */
  #isOpen(route) {
    return this.group !== null || this.touched.length < (route.form.buttonAfter ?? Infinity);
  }

  /** @param {string[]} touched */
  #through(touched) {
    const steps = touched.map(kindOf);
    return this.routes.filter(
      ({ group, path }) =>
        (this.group ?? group) === group && steps.every((step, index) => path[index] === step),
    );
  }
}
