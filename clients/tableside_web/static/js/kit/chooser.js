// Making a move by touching things and pressing buttons. It knows no rules: a board only says
// which things stand for which move, and the prompt says which moves there are.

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

/** Its methods return the move when one is settled, and otherwise null. */
export class Chooser {
  /** @type {string | null} The dock's button that has been pressed. */ group = null;
  /** @type {string[]} */ touched = [];
  /** @type {Data[][]} The lists that buttons have narrowed it to. */ trail = [];
  /** @type {Data | null} The move that waits to be confirmed. */ pending = null;
  /** Whether the server has said that the pending move can't be undone. */ isFinal = false;
  /** Whether the pending move is a hint. */ isHint = false;
  /** @type {Map<string, Set<string>>} The actions that each lit thing leads to. */ lit = new Map();
  /** @type {Map<string, number>} How many moves the prompt has in each group. */ #sizes;

  /** @param {Data} prompt @param {Board} board @param {Scene} scene
   * @param {() => boolean} isCareful Whether the player wants to confirm.
   * @param {Data | null} only A lesson's move. It takes the same steps as when all are on offer. */
  constructor(prompt, board, scene, isCareful, only = null) {
    this.prompt = prompt;
    this.board = board;
    this.isCareful = isCareful;
    /** @type {Route[]} */
    const all = prompt.moves.flatMap((/** @type {Data} */ move) => {
      const form = board.move?.(move, scene) ?? {};
      const group = form.group ?? move.action;
      return (form.touch?.length ? form.touch : [[]]).map((path) => ({ move, form, group, path }));
    });
    const rank = (/** @type {Route} */ { form }) => form.rank ?? (form.side ? 1 : 0);
    all.sort((one, other) => rank(one) - rank(other));
    this.#sizes = new Map(grouped(all).map(({ name, moves }) => [name, moves.length]));
    this.routes = only ? all.filter(({ move }) => isSameMove(move, only)) : all;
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
    return chose || this.touched.length + this.trail.length > 0 || this.pending !== null;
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
    return this.routes.find((route) => route.move === move)?.form ?? {};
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
    if (this.isHint) this.reset();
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
    if (form.placement) return this.askAbout(first, false);
    if (others.length || this.lit.size || this.named.length) return null;
    return this.#propose(first, mustAsk || Boolean(form.side && !this.group));
  }

  /** @param {Data} move @param {boolean} mustAsk */
  #propose(move, mustAsk) {
    const { warning, placement, confirm } = this.formOf(move);
    const asks = mustAsk || warning || placement || (confirm && this.isCareful());
    return asks ? this.askAbout(move, false) : move;
  }

  /** @param {string | null} group @param {string[]} touched */
  #go(group, touched) {
    [this.group, this.touched, this.trail, this.pending] = [group, touched, [], null];
    [this.lit, this.isHint] = [new Map(), false];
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
