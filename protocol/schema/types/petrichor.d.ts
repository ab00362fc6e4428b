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
export type Move =
  | Move.Play
  | Move.PlayPair
  | Move.Extra
  | Move.ExtraWithPair
  | Move.ExtraWithFour
  | Move.Pass
  | Move.EndTurn
  | Move.NewCloud
  | Move.AddDrops
  | Move.AddNone
  | Move.TakeBack
  | Move.MoveCloud
  | Move.LetFall
  | Move.StopRain
  | Move.Vote
  | Move.MoveVote
  | Move.NoVote
  | Move.LowerDie
  | Move.FinishDie
  | Move.Keep
  | Move.Pick
  | Move.SettleTie
  | Move.Blow;

/** The parts of `Move`. */
export declare namespace Move {
  export type Play = {
    action: "play";
    weather: "frost" | "rain" | "sun" | "wind";
    does: string;
  };

  export type PlayPair = {
    action: "play_pair";
    weather: "frost" | "rain" | "sun" | "wind";
    does: string;
    card: "frost" | "rain" | "sun" | "wind";
    other_card: "frost" | "rain" | "sun" | "wind";
  };

  export type Extra = {
    action: "extra";
    weather: "frost" | "rain" | "sun" | "wind";
    does: string;
  };

  export type ExtraWithPair = {
    action: "extra_with_pair";
    weather: "frost" | "rain" | "sun" | "wind";
    does: string;
    card: "frost" | "rain" | "sun" | "wind";
    other_card: "frost" | "rain" | "sun" | "wind";
  };

  export type ExtraWithFour = {
    action: "extra_with_four";
    weather: "frost" | "rain" | "sun" | "wind";
    does: string;
    first: "frost" | "rain" | "sun" | "wind";
    second: "frost" | "rain" | "sun" | "wind";
    third: "frost" | "rain" | "sun" | "wind";
    fourth: "frost" | "rain" | "sun" | "wind";
  };

  export type Pass = {
    action: "pass";
    outcome: string;
  };

  export type EndTurn = {
    action: "end_turn";
  };

  export type NewCloud = {
    action: "new_cloud";
    tile: string;
    crop: string;
  };

  export type AddDrops = {
    action: "add_drops";
    tile: string;
    crop: string;
    count: number;
    outcome: string;
  };

  export type AddNone = {
    action: "add_none";
  };

  export type TakeBack = {
    action: "take_back";
    tile: string;
    crop: string;
    outcome: string;
  };

  export type MoveCloud = {
    action: "move_cloud";
    tile: string;
    to: string;
    crop: string;
    outcome: string;
  };

  export type LetFall = {
    action: "let_fall";
    tile: string;
    crop: string;
    seat: number;
    outcome: string;
  };

  export type StopRain = {
    action: "stop_rain";
  };

  export type Vote = {
    action: "vote";
    weather: "frost" | "rain" | "sun" | "wind";
    does: string;
  };

  export type MoveVote = {
    action: "move_vote";
    weather: "frost" | "rain" | "sun" | "wind";
    does: string;
    source: "frost" | "rain" | "sun" | "wind";
  };

  export type NoVote = {
    action: "no_vote";
  };

  export type LowerDie = {
    action: "lower_die";
    face: number;
  };

  export type FinishDie = {
    action: "finish_die";
  };

  export type Keep = {
    action: "keep";
    first: "frost" | "rain" | "sun" | "wind";
    second: "frost" | "rain" | "sun" | "wind";
    third: "frost" | "rain" | "sun" | "wind";
    fourth: "frost" | "rain" | "sun" | "wind";
  };

  export type Pick = {
    action: "pick";
    card: "frost" | "rain" | "sun" | "wind";
    does: string;
  };

  export type SettleTie = {
    action: "settle_tie";
    weather: "frost" | "rain" | "sun" | "wind";
    does: string;
    other_weather: "frost" | "rain" | "sun" | "wind";
    other_does: string;
  };

  export type Blow = {
    action: "blow";
    tile: string;
    crop: string;
    seat: number;
    to: string;
    to_crop: string;
    outcome: string;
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
  | Event.Round
  | Event.Rolled
  | Event.Picked
  | Event.PacksPassed
  | Event.Played
  | Event.PlayedPair
  | Event.PlayedExtra
  | Event.NoAction
  | Event.NewCloud
  | Event.Added
  | Event.AddedNone
  | Event.TookBack
  | Event.MovedCloud
  | Event.Merged
  | Event.Thundercloud
  | Event.Burst
  | Event.Fell
  | Event.Emptied
  | Event.Grew
  | Event.Sprouted
  | Event.Withered
  | Event.Ripened
  | Event.Voted
  | Event.TookVote
  | Event.DidNotVote
  | Event.LoweredDie
  | Event.FinishedDie
  | Event.PassedFirst
  | Event.Passed
  | Event.Discarded
  | Event.Tie
  | Event.Forecast
  | Event.LastForecast
  | Event.Weather
  | Event.Poured
  | Event.Blew
  | Event.Advanced
  | Event.NoHarvest
  | Event.Harvest
  | Event.LastHarvest
  | Event.Reaped
  | Event.Scored
  | Event.ScoredTied
  | Event.WheatToken;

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

  export type Round = {
    event: "round";
    [key: string]: unknown;
  };

  export type Rolled = {
    event: "rolled";
    [key: string]: unknown;
  };

  export type Picked = {
    event: "picked";
    [key: string]: unknown;
  };

  export type PacksPassed = {
    event: "packs_passed";
    [key: string]: unknown;
  };

  export type Played = {
    event: "played";
    [key: string]: unknown;
  };

  export type PlayedPair = {
    event: "played_pair";
    [key: string]: unknown;
  };

  export type PlayedExtra = {
    event: "played_extra";
    [key: string]: unknown;
  };

  export type NoAction = {
    event: "no_action";
    [key: string]: unknown;
  };

  export type NewCloud = {
    event: "new_cloud";
    [key: string]: unknown;
  };

  export type Added = {
    event: "added";
    [key: string]: unknown;
  };

  export type AddedNone = {
    event: "added_none";
    [key: string]: unknown;
  };

  export type TookBack = {
    event: "took_back";
    [key: string]: unknown;
  };

  export type MovedCloud = {
    event: "moved_cloud";
    [key: string]: unknown;
  };

  export type Merged = {
    event: "merged";
    [key: string]: unknown;
  };

  export type Thundercloud = {
    event: "thundercloud";
    [key: string]: unknown;
  };

  export type Burst = {
    event: "burst";
    [key: string]: unknown;
  };

  export type Fell = {
    event: "fell";
    [key: string]: unknown;
  };

  export type Emptied = {
    event: "emptied";
    [key: string]: unknown;
  };

  export type Grew = {
    event: "grew";
    [key: string]: unknown;
  };

  export type Sprouted = {
    event: "sprouted";
    [key: string]: unknown;
  };

  export type Withered = {
    event: "withered";
    [key: string]: unknown;
  };

  export type Ripened = {
    event: "ripened";
    [key: string]: unknown;
  };

  export type Voted = {
    event: "voted";
    [key: string]: unknown;
  };

  export type TookVote = {
    event: "took_vote";
    [key: string]: unknown;
  };

  export type DidNotVote = {
    event: "did_not_vote";
    [key: string]: unknown;
  };

  export type LoweredDie = {
    event: "lowered_die";
    [key: string]: unknown;
  };

  export type FinishedDie = {
    event: "finished_die";
    [key: string]: unknown;
  };

  export type PassedFirst = {
    event: "passed_first";
    [key: string]: unknown;
  };

  export type Passed = {
    event: "passed";
    [key: string]: unknown;
  };

  export type Discarded = {
    event: "discarded";
    [key: string]: unknown;
  };

  export type Tie = {
    event: "tie";
    [key: string]: unknown;
  };

  export type Forecast = {
    event: "forecast";
    [key: string]: unknown;
  };

  export type LastForecast = {
    event: "last_forecast";
    [key: string]: unknown;
  };

  export type Weather = {
    event: "weather";
    [key: string]: unknown;
  };

  export type Poured = {
    event: "poured";
    [key: string]: unknown;
  };

  export type Blew = {
    event: "blew";
    [key: string]: unknown;
  };

  export type Advanced = {
    event: "advanced";
    [key: string]: unknown;
  };

  export type NoHarvest = {
    event: "no_harvest";
    [key: string]: unknown;
  };

  export type Harvest = {
    event: "harvest";
    [key: string]: unknown;
  };

  export type LastHarvest = {
    event: "last_harvest";
    [key: string]: unknown;
  };

  export type Reaped = {
    event: "reaped";
    [key: string]: unknown;
  };

  export type Scored = {
    event: "scored";
    [key: string]: unknown;
  };

  export type ScoredTied = {
    event: "scored_tied";
    [key: string]: unknown;
  };

  export type WheatToken = {
    event: "wheat_token";
    [key: string]: unknown;
  };
}

/** What a seat is asked. Its `key` says which. */
export type Prompt =
  | Prompt.DraftPrompt
  | Prompt.FirstCloudPrompt
  | Prompt.TurnPrompt
  | Prompt.LastTurnPrompt
  | Prompt.ExtraPrompt
  | Prompt.ActionPrompt
  | Prompt.SecondRainPrompt
  | Prompt.TakeBackPrompt
  | Prompt.VotePrompt
  | Prompt.DiscardPrompt
  | Prompt.TiePrompt
  | Prompt.LastTiePrompt
  | Prompt.DoublePrompt
  | Prompt.BlowPrompt;

/** The parts of `Prompt`. */
export declare namespace Prompt {
  export type DraftPrompt = {
    id: number;
    key: "draft";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type FirstCloudPrompt = {
    id: number;
    key: "first_cloud";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type TurnPrompt = {
    id: number;
    key: "turn";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type LastTurnPrompt = {
    id: number;
    key: "last_turn";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type ExtraPrompt = {
    id: number;
    key: "extra";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type ActionPrompt = {
    id: number;
    key: "action";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type SecondRainPrompt = {
    id: number;
    key: "second_rain";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type TakeBackPrompt = {
    id: number;
    key: "take_back";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type VotePrompt = {
    id: number;
    key: "vote";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type DiscardPrompt = {
    id: number;
    key: "discard";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type TiePrompt = {
    id: number;
    key: "tie";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type LastTiePrompt = {
    id: number;
    key: "last_tie";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type DoublePrompt = {
    id: number;
    key: "double";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };

  export type BlowPrompt = {
    id: number;
    key: "blow";
    args: {
      [key: string]: unknown;
    };
    optional: boolean;
    moves: Move[];
  };
}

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
