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
  loop: number;
  round: number;
  step: "die" | "fight" | "heroes" | "move" | "over";
  start_player: number;
  dice: number[];
  slots: (string | null)[];
  deck: number;
  tiles: { [key: string]: Public.TileView };
  oni: (Public.OniView | null)[];
  beaten: number;
  total: number;
  players: Public.PlayerView[];
};

/** The parts of `Public`. */
export declare namespace Public {
  export type TileView = {
    kind: string;
    card: string | null;
    poison: number;
    remembered: boolean;
  };

  export type OniView = {
    name: string;
    strength: number;
    remembered: boolean;
  };

  export type PlayerView = {
    hero: string | null;
    space: string;
    kb: number;
    companions: string[];
    items: string[];
    has_attacked: boolean;
  };
}

/** What only one seat sees. */
export type Private = {};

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
  blank_tiles: number;
  poison_tiles: number[];
  difficulty: { [key in "easy" | "hard" | "normal"]?: number[] };
  heroes: { [key: string]: Pack.Hero };
  companions: { [key: string]: Pack.Companion };
  unique_companions: { [key: string]: Pack.Attacker };
  items: { [key: string]: Pack.Item };
  oni: { [key: string]: Pack.Oni };
  map: Pack.Countryside;
};

/** The parts of `Pack`. */
export declare namespace Pack {
  export type Hero = {
    kind: "beast" | "blade" | "might" | "spirit";
    power: number;
    dice: number;
    effects: Pack.Effect[];
    kb: number;
  };

  export type Effect = {
    does:
      | "against_last"
      | "antidote"
      | "discount"
      | "per_companion"
      | "per_item"
      | "per_kb"
      | "pierce";
    amount: number;
  };

  export type Companion = {
    kind: "beast" | "blade" | "might" | "spirit";
    power: number;
    dice: number;
    effects: Pack.Effect[];
    cost: number;
  };

  export type Attacker = {
    kind: "beast" | "blade" | "might" | "spirit";
    power: number;
    dice: number;
    effects: Pack.Effect[];
  };

  export type Item = {
    power: number;
    dice: number;
    kind: "beast" | "blade" | "might" | "spirit" | null;
    effects: Pack.Effect[];
  };

  export type Oni = {
    strength: number[];
    traits: Pack.Trait[];
  };

  export type Trait = {
    does: "avenges" | "dulls_dice" | "proof" | "scorns_heroes" | "wards_items" | "weak";
    kind: "beast" | "blade" | "might" | "spirit" | null;
    amount: number;
  };

  export type Countryside = {
    spaces: Pack.Space[];
    roads: string[];
    village: string;
  };

  export type Space = {
    name: string;
    x: number;
    y: number;
  };
}
