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
  players: Public.PlayerView[];
  tiles: { [key: string]: Public.TileView };
  oni: (Public.OniView | null)[];
  deck: number;
  slots: (string | null)[];
  loop: number;
  round: number;
  step: "die" | "fight" | "heroes" | "move" | "over";
  start_player: number;
  dice: number[];
  beaten: number;
  total: number;
};

/** The parts of `Public`. */
export declare namespace Public {
  export type PlayerView = {
    space: string;
    hero: string | null;
    kb: number;
    companions: string[];
    items: string[];
    has_attacked: boolean;
  };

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
  | Event.GameFailed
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
  | Event.TeamChosen
  | Event.TimeIsUp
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
  };

  export type Joined = {
    event: "joined";
    seat: number;
  };

  export type SeatFreed = {
    event: "seat_freed";
    seat: number;
  };

  export type HostChanged = {
    event: "host_changed";
    seat: number;
  };

  export type Started = {
    event: "started";
  };

  export type BotTookOver = {
    event: "bot_took_over";
    seat: number;
  };

  export type Returned = {
    event: "returned";
    seat: number;
  };

  export type MovedDevice = {
    event: "moved_device";
    seat: number;
  };

  export type Resized = {
    event: "resized";
    count: number;
  };

  export type Undone = {
    event: "undone";
    seat: number;
  };

  export type TimedOut = {
    event: "timed_out";
    seat: number;
  };

  export type ClockSet = {
    event: "clock_set";
    seconds: number;
  };

  export type ClockOff = {
    event: "clock_off";
  };

  export type Paused = {
    event: "paused";
  };

  export type PausedForNobody = {
    event: "paused_for_nobody";
  };

  export type Resumed = {
    event: "resumed";
  };

  export type Abandoned = {
    event: "abandoned";
    seat: number;
  };

  export type TooLong = {
    event: "too_long";
  };

  export type GameFailed = {
    event: "game_failed";
  };

  export type EndedByOperator = {
    event: "ended_by_operator";
  };

  export type Rematch = {
    event: "rematch";
    seat: number;
    table: string;
  };

  export type SeatAsked = {
    event: "seat_asked";
    seat: number;
    name: string;
  };

  export type BotProposed = {
    event: "bot_proposed";
    seat: number;
    for_seat: number;
  };

  export type EndProposed = {
    event: "end_proposed";
    seat: number;
  };

  export type Agreed = {
    event: "agreed";
    seat: number;
  };

  export type Declined = {
    event: "declined";
    seat: number;
  };

  export type Withdrawn = {
    event: "withdrawn";
  };

  export type SeatTakenOver = {
    event: "seat_taken_over";
    seat: number;
    name: string;
  };

  export type SeatGivenByOperator = {
    event: "seat_given_by_operator";
    seat: number;
    name: string;
  };

  export type SeatTakenBack = {
    event: "seat_taken_back";
    seat: number;
  };

  export type SeatGivenByOrganiser = {
    event: "seat_given_by_organiser";
    seat: number;
    name: string;
  };

  export type EndedByOrganiser = {
    event: "ended_by_organiser";
  };

  export type PlayedFor = {
    event: "played_for";
    seat: number;
  };

  export type TeamChosen = {
    event: "team_chosen";
    seat: number;
    team: string;
  };

  export type TimeIsUp = {
    event: "time_is_up";
    seat: number;
  };

  export type JoinedLate = {
    event: "joined_late";
    seat: number;
  };

  export type SeatsSwapped = {
    event: "seats_swapped";
  };

  export type SeatsShuffled = {
    event: "seats_shuffled";
  };

  export type StayedAway = {
    event: "stayed_away";
    name: string;
  };

  export type Resigned = {
    event: "resigned";
    seat: number;
  };

  export type TakeBackAsked = {
    event: "take_back_asked";
    seat: number;
  };

  export type TakenBack = {
    event: "taken_back";
    seat: number;
    to: number;
  };

  export type TakenBackRevealed = {
    event: "taken_back_revealed";
    seat: number;
    to: number;
  };

  export type Finished = {
    event: "finished";
  };

  export type FirstOni = {
    event: "first_oni";
    oni: string;
    strength: number;
  };

  export type ChoseHero = {
    event: "chose_hero";
    seat: number;
    hero: string;
  };

  export type Round = {
    event: "round";
    round: number;
    dice: number[];
  };

  export type Recruited = {
    event: "recruited";
    seat: number;
    companion: string;
    cost: number;
  };

  export type Refilled = {
    event: "refilled";
    face: number;
    companion: string;
  };

  export type Walked = {
    event: "walked";
    seat: number;
    face: number;
    to: string;
  };

  export type FoundCompanion = {
    event: "found_companion";
    seat: number;
    card: string;
  };

  export type FoundItem = {
    event: "found_item";
    seat: number;
    card: string;
  };

  export type FoundNothing = {
    event: "found_nothing";
    seat: number;
  };

  export type Poisoned = {
    event: "poisoned";
    seat: number;
    poison: number;
    count: number;
  };

  export type Immune = {
    event: "immune";
    seat: number;
  };

  export type Fight = {
    event: "fight";
    oni: string;
    strength: number;
  };

  export type Attacked = {
    event: "attacked";
    seat: number;
    card: string;
    item: string | null;
  };

  export type AttackedWithItem = {
    event: "attacked_with_item";
    seat: number;
    card: string;
    item: string | null;
  };

  export type TraitWeak = {
    event: "trait_weak";
    oni: string;
    kind: "beast" | "blade" | "might" | "spirit";
    limit: number;
    count: number;
  };

  export type TraitProof = {
    event: "trait_proof";
    oni: string;
    kind: "beast" | "blade" | "might" | "spirit";
    limit: number;
    count: number;
  };

  export type TraitDullsDice = {
    event: "trait_dulls_dice";
    oni: string;
    kind: "beast" | "blade" | "might" | "spirit";
    limit: number;
    count: number;
  };

  export type TraitWardsItems = {
    event: "trait_wards_items";
    oni: string;
    kind: "beast" | "blade" | "might" | "spirit";
    limit: number;
    count: number;
  };

  export type TraitScornsHeroes = {
    event: "trait_scorns_heroes";
    oni: string;
    kind: "beast" | "blade" | "might" | "spirit";
    limit: number;
    count: number;
  };

  export type TraitAvenges = {
    event: "trait_avenges";
    oni: string;
    kind: "beast" | "blade" | "might" | "spirit";
    limit: number;
    count: number;
  };

  export type Rolled = {
    event: "rolled";
    seat: number;
    dice: number[];
  };

  export type Hit = {
    event: "hit";
    worth: number;
    total: number;
    strength: number;
  };

  export type Fell = {
    event: "fell";
    oni: string;
  };

  export type NextOni = {
    event: "next_oni";
    oni: string;
    strength: number;
    number: number;
  };

  export type Stands = {
    event: "stands";
    oni: string;
    short: number;
  };

  export type Lesson = {
    event: "lesson";
    oni: string;
    kind: "beast" | "blade" | "might" | "spirit" | null;
    amount: number;
  };

  export type TimeTurns = {
    event: "time_turns";
    loop: number;
    count: number;
  };

  export type Won = {
    event: "won";
    loop: number;
  };

  export type Lost = {
    event: "lost";
  };
}

/** What a seat is asked. Its `key` says which. */
export type Prompt = Prompt.HeroPrompt | Prompt.DiePrompt | Prompt.MovePrompt | Prompt.AttackPrompt;

/** The parts of `Prompt`. */
export declare namespace Prompt {
  export type HeroPrompt = {
    id: number;
    key: "hero";
    args: {};
    optional: boolean;
    moves: Move[];
    open?: { [key: string]: {
      kind: "number" | "text";
      min: number;
      max: number;
    } };
    default?: Move;
  };

  export type DiePrompt = {
    id: number;
    key: "die";
    args: {
      kb: number;
    };
    optional: boolean;
    moves: Move[];
    open?: { [key: string]: {
      kind: "number" | "text";
      min: number;
      max: number;
    } };
    default?: Move;
  };

  export type MovePrompt = {
    id: number;
    key: "move";
    args: {
      face: number;
    };
    optional: boolean;
    moves: Move[];
    open?: { [key: string]: {
      kind: "number" | "text";
      min: number;
      max: number;
    } };
    default?: Move;
  };

  export type AttackPrompt = {
    id: number;
    key: "attack";
    args: {
      oni: string;
      strength: number;
      number: number;
    };
    optional: boolean;
    moves: Move[];
    open?: { [key: string]: {
      kind: "number" | "text";
      min: number;
      max: number;
    } };
    default?: Move;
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
