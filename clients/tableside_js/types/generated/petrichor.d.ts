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
  rounds: number;
  votes: { [key in "frost" | "rain" | "sun" | "wind"]?: number[] };
  field: { [key: string]: Public.TileView };
  dice: number[];
  deck: number;
  discard: number;
  players: Public.PlayerView[];
  round: number;
  step: string;
  start_player: number;
  passed: number | null;
  played: "frost" | "rain" | "sun" | "wind" | null;
  happening: ("frost" | "rain" | "sun" | "wind")[];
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
    track_space: number;
    track: number;
    wheat: number;
    points: number;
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

  export type Round = {
    event: "round";
    round: number;
    rounds: number;
    seat: number;
  };

  export type Rolled = {
    event: "rolled";
    faces: (number | "harvest")[];
  };

  export type Picked = {
    event: "picked";
    card: "frost" | "rain" | "sun" | "wind";
    only_for?: number;
  };

  export type PacksPassed = {
    event: "packs_passed";
    count: number;
  };

  export type Played = {
    event: "played";
    seat: number;
    weather: "frost" | "rain" | "sun" | "wind";
    cards: ("frost" | "rain" | "sun" | "wind")[];
  };

  export type PlayedPair = {
    event: "played_pair";
    seat: number;
    weather: "frost" | "rain" | "sun" | "wind";
    cards: ("frost" | "rain" | "sun" | "wind")[];
  };

  export type PlayedExtra = {
    event: "played_extra";
    seat: number;
    weather: "frost" | "rain" | "sun" | "wind";
    cards: ("frost" | "rain" | "sun" | "wind")[];
  };

  export type NoAction = {
    event: "no_action";
    seat: number;
    weather: "frost" | "rain" | "sun" | "wind";
  };

  export type NewCloud = {
    event: "new_cloud";
    seat: number;
    tile: string;
    crop: string;
    count: number;
  };

  export type Added = {
    event: "added";
    seat: number;
    tile: string;
    crop: string;
    count: number;
  };

  export type AddedNone = {
    event: "added_none";
    seat: number;
  };

  export type TookBack = {
    event: "took_back";
    seat: number;
    tile: string;
    crop: string;
  };

  export type MovedCloud = {
    event: "moved_cloud";
    seat: number;
    tile: string;
    to: string;
    crop: string;
  };

  export type Merged = {
    event: "merged";
    tile: string;
    count: number;
  };

  export type Thundercloud = {
    event: "thundercloud";
    tile: string;
    count: number;
  };

  export type Burst = {
    event: "burst";
    tile: string;
    crop: string;
    count: number;
  };

  export type Fell = {
    event: "fell";
    seat: number;
    owner_seat: number;
    tile: string;
    crop: string;
  };

  export type Emptied = {
    event: "emptied";
    tile: string;
  };

  export type Grew = {
    event: "grew";
    tile: string;
    crop: string;
    needs: number;
    weather: "rain" | "sun" | null;
  };

  export type Sprouted = {
    event: "sprouted";
    tile: string;
    crop: string;
    needs: number;
    weather: "rain" | "sun" | null;
  };

  export type Withered = {
    event: "withered";
    tile: string;
    crop: string;
    needs: number;
    weather: "rain" | "sun" | null;
  };

  export type Ripened = {
    event: "ripened";
    tile: string;
    crop: string;
    weather: "frost" | "rain" | "sun" | "wind";
  };

  export type Voted = {
    event: "voted";
    seat: number;
    weather: "frost" | "rain" | "sun" | "wind";
    count: number;
  };

  export type TookVote = {
    event: "took_vote";
    seat: number;
    weather: "frost" | "rain" | "sun" | "wind";
  };

  export type DidNotVote = {
    event: "did_not_vote";
    seat: number;
  };

  export type LoweredDie = {
    event: "lowered_die";
    seat: number;
    face: number;
  };

  export type FinishedDie = {
    event: "finished_die";
    seat: number;
    count: number;
  };

  export type PassedFirst = {
    event: "passed_first";
    seat: number;
    count: number;
    start_seat: number;
  };

  export type Passed = {
    event: "passed";
    seat: number;
  };

  export type Discarded = {
    event: "discarded";
    seat: number;
    count: number;
  };

  export type Tie = {
    event: "tie";
    seat: number;
  };

  export type Forecast = {
    event: "forecast";
    weathers: ("frost" | "rain" | "sun" | "wind")[];
  };

  export type LastForecast = {
    event: "last_forecast";
    weathers: ("frost" | "rain" | "sun" | "wind")[];
  };

  export type Weather = {
    event: "weather";
    weather: "frost" | "rain" | "sun" | "wind";
    does: string;
  };

  export type Poured = {
    event: "poured";
    tile: string;
    crop: string;
    count: number;
  };

  export type Blew = {
    event: "blew";
    seat: number;
    owner_seat: number;
    tile: string;
    to: string;
  };

  export type Advanced = {
    event: "advanced";
    seat: number;
    weather: "frost" | "rain" | "sun" | "wind";
    points: number;
  };

  export type NoHarvest = {
    event: "no_harvest";
  };

  export type Harvest = {
    event: "harvest";
  };

  export type LastHarvest = {
    event: "last_harvest";
  };

  export type Reaped = {
    event: "reaped";
    tile: string;
    crop: string;
    growth: "none" | "ripe" | "sprout";
    row: number[];
  };

  export type Scored = {
    event: "scored";
    seat: number;
    count: number;
    place: string;
    points: number;
  };

  export type ScoredTied = {
    event: "scored_tied";
    seat: number;
    count: number;
    place: string;
    points: number;
  };

  export type WheatToken = {
    event: "wheat_token";
    seat: number;
    count: number;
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
      cards: ("frost" | "rain" | "sun" | "wind")[];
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

  export type FirstCloudPrompt = {
    id: number;
    key: "first_cloud";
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

  export type TurnPrompt = {
    id: number;
    key: "turn";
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

  export type LastTurnPrompt = {
    id: number;
    key: "last_turn";
    args: {
      seat: number;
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

  export type ExtraPrompt = {
    id: number;
    key: "extra";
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

  export type ActionPrompt = {
    id: number;
    key: "action";
    args: {
      weather: "frost" | "rain" | "sun" | "wind";
      does: string;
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

  export type SecondRainPrompt = {
    id: number;
    key: "second_rain";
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

  export type TakeBackPrompt = {
    id: number;
    key: "take_back";
    args: {
      count: number;
      tile: string;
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

  export type VotePrompt = {
    id: number;
    key: "vote";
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

  export type TiePrompt = {
    id: number;
    key: "tie";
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

  export type LastTiePrompt = {
    id: number;
    key: "last_tie";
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

  export type DoublePrompt = {
    id: number;
    key: "double";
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

  export type BlowPrompt = {
    id: number;
    key: "blow";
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
