// The board API. docs/boards.md explains it.

// biome-ignore lint/suspicious/noExplicitAny: each game has its own views, moves and pack.
type Data = Record<string, any>;

/** A game's types. `tableside schema` writes a `Game` to give to `Board` and `Scene` instead. */
interface UntypedGame {
  table: Data;
  public: Data;
  private: Data;
  move: Data;
  event: Data;
  prompt: Data;
  pack: Data;
}
type GameTypes = Record<keyof UntypedGame, unknown>;

/** One of a game's moves or events. A field that only the others have reads as undefined, so it
 * can be taken apart before its `action` or `event` is known. */
type OneOf<Union, Fields extends PropertyKey = FieldsOf<Union>> = Union extends unknown
  ? Union & { [Field in Exclude<Fields, keyof Union>]?: undefined }
  : never;
type FieldsOf<Union> = Union extends unknown ? keyof Union : never;

/** An element as `h` or `svg` describes it. Its fields are the kit's own. */
interface Sketch {
  tag: string;
  key: string;
  attributes: Data;
  children: (Sketch | Node | string)[];
  isSvg?: boolean;
}
type Child = Sketch | Node | string | number | false | null | undefined | Child[];

/** It draws an icon by its name. The text `icon.<name>` says what that icon means. */
type IconSet = ((name: string) => Sketch) & { names: string[] };

/** The default export of a game's `board.js`. */
interface Board<Game extends GameTypes = UntypedGame> {
  /** The parts of the table, the most important first. */
  zones(scene: Scene<Game>): Zone[];
  /** What the viewer holds, for the dock: one or two rows of things. */
  hand?(scene: Scene<Game>): Child;
  /** A few words for the bar, such as the round. */
  round?(scene: Scene<Game>): string;
  player?(scene: Scene<Game>, seat: number): PlayerSummary;
  move?(move: OneOf<Game["move"]>, scene: Scene<Game>): MoveForm;
  /** The things at which an event happens. By default, those whose id ends in one of its values. */
  where?(event: OneOf<Game["event"]>, scene: Scene<Game>): string[];
  /** The SVG files, beside `board.js`, that hold the pictures for `art`. */
  sheets?: string[];
  /** The board's own icons, for the rules to show and explain. */
  icons?: IconSet;
}

interface Zone {
  id: string;
  title: string;
  /** The least width and height that it needs, in pixels, when 1em is 11 px. */
  size: [number, number];
  content: Child;
  /** Whether it can be pinched and panned. */
  zooms?: boolean;
}

interface PlayerSummary {
  score?: number;
  /** Two or three `stat`s, which are always in sight. */
  counts?: Child;
  /** The rest, shown when the summary is touched. */
  details?: Child;
}

/** How a move is offered. With none of these, it gets a button under its action. */
interface MoveForm {
  /** Each order in which things can be touched to make it. */
  touch?: string[][];
  /** The dock's button that leads to it. By default, each action has its own. */
  group?: string;
  /** Buttons come in this order, lowest first, and otherwise in the prompt's. */
  rank?: number;
  /** The prompt allows it but does not ask for it, so a stray touch never makes it. */
  side?: boolean;
  /** After this many touches, it goes on only once its button has been pressed. */
  buttonAfter?: number;
  /** Always ask first. The kit asks anyway when the server says that a move would be final. */
  confirm?: boolean;
  /** Say this and ask first, even if the player has turned confirming off. */
  warning?: string;
  /** It is a placement: the board draws `scene.preview`, and the dock offers to rotate it. */
  placement?: boolean;
}

interface Scene<Game extends GameTypes = UntypedGame> {
  readonly table: Game["table"];
  readonly public: Game["public"];
  /** Null for a spectator, whose `hand` is never asked for. */
  readonly private: Game["private"];
  /** The viewer's seat, or null for a spectator. */
  readonly you: number;
  readonly prompt: Game["prompt"] | null;
  readonly pack: Game["pack"];
  /** What to call each seat. */
  readonly names: string[];
  /** The move that is waiting to be confirmed. */
  readonly preview: OneOf<Game["move"]> | null;
  /** The word for a value, or the words for a list of them. */
  term(value: unknown): string;
  /** One of the game's texts, such as `board.deck`, or "" if there is none. */
  say(key: string, fields?: Data): string;
  /** Something to touch or inspect. Ids that differ only after a `#` are copies of one thing. */
  thing(id: string, look: string, about: string | ThingOptions, ...children: Child[]): Sketch;
  /** Give what `draw` gave last time, unless `inputs` or the lights on its things have changed. */
  reuse(name: string, inputs: unknown, draw: () => Child): Child;
  /** A player's piece, which has a shape as well as a colour. */
  chip(seat: number, count?: Child, piece?: string): Sketch;
  /** A player's piece and name. */
  tag(seat: number): Sketch;
}

interface ThingOptions {
  /** What it is, in full, for inspecting and for screen readers. */
  about: string;
  /** It slides from wherever the same piece was, or pops up if it is new. */
  piece?: string | false;
  /** Its entry in the rules. By default, the last part of its id that names one. */
  entry?: string;
  /** CSS custom properties. */
  vars?: Record<string, string | number>;
}
