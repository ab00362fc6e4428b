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
  space: number;
  leader: number;
  active: number;
  actions_left: number;
  deck: number;
  discard: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm")[];
  lands: { [key in "autumn" | "spring" | "summer" | "winter"]?: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm" | null)[] };
  players: Public.PlayerView[];
  drawn: number;
  storm_used: boolean;
};

/** The parts of `Public`. */
export declare namespace Public {
  export type PlayerView = {
    hand: number;
    collected: number;
    notebooks: { [key in "autumn" | "spring" | "summer" | "winter"]?: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm")[] };
  };
}

/** What only one seat sees. */
export type Private = {
  hand: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm")[];
  drawn: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm")[];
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
  storm: boolean;
  cards: { [key in "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf"]?: number };
};
