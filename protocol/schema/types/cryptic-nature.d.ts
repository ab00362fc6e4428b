// Written by `tableside schema`. Edits will be lost.

import type * as protocol from "./protocol.js";

/** All that one viewer may see of a table of this game. */
export type View = protocol.View<Public, Private, Prompt>;

/** The view of a seat that is being asked. */
export type PromptedView = protocol.PromptedView<Public, Private, Prompt>;

/** It returns one of `view.prompt.moves`, or null to leave an optional prompt unanswered. */
export type Bot = (view: PromptedView) => Move | null;

/** All of the game's types as one, for a board's `Board<Game>` and `Scene<Game>`. */
export type Game = {
  table: protocol.TableView;
  public: Public;
  private: Private;
  move: Move;
  event: Event;
  prompt: Prompt;
  pack: Pack;
};

/** What every viewer sees. */
export type Public = {
  round: number;
  last_round: number | null;
  phase: "arrival" | "assistants" | "over" | "researchers";
  active: number;
  task: string | null;
  steps_left: number;
  challenge: Public.ChallengeView | null;
  dice: string[];
  market: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
  tokens: { [key: string]: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim" };
  bag: number;
  spent: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
  display: Public.CardView[];
  decks: number[];
  piles: { [key in "forest" | "mountain" | "water"]?: number };
  closed: ("forest" | "mountain" | "water")[];
  reserve: { [key: string]: Public.CellView };
  contract: string;
  requests: string[];
  players: Public.PlayerView[];
};

/** The parts of `Public`. */
export declare namespace Public {
  export type ChallengeView = {
    cryptid: string;
    put_up: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
    dice: ("green" | "red" | "yellow")[];
    yellow_counts: boolean;
  };

  export type CardView = {
    name: string;
    evidence: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
    habitat: string;
    markers: number[];
  };

  export type CellView = {
    terrain: "forest" | "mountain" | "water";
    bonus: "" | "coin" | "step" | "xp";
    covered_by: number | null;
  };

  export type PlayerView = {
    row: number;
    column: string;
    space: string | null;
    coins: number;
    xp: number;
    evidence: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
    tiles: Public.TileView[];
    skills: ("collect" | "fly" | "keen_eye" | "rehome" | "reroll" | "track" | "long_stride" | "pause" | "reach" | "stride")[];
    spent_skills: ("collect" | "fly" | "keen_eye" | "rehome" | "reroll" | "track" | "long_stride" | "pause" | "reach" | "stride")[];
    cryptids: { [key: string]: "given" | "held" | "rehomed" };
    requests: string[];
    contracts: string[] | null;
    points: number;
  };

  export type TileView = {
    terrain: "forest" | "mountain" | "water";
    design: string;
  };
}

/** What only one seat sees. */
export type Private = {
  contracts: string[];
};

/** An answer to a prompt. Its `action` says which. */
export type Move = { [key: string]: boolean | number | string | null };

/** Something that has happened. Its `event` says which. */
export type Event = { [key: string]: unknown };

/** What a seat is asked. Its `key` says which. */
export type Prompt = {
  id: number;
  key: string;
  args: { [key: string]: unknown };
  optional: boolean;
  moves: { [key: string]: boolean | number | string | null }[];
};

/** The game's components, as `describe` gives them. */
export type Pack = {
  slots: number;
  track_rows: number;
  starting_rows: number[];
  challenge_die: ("green" | "red" | "yellow")[];
  assistant_die: { [key: string]: Pack.Reward };
  skills: { [key: string]: number };
  evidence: { [key in "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim"]?: Pack.Tokens };
  map: Pack.Europe;
  shapes: { [key: string]: [number, number][] };
  terrain: Pack.TerrainTiles;
  reserves: { [key: string]: Pack.Reserve };
  requests: { [key: string]: [string, string] };
  contracts: { [key: string]: Pack.Tally };
  cryptids: { [key: string]: Pack.Cryptid };
};

/** The parts of `Pack`. */
export declare namespace Pack {
  export type Reward = {
    gives: "coins" | "evidence" | "restore" | "rumour" | "steps" | "xp";
    amount: number;
  };

  export type Tokens = {
    price: number;
    backs: string[];
  };

  export type Europe = {
    spaces: Pack.Space[];
    roads: string[];
    cities: string[];
  };

  export type Space = {
    name: string;
    x: number;
    y: number;
  };

  export type TerrainTiles = {
    shape: string;
    designs: { [key: string]: Pack.Design };
  };

  export type Design = {
    count: number;
    bonuses: ("" | "coin" | "step" | "xp")[];
  };

  export type Reserve = {
    columns: number;
    rows: number;
    starts: { [key in "forest" | "mountain" | "water"]?: string[] };
  };

  export type Tally = {
    counts: "area" | "discovered" | "levels" | "rehomed" | "requests" | "skills" | "types";
    points: number;
    of: string | null;
    every: number;
  };

  export type Cryptid = {
    level: 1 | 2 | 3;
    points: number;
    evidence: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim" | "?")[];
    habitat: string;
    type: string;
    home: Pack.Home;
    on_discovery: Pack.Reward | null;
    on_failure: Pack.Reward | null;
    on_rehoming: Pack.Reward | null;
    at_end: Pack.Tally | null;
  };

  export type Home = {
    points: number;
    terrain: "forest" | "mountain" | "water";
    shape: string;
  };
}
