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
  bag: number;
  spent: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
  market: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
  decks: number[];
  display: Public.CardView[];
  piles: { [key in "forest" | "mountain" | "water"]?: number };
  closed: ("forest" | "mountain" | "water")[];
  reserve: { [key: string]: Public.CellView };
  contract: string;
  requests: string[];
  dice: string[];
  round: number;
  last_round: number | null;
  phase: "arrival" | "assistants" | "over" | "researchers";
  active: number;
  challenge: Public.ChallengeView | null;
  task: string | null;
  steps_left: number;
  tokens: { [key: string]: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim" };
};

/** The parts of `Public`. */
export declare namespace Public {
  export type PlayerView = {
    row: number;
    coins: number;
    contracts: string[] | null;
    column: string;
    space: string | null;
    xp: number;
    tiles: Public.TerrainTileView[];
    skills: ("collect" | "fly" | "keen_eye" | "rehome" | "reroll" | "track" | "long_stride" | "pause" | "reach" | "stride")[];
    spent_skills: ("collect" | "fly" | "keen_eye" | "rehome" | "reroll" | "track" | "long_stride" | "pause" | "reach" | "stride")[];
    cryptids: { [key: string]: "given" | "held" | "rehomed" };
    requests: string[];
    evidence: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
    points: number;
  };

  export type TerrainTileView = {
    terrain: "forest" | "mountain" | "water";
    design: string;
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

  export type ChallengeView = {
    cryptid: string;
    put_up: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
    dice: ("green" | "red" | "yellow")[];
    yellow_counts: boolean;
  };
}

/** What only one seat sees. */
export type Private = {
  contracts: string[];
};

/** An answer to a prompt. Its `action` says which. */
export type Move =
  | Move.Arrive
  | Move.Mark
  | Move.MarkOne
  | Move.Travel
  | Move.Fly
  | Move.Collect
  | Move.Track
  | Move.TrackKeeping
  | Move.Challenge
  | Move.Reroll
  | Move.CountYellow
  | Move.Fail
  | Move.Rehome
  | Move.Settle
  | Move.FillRequest
  | Move.Reset
  | Move.Refill
  | Move.Replace
  | Move.TakeBonus
  | Move.Shift
  | Move.Decline
  | Move.StepUp
  | Move.StepDown
  | Move.PaidStep
  | Move.Learn
  | Move.Restore
  | Move.NewMarket
  | Move.NewCards
  | Move.Buy
  | Move.Sell
  | Move.Lay
  | Move.DrawTerrain
  | Move.EndTurn;

/** The parts of `Move`. */
export declare namespace Move {
  export type Arrive = {
    action: "arrive";
    city: string;
  };

  export type Mark = {
    action: "mark";
    cryptid: string;
    other_cryptid: string;
  };

  export type MarkOne = {
    action: "mark_one";
    cryptid: string;
  };

  export type Travel = {
    action: "travel";
    to: string;
    finds: string;
    steps: number;
    using: "a_skill" | "main_action" | "main_move" | "paused_move";
  };

  export type Fly = {
    action: "fly";
    to: string;
    finds: string;
  };

  export type Collect = {
    action: "collect";
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
    space: string;
    using: "a_skill" | "main_action" | "main_move" | "paused_move";
  };

  export type Track = {
    action: "track";
    cryptid: string;
    pairs: number;
    using: "a_skill" | "main_action" | "main_move" | "paused_move";
  };

  export type TrackKeeping = {
    action: "track_keeping";
    cryptid: string;
    keep: string;
    pairs: number;
    using: "a_skill" | "main_action" | "main_move" | "paused_move";
  };

  export type Challenge = {
    action: "challenge";
    cryptid: string;
    pairs: number;
    dice: number;
    using: "a_skill" | "main_action" | "main_move" | "paused_move";
  };

  export type Reroll = {
    action: "reroll";
    red: number;
    yellow: number;
    green: number;
  };

  export type CountYellow = {
    action: "count_yellow";
  };

  export type Fail = {
    action: "fail";
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
  };

  export type Rehome = {
    action: "rehome";
    cryptid: string;
    points: number;
    using: "a_skill" | "main_action" | "main_move" | "paused_move";
  };

  export type Settle = {
    action: "settle";
    cell: string;
    cells: string;
    coins: number;
    xp: number;
    steps: number;
  };

  export type FillRequest = {
    action: "fill_request";
    request: string;
    cryptid: string;
    other_cryptid: string;
    using: "a_skill" | "main_action" | "main_move" | "paused_move";
  };

  export type Reset = {
    action: "reset";
    evidence: string;
  };

  export type Refill = {
    action: "refill";
    evidence: string;
  };

  export type Replace = {
    action: "replace";
    cryptid: string;
  };

  export type TakeBonus = {
    action: "take_bonus";
    gives: "coins" | "steps" | "xp";
    amount: number;
  };

  export type Shift = {
    action: "shift";
    direction: "down" | "up";
    steps: number;
    row: number;
  };

  export type Decline = {
    action: "decline";
  };

  export type StepUp = {
    action: "step_up";
    row: number;
  };

  export type StepDown = {
    action: "step_down";
    die: string;
    row: number;
  };

  export type PaidStep = {
    action: "paid_step";
    direction: "down" | "up";
    row: number;
  };

  export type Learn = {
    action: "learn";
    skill:
      | "collect"
      | "fly"
      | "keen_eye"
      | "rehome"
      | "reroll"
      | "track"
      | "long_stride"
      | "pause"
      | "reach"
      | "stride";
    does: string;
    cost: number;
  };

  export type Restore = {
    action: "restore";
    skill:
      | "collect"
      | "fly"
      | "keen_eye"
      | "rehome"
      | "reroll"
      | "track"
      | "long_stride"
      | "pause"
      | "reach"
      | "stride";
    cost: number;
  };

  export type NewMarket = {
    action: "new_market";
  };

  export type NewCards = {
    action: "new_cards";
    cryptid: string;
  };

  export type Buy = {
    action: "buy";
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
    price: number;
  };

  export type Sell = {
    action: "sell";
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
    price: number;
  };

  export type Lay = {
    action: "lay";
    terrain: "forest" | "mountain" | "water";
    design: string;
    cell: string;
    cells: string;
  };

  export type DrawTerrain = {
    action: "draw_terrain";
    terrain: "forest" | "mountain" | "water";
  };

  export type EndTurn = {
    action: "end_turn";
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
  | Event.Order
  | Event.Arrived
  | Event.Marked
  | Event.Round
  | Event.LastRound
  | Event.Assistants
  | Event.Travelled
  | Event.Flew
  | Event.UsedSkill
  | Event.Collected
  | Event.CollectedNearby
  | Event.Refill
  | Event.Scattered
  | Event.PassedOn
  | Event.Reset
  | Event.Displayed
  | Event.Replaced
  | Event.Discovered
  | Event.Challenged
  | Event.ChallengedWithoutStake
  | Event.Rolled
  | Event.Failed
  | Event.Ability
  | Event.Gained
  | Event.GotToken
  | Event.NoSlot
  | Event.Rehomed
  | Event.FilledRequest
  | Event.Stepped
  | Event.PaidToStep
  | Event.Learned
  | Event.Restored
  | Event.Bought
  | Event.Sold
  | Event.NewMarket
  | Event.Laid
  | Event.DrewTerrain
  | Event.Closed
  | Event.ReserveFull;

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

  export type Order = {
    event: "order";
    order_seat: number[];
  };

  export type Arrived = {
    event: "arrived";
    seat: number;
    city: string;
  };

  export type Marked = {
    event: "marked";
    seat: number;
    cryptids: string[];
  };

  export type Round = {
    event: "round";
    round: number;
  };

  export type LastRound = {
    event: "last_round";
    round: number;
  };

  export type Assistants = {
    event: "assistants";
    dice: string[];
  };

  export type Travelled = {
    event: "travelled";
    seat: number;
    to: string;
    steps: number;
    using: "a_skill" | "main_action" | "main_move" | "paused_move";
  };

  export type Flew = {
    event: "flew";
    seat: number;
    to: string;
  };

  export type UsedSkill = {
    event: "used_skill";
    seat: number;
    skill:
      | "collect"
      | "fly"
      | "keen_eye"
      | "rehome"
      | "reroll"
      | "track"
      | "long_stride"
      | "pause"
      | "reach"
      | "stride";
  };

  export type Collected = {
    event: "collected";
    seat: number;
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
    space: string;
  };

  export type CollectedNearby = {
    event: "collected_nearby";
    seat: number;
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
    space: string;
  };

  export type Refill = {
    event: "refill";
    seat: number;
    evidence: string;
    new_evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
  };

  export type Scattered = {
    event: "scattered";
    back: string;
    space: string;
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
  };

  export type PassedOn = {
    event: "passed_on";
    back: string;
    space: string;
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
  };

  export type Reset = {
    event: "reset";
    seat: number;
  };

  export type Displayed = {
    event: "displayed";
    cryptid: string;
    level: number;
    habitat: string;
    needs: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
  };

  export type Replaced = {
    event: "replaced";
    seat: number;
    cryptid: string;
  };

  export type Discovered = {
    event: "discovered";
    seat: number;
    cryptid: string;
    points: number;
    lore: string;
  };

  export type Challenged = {
    event: "challenged";
    seat: number;
    cryptid: string;
    stake: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
  };

  export type ChallengedWithoutStake = {
    event: "challenged_without_stake";
    seat: number;
    cryptid: string;
  };

  export type Rolled = {
    event: "rolled";
    dice: ("green" | "red" | "yellow")[];
  };

  export type Failed = {
    event: "failed";
    seat: number;
    cryptid: string;
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
  };

  export type Ability = {
    event: "ability";
    seat: number;
    cryptid: string;
  };

  export type Gained = {
    event: "gained";
    seat: number;
    gives: "coins" | "evidence" | "restore" | "rumour" | "steps" | "xp";
    amount: number;
  };

  export type GotToken = {
    event: "got_token";
    seat: number;
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
  };

  export type NoSlot = {
    event: "no_slot";
    seat: number;
  };

  export type Rehomed = {
    event: "rehomed";
    seat: number;
    cryptid: string;
    cells: string;
    points: number;
  };

  export type FilledRequest = {
    event: "filled_request";
    seat: number;
    request: string;
    cryptids: string[];
  };

  export type Stepped = {
    event: "stepped";
    seat: number;
    direction: "down" | "up";
    row: number;
  };

  export type PaidToStep = {
    event: "paid_to_step";
    seat: number;
  };

  export type Learned = {
    event: "learned";
    seat: number;
    skill:
      | "collect"
      | "fly"
      | "keen_eye"
      | "rehome"
      | "reroll"
      | "track"
      | "long_stride"
      | "pause"
      | "reach"
      | "stride";
    does: string;
  };

  export type Restored = {
    event: "restored";
    seat: number;
    skill:
      | "collect"
      | "fly"
      | "keen_eye"
      | "rehome"
      | "reroll"
      | "track"
      | "long_stride"
      | "pause"
      | "reach"
      | "stride";
  };

  export type Bought = {
    event: "bought";
    seat: number;
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
    price: number;
  };

  export type Sold = {
    event: "sold";
    seat: number;
    evidence: "bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim";
    price: number;
  };

  export type NewMarket = {
    event: "new_market";
    seat: number;
    market: ("bones" | "eyewitness" | "footprint" | "rumour" | "shadow" | "sky" | "victim")[];
  };

  export type Laid = {
    event: "laid";
    seat: number;
    terrain: "forest" | "mountain" | "water";
    cells: string;
  };

  export type DrewTerrain = {
    event: "drew_terrain";
    seat: number;
    terrain: "forest" | "mountain" | "water";
    design: string;
  };

  export type Closed = {
    event: "closed";
    terrain: "forest" | "mountain" | "water";
  };

  export type ReserveFull = {
    event: "reserve_full";
    round: number;
  };
}

/** What a seat is asked. Its `key` says which. */
export type Prompt =
  | Prompt.CityPrompt
  | Prompt.MarkersPrompt
  | Prompt.ResearcherPrompt
  | Prompt.AssistantPrompt
  | Prompt.AssistantSteppedPrompt
  | Prompt.AssistantMustMarkPrompt
  | Prompt.RefillPrompt
  | Prompt.ReplacePrompt
  | Prompt.ResetBonusPrompt
  | Prompt.StepPrompt
  | Prompt.RestorePrompt
  | Prompt.ChallengePrompt
  | Prompt.SettlePrompt
  | Prompt.LayPrompt
  | Prompt.DrawTerrainPrompt;

/** The parts of `Prompt`. */
export declare namespace Prompt {
  export type CityPrompt = {
    id: number;
    key: "city";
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

  export type MarkersPrompt = {
    id: number;
    key: "markers";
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

  export type ResearcherPrompt = {
    id: number;
    key: "researcher";
    args: {
      moves: number;
      actions: number;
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

  export type AssistantPrompt = {
    id: number;
    key: "assistant";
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

  export type AssistantSteppedPrompt = {
    id: number;
    key: "assistant_stepped";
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

  export type AssistantMustMarkPrompt = {
    id: number;
    key: "assistant_must_mark";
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

  export type RefillPrompt = {
    id: number;
    key: "refill";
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

  export type ReplacePrompt = {
    id: number;
    key: "replace";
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

  export type ResetBonusPrompt = {
    id: number;
    key: "reset_bonus";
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

  export type StepPrompt = {
    id: number;
    key: "step";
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

  export type RestorePrompt = {
    id: number;
    key: "restore";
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

  export type ChallengePrompt = {
    id: number;
    key: "challenge";
    args: {
      cryptid: string;
      dice: ("green" | "red" | "yellow")[];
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

  export type SettlePrompt = {
    id: number;
    key: "settle";
    args: {
      cryptid: string;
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

  export type LayPrompt = {
    id: number;
    key: "lay";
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

  export type DrawTerrainPrompt = {
    id: number;
    key: "draw_terrain";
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
}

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
