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
  lands: { [key in "autumn" | "spring" | "summer" | "winter"]?: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm" | null)[] };
  deck: number;
  discard: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm")[];
  storm_used: boolean;
  space: number;
  leader: number;
  active: number;
  actions_left: number;
  drawn: number;
};

/** The parts of `Public`. */
export declare namespace Public {
  export type PlayerView = {
    hand: number;
    notebooks: { [key in "autumn" | "spring" | "summer" | "winter"]?: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm")[] };
    collected: number;
  };
}

/** What only one seat sees. */
export type Private = {
  hand: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm")[];
  drawn: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm")[];
};

/** An answer to a prompt. Its `action` says which. */
export type Move =
  | Move.Draw
  | Move.Pass
  | Move.Storm
  | Move.Discard
  | Move.Place
  | Move.Swap
  | Move.Witch
  | Move.Shepherd
  | Move.Knight
  | Move.Royals
  | Move.Jester
  | Move.Wolf;

/** The parts of `Move`. */
export declare namespace Move {
  export type Draw = {
    action: "draw";
  };

  export type Pass = {
    action: "pass";
  };

  export type Storm = {
    action: "storm";
  };

  export type Discard = {
    action: "discard";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Place = {
    action: "place";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    notebook: "autumn" | "spring" | "summer" | "winter";
  };

  export type Swap = {
    action: "swap";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    notebook: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Witch = {
    action: "witch";
    count: number;
  };

  export type Shepherd = {
    action: "shepherd";
    land: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    other_land: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Knight = {
    action: "knight";
    seat: number;
    notebook: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    land: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Royals = {
    action: "royals";
    notebook: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    other_notebook: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Jester = {
    action: "jester";
    seat: number;
    notebook: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    other_seat: number;
    other_notebook: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Wolf = {
    action: "wolf";
    notebook: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    other_seat: number;
    other_notebook: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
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
  | Event.Season
  | Event.Travelled
  | Event.Drew
  | Event.Got
  | Event.Passed
  | Event.Placed
  | Event.Swapped
  | Event.Discarded
  | Event.Collected
  | Event.Witch
  | Event.Shepherd
  | Event.Knight
  | Event.Royals
  | Event.Jester
  | Event.Wolf
  | Event.Storm
  | Event.StormDrawn
  | Event.LandChanged;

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

  export type Season = {
    event: "season";
    season: "autumn" | "spring" | "summer" | "winter";
    seat: number;
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    other_card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Travelled = {
    event: "travelled";
    space: number;
  };

  export type Drew = {
    event: "drew";
    seat: number;
    count: number;
  };

  export type Got = {
    event: "got";
    cards: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm")[];
    only_for?: number;
  };

  export type Passed = {
    event: "passed";
    seat: number;
  };

  export type Placed = {
    event: "placed";
    seat: number;
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    notebook: "autumn" | "spring" | "summer" | "winter";
  };

  export type Swapped = {
    event: "swapped";
    seat: number;
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    notebook: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Discarded = {
    event: "discarded";
    seat: number;
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Collected = {
    event: "collected";
    seat: number;
    count: number;
    total: number;
  };

  export type Witch = {
    event: "witch";
    seat: number;
    count: number;
  };

  export type Shepherd = {
    event: "shepherd";
    seat: number;
    land: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    other_land: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Knight = {
    event: "knight";
    seat: number;
    owner_seat: number;
    notebook: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    land: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Royals = {
    event: "royals";
    seat: number;
    notebook: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    other_notebook: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Jester = {
    event: "jester";
    seat: number;
    owner_seat: number;
    notebook: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    other_seat: number;
    other_notebook: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Wolf = {
    event: "wolf";
    seat: number;
    notebook: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    other_seat: number;
    other_notebook: "autumn" | "spring" | "summer" | "winter";
    take: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };

  export type Storm = {
    event: "storm";
    seat: number;
  };

  export type StormDrawn = {
    event: "storm_drawn";
    seat: number;
  };

  export type LandChanged = {
    event: "land_changed";
    land: "autumn" | "spring" | "summer" | "winter";
    card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
    other_card: "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm";
  };
}

/** What a seat is asked. Its `key` says which. */
export type Prompt =
  | Prompt.ActionPrompt
  | Prompt.WitchPrompt
  | Prompt.DiscardPrompt
  | Prompt.StormPrompt;

/** The parts of `Prompt`. */
export declare namespace Prompt {
  export type ActionPrompt = {
    id: number;
    key: "action";
    args: {
      actions_left: number;
      lands: { [key in "autumn" | "spring" | "summer" | "winter"]?: ("jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf" | "storm")[] };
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

  export type WitchPrompt = {
    id: number;
    key: "witch";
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

  export type DiscardPrompt = {
    id: number;
    key: "discard";
    args: {
      count: number;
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

  export type StormPrompt = {
    id: number;
    key: "storm";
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
}

/** The game's components, as `describe` gives them. */
export type Pack = {
  storm: boolean;
  cards: { [key in "jester" | "knight" | "royals" | "shepherd" | "witch" | "wolf"]?: number };
};
