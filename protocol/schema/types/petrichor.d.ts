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
  rounds: number;
  step: string;
  start_player: number;
  passed: number | null;
  played: "frost" | "rain" | "sun" | "wind" | null;
  happening: ("frost" | "rain" | "sun" | "wind")[];
  field: { [key: string]: Public.TileView };
  votes: { [key in "frost" | "rain" | "sun" | "wind"]?: number[] };
  dice: number[];
  deck: number;
  discard: number;
  players: Public.PlayerView[];
};

/** The parts of `Public`. */
export declare namespace Public {
  export type TileView = {
    crop: string;
    drops: number[];
    growth: "none" | "ripe" | "sprout";
    cloud: Public.CloudView | null;
  };

  export type CloudView = {
    drops: number[];
    thunder: boolean;
  };

  export type PlayerView = {
    hand: number;
    draft: number;
    supply: number;
    markers: number;
    points: number;
    track: number;
    wheat: number;
    track_space: number;
    track_points: number;
  };
}

/** What only one seat sees. */
export type Private = {
  hand: ("frost" | "rain" | "sun" | "wind")[];
  draft: ("frost" | "rain" | "sun" | "wind")[];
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
  die: number[];
  voting_track: number[];
  left_out_with_two: string[];
  first_game: string[];
  crops: { [key: string]: Pack.Crop };
  long_voting_track: number[];
};

/** The parts of `Pack`. */
export declare namespace Pack {
  export type Crop = {
    tiles: number;
    needs: number;
    points: number[];
    token: boolean;
    ripens_in: "rain" | "sun" | null;
    sprout_points: number[];
  };
}
