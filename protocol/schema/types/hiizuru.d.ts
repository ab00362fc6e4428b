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
export type Move =
  | Move.ChooseHero
  | Move.Recruit
  | Move.Explore
  | Move.Walk
  | Move.Attack
  | Move.AttackWithItem;

/** The parts of `Move`. */
export declare namespace Move {
  export type ChooseHero = {
    action: "choose_hero";
    hero: string;
    kind: "beast" | "blade" | "might" | "spirit";
    power: string;
    kb: number;
  };

  export type Recruit = {
    action: "recruit";
    face: number;
    companion: string;
    kind: "beast" | "blade" | "might" | "spirit";
    power: string;
    cost: number;
  };

  export type Explore = {
    action: "explore";
    face: number;
    to: string;
    finds: string;
  };

  export type Walk = {
    action: "walk";
    to: string;
    finds: string;
  };

  export type Attack = {
    action: "attack";
    card: string;
    worth: string;
  };

  export type AttackWithItem = {
    action: "attack_with_item";
    item: string;
    card: string;
    worth: string;
  };
}

/** Something that has happened. Its `event` says which. */
export type Event =
  | Event.Reshuffled
  | Event.Joined
  | Event.SeatFreed
  | Event.HostChanged
  | Event.Started
  | Event.BotTookOver
  | Event.Returned
  | Event.MovedDevice
  | Event.Resized
  | Event.Undone
  | Event.TimedOut
  | Event.ClockSet
  | Event.ClockOff
  | Event.Paused
  | Event.PausedForNobody
  | Event.Resumed
  | Event.Abandoned
  | Event.TooLong
  | Event.EndedByOperator
  | Event.Rematch
  | Event.SeatAsked
  | Event.BotProposed
  | Event.EndProposed
  | Event.Agreed
  | Event.Declined
  | Event.Withdrawn
  | Event.SeatTakenOver
  | Event.SeatGivenByOperator
  | Event.SeatTakenBack
  | Event.SeatGivenByOrganiser
  | Event.EndedByOrganiser
  | Event.PlayedFor
  | Event.JoinedLate
  | Event.SeatsSwapped
  | Event.SeatsShuffled
  | Event.StayedAway
  | Event.Resigned
  | Event.TakeBackAsked
  | Event.TakenBack
  | Event.TakenBackRevealed
  | Event.Finished
  | Event.FirstOni
  | Event.ChoseHero
  | Event.Round
  | Event.Recruited
  | Event.Refilled
  | Event.Walked
  | Event.FoundCompanion
  | Event.FoundItem
  | Event.FoundNothing
  | Event.Poisoned
  | Event.Immune
  | Event.Fight
  | Event.Attacked
  | Event.AttackedWithItem
  | Event.TraitWeak
  | Event.TraitProof
  | Event.TraitDullsDice
  | Event.TraitWardsItems
  | Event.TraitScornsHeroes
  | Event.TraitAvenges
  | Event.Rolled
  | Event.Hit
  | Event.Fell
  | Event.NextOni
  | Event.Stands
  | Event.Lesson
  | Event.TimeTurns
  | Event.Won
  | Event.Lost;

/** The parts of `Event`. */
export declare namespace Event {
  export type Reshuffled = {
    event: "reshuffled";
    [key: string]: unknown;
  };

  export type Joined = {
    event: "joined";
    seat: number;
    [key: string]: unknown;
  };

  export type SeatFreed = {
    event: "seat_freed";
    seat: number;
    [key: string]: unknown;
  };

  export type HostChanged = {
    event: "host_changed";
    seat: number;
    [key: string]: unknown;
  };

  export type Started = {
    event: "started";
    [key: string]: unknown;
  };

  export type BotTookOver = {
    event: "bot_took_over";
    seat: number;
    [key: string]: unknown;
  };

  export type Returned = {
    event: "returned";
    seat: number;
    [key: string]: unknown;
  };

  export type MovedDevice = {
    event: "moved_device";
    seat: number;
    [key: string]: unknown;
  };

  export type Resized = {
    event: "resized";
    count: number;
    [key: string]: unknown;
  };

  export type Undone = {
    event: "undone";
    seat: number;
    [key: string]: unknown;
  };

  export type TimedOut = {
    event: "timed_out";
    seat: number;
    [key: string]: unknown;
  };

  export type ClockSet = {
    event: "clock_set";
    seconds: number;
    [key: string]: unknown;
  };

  export type ClockOff = {
    event: "clock_off";
    [key: string]: unknown;
  };

  export type Paused = {
    event: "paused";
    [key: string]: unknown;
  };

  export type PausedForNobody = {
    event: "paused_for_nobody";
    [key: string]: unknown;
  };

  export type Resumed = {
    event: "resumed";
    [key: string]: unknown;
  };

  export type Abandoned = {
    event: "abandoned";
    seat: number;
    [key: string]: unknown;
  };

  export type TooLong = {
    event: "too_long";
    [key: string]: unknown;
  };

  export type EndedByOperator = {
    event: "ended_by_operator";
    [key: string]: unknown;
  };

  export type Rematch = {
    event: "rematch";
    seat: number;
    table: string;
    [key: string]: unknown;
  };

  export type SeatAsked = {
    event: "seat_asked";
    seat: number;
    name: string;
    [key: string]: unknown;
  };

  export type BotProposed = {
    event: "bot_proposed";
    seat: number;
    for_seat: number;
    [key: string]: unknown;
  };

  export type EndProposed = {
    event: "end_proposed";
    seat: number;
    [key: string]: unknown;
  };

  export type Agreed = {
    event: "agreed";
    seat: number;
    [key: string]: unknown;
  };

  export type Declined = {
    event: "declined";
    seat: number;
    [key: string]: unknown;
  };

  export type Withdrawn = {
    event: "withdrawn";
    [key: string]: unknown;
  };

  export type SeatTakenOver = {
    event: "seat_taken_over";
    seat: number;
    name: string;
    [key: string]: unknown;
  };

  export type SeatGivenByOperator = {
    event: "seat_given_by_operator";
    seat: number;
    name: string;
    [key: string]: unknown;
  };

  export type SeatTakenBack = {
    event: "seat_taken_back";
    seat: number;
    [key: string]: unknown;
  };

  export type SeatGivenByOrganiser = {
    event: "seat_given_by_organiser";
    seat: number;
    name: string;
    [key: string]: unknown;
  };

  export type EndedByOrganiser = {
    event: "ended_by_organiser";
    [key: string]: unknown;
  };

  export type PlayedFor = {
    event: "played_for";
    seat: number;
    [key: string]: unknown;
  };

  export type JoinedLate = {
    event: "joined_late";
    seat: number;
    [key: string]: unknown;
  };

  export type SeatsSwapped = {
    event: "seats_swapped";
    [key: string]: unknown;
  };

  export type SeatsShuffled = {
    event: "seats_shuffled";
    [key: string]: unknown;
  };

  export type StayedAway = {
    event: "stayed_away";
    name: string;
    [key: string]: unknown;
  };

  export type Resigned = {
    event: "resigned";
    seat: number;
    [key: string]: unknown;
  };

  export type TakeBackAsked = {
    event: "take_back_asked";
    seat: number;
    [key: string]: unknown;
  };

  export type TakenBack = {
    event: "taken_back";
    seat: number;
    to: number;
    [key: string]: unknown;
  };

  export type TakenBackRevealed = {
    event: "taken_back_revealed";
    seat: number;
    to: number;
    [key: string]: unknown;
  };

  export type Finished = {
    event: "finished";
    [key: string]: unknown;
  };

  export type FirstOni = {
    event: "first_oni";
    [key: string]: unknown;
  };

  export type ChoseHero = {
    event: "chose_hero";
    [key: string]: unknown;
  };

  export type Round = {
    event: "round";
    [key: string]: unknown;
  };

  export type Recruited = {
    event: "recruited";
    [key: string]: unknown;
  };

  export type Refilled = {
    event: "refilled";
    [key: string]: unknown;
  };

  export type Walked = {
    event: "walked";
    [key: string]: unknown;
  };

  export type FoundCompanion = {
    event: "found_companion";
    [key: string]: unknown;
  };

  export type FoundItem = {
    event: "found_item";
    [key: string]: unknown;
  };

  export type FoundNothing = {
    event: "found_nothing";
    [key: string]: unknown;
  };

  export type Poisoned = {
    event: "poisoned";
    [key: string]: unknown;
  };

  export type Immune = {
    event: "immune";
    [key: string]: unknown;
  };

  export type Fight = {
    event: "fight";
    [key: string]: unknown;
  };

  export type Attacked = {
    event: "attacked";
    [key: string]: unknown;
  };

  export type AttackedWithItem = {
    event: "attacked_with_item";
    [key: string]: unknown;
  };

  export type TraitWeak = {
    event: "trait_weak";
    [key: string]: unknown;
  };

  export type TraitProof = {
    event: "trait_proof";
    [key: string]: unknown;
  };

  export type TraitDullsDice = {
    event: "trait_dulls_dice";
    [key: string]: unknown;
  };

  export type TraitWardsItems = {
    event: "trait_wards_items";
    [key: string]: unknown;
  };

  export type TraitScornsHeroes = {
    event: "trait_scorns_heroes";
    [key: string]: unknown;
  };

  export type TraitAvenges = {
    event: "trait_avenges";
    [key: string]: unknown;
  };

  export type Rolled = {
    event: "rolled";
    [key: string]: unknown;
  };

  export type Hit = {
    event: "hit";
    [key: string]: unknown;
  };

  export type Fell = {
    event: "fell";
    [key: string]: unknown;
  };

  export type NextOni = {
    event: "next_oni";
    [key: string]: unknown;
  };

  export type Stands = {
    event: "stands";
    [key: string]: unknown;
  };

  export type Lesson = {
    event: "lesson";
    [key: string]: unknown;
  };

  export type TimeTurns = {
    event: "time_turns";
    [key: string]: unknown;
  };

  export type Won = {
    event: "won";
    [key: string]: unknown;
  };

  export type Lost = {
    event: "lost";
    [key: string]: unknown;
  };
}

/** What a seat is asked. Its `key` says which. */
export type Prompt = Prompt.HeroPrompt | Prompt.DiePrompt | Prompt.MovePrompt | Prompt.AttackPrompt;

/** The parts of `Prompt`. */
export declare namespace Prompt {
  export type HeroPrompt = {
    id: number;
    key: "hero";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type DiePrompt = {
    id: number;
    key: "die";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type MovePrompt = {
    id: number;
    key: "move";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type AttackPrompt = {
    id: number;
    key: "attack";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };
}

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
