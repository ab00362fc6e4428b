// Written by `tableside schema`. Edits will be lost.

/** All that one viewer may see of a table. Each game's own file fills in the three types. */
export type View<Public = unknown, Private = unknown, Prompt = PromptView> = {
  table: TableView;
  /** The viewer's seat, or null for a spectator. */
  you: number | null;
  /** Null until the game starts. */
  public: Public | null;
  /** Null until the game starts, and for a spectator. */
  private: Private | null;
  /** Null unless the viewer is being asked. */
  prompt: Prompt | null;
};

/** The view of a seat that is being asked, which is what a bot is given. */
export type PromptedView<Public = unknown, Private = unknown, Prompt = PromptView> = {
  table: TableView;
  you: number;
  public: Public;
  private: Private;
  prompt: Prompt;
};

/** For each request's `type`, its own fields. */
export type Requests = {
  create_night: Omit<CreateNightRequest, "type" | "id">;
  nights: Omit<NightsRequest, "type" | "id">;
  attend: Omit<AttendRequest, "type" | "id">;
  unfollow_night: Omit<UnfollowNightRequest, "type" | "id">;
  set_night: Omit<SetNightRequest, "type" | "id">;
  set_guest: Omit<SetGuestRequest, "type" | "id">;
  plan_tables: Omit<PlanTablesRequest, "type" | "id">;
  set_tables: Omit<SetTablesRequest, "type" | "id">;
  seat_guest: Omit<SeatGuestRequest, "type" | "id">;
  run_table: Omit<RunTableRequest, "type" | "id">;
  export_night: Omit<ExportNightRequest, "type" | "id">;
  hello: Omit<HelloRequest, "type" | "id">;
  ping: Omit<PingRequest, "type" | "id">;
  games: Omit<GamesRequest, "type" | "id">;
  describe: Omit<DescribeRequest, "type" | "id">;
  tables: Omit<TablesRequest, "type" | "id">;
  create: Omit<CreateRequest, "type" | "id">;
  join: Omit<JoinRequest, "type" | "id">;
  watch: Omit<WatchRequest, "type" | "id">;
  add_bot: Omit<AddBotRequest, "type" | "id">;
  start: Omit<StartRequest, "type" | "id">;
  move: Omit<MoveRequest, "type" | "id">;
  sync: Omit<SyncRequest, "type" | "id">;
  leave: Omit<LeaveRequest, "type" | "id">;
  lobby: Omit<LobbyRequest, "type" | "id">;
  chat: Omit<ChatRequest, "type" | "id">;
  undo: Omit<UndoRequest, "type" | "id">;
  wave_on: Omit<WaveOnRequest, "type" | "id">;
  hint: Omit<HintRequest, "type" | "id">;
  standing: Omit<StandingRequest, "type" | "id">;
  learn: Omit<LearnRequest, "type" | "id">;
  end_lesson: Omit<EndLessonRequest, "type" | "id">;
  history: Omit<HistoryRequest, "type" | "id">;
  detach: Omit<DetachRequest, "type" | "id">;
  rematch: Omit<RematchRequest, "type" | "id">;
  transfer: Omit<TransferRequest, "type" | "id">;
  claim: Omit<ClaimRequest, "type" | "id">;
  free_seat: Omit<FreeSeatRequest, "type" | "id">;
  seat_bot: Omit<SeatBotRequest, "type" | "id">;
  resize: Omit<ResizeRequest, "type" | "id">;
  set_clock: Omit<SetClockRequest, "type" | "id">;
  pause: Omit<PauseRequest, "type" | "id">;
  end: Omit<EndRequest, "type" | "id">;
  propose: Omit<ProposeRequest, "type" | "id">;
  vote: Omit<VoteRequest, "type" | "id">;
  seen: Omit<SeenRequest, "type" | "id">;
  follow_mine: Omit<FollowMineRequest, "type" | "id">;
  link_device: Omit<LinkDeviceRequest, "type" | "id">;
  devices: Omit<DevicesRequest, "type" | "id">;
  sign_out: Omit<SignOutRequest, "type" | "id">;
  make_recovery_key: Omit<MakeRecoveryKeyRequest, "type" | "id">;
  delete_identity: Omit<DeleteIdentityRequest, "type" | "id">;
  notifications: Omit<NotificationsRequest, "type" | "id">;
  notify: Omit<NotifyRequest, "type" | "id">;
  notify_device: Omit<NotifyDeviceRequest, "type" | "id">;
  swap_seats: Omit<SwapSeatsRequest, "type" | "id">;
  set_team: Omit<SetTeamRequest, "type" | "id">;
  shuffle_seats: Omit<ShuffleSeatsRequest, "type" | "id">;
  decline: Omit<DeclineRequest, "type" | "id">;
  resign: Omit<ResignRequest, "type" | "id">;
  set_table: Omit<SetTableRequest, "type" | "id">;
  spectators: Omit<SpectatorsRequest, "type" | "id">;
  remove_spectator: Omit<RemoveSpectatorRequest, "type" | "id">;
  offer_bot: Omit<OfferBotRequest, "type" | "id">;
};

/** For each request's `type`, its `ok`. */
export type Replies = {
  create_night: NightOk;
  nights: NightsOk;
  attend: GuestOk;
  unfollow_night: Ok;
  set_night: Ok;
  set_guest: Ok;
  plan_tables: PlanOk;
  set_tables: CodesOk;
  seat_guest: Ok;
  run_table: Ok;
  export_night: FileOk;
  hello: HelloOk;
  ping: PingOk;
  games: GamesOk;
  describe: DescribeOk;
  tables: TablesOk;
  create: TableOk;
  join: JoinOk;
  watch: Ok;
  add_bot: SeatOk;
  start: Ok;
  move: SeqOk;
  sync: Ok;
  leave: Ok;
  lobby: Ok;
  chat: Ok;
  undo: SeqOk;
  wave_on: Ok;
  hint: HintOk;
  standing: StandingOk;
  learn: TableOk;
  end_lesson: Ok;
  history: HistoryOk;
  detach: Ok;
  rematch: TableOk;
  transfer: TransferOk;
  claim: TableOk;
  free_seat: Ok;
  seat_bot: Ok;
  resize: Ok;
  set_clock: Ok;
  pause: Ok;
  end: Ok;
  propose: ProposalOk;
  vote: Ok;
  seen: SeenOk;
  follow_mine: Ok;
  link_device: TransferOk;
  devices: DevicesOk;
  sign_out: Ok;
  make_recovery_key: KeyOk;
  delete_identity: Ok;
  notifications: NotificationsOk;
  notify: Ok;
  notify_device: Ok;
  swap_seats: Ok;
  set_team: Ok;
  shuffle_seats: Ok;
  decline: Ok;
  resign: Ok;
  set_table: Ok;
  spectators: SpectatorsOk;
  remove_spectator: Ok;
  offer_bot: OfferOk;
};

/** Each push, by its `type`. */
export type Pushes = {
  snapshot: SnapshotPush;
  patch: PatchPush;
  presence: PresencePush;
  detached: DetachedPush;
  chat: ChatPush;
  lobby: LobbyPush;
  mine: MinePush;
  night: NightPush;
  night_patch: NightPatchPush;
  address: AddressPush;
};

/** Anything that a client sends. */
export type Request =
  | CreateNightRequest
  | NightsRequest
  | AttendRequest
  | UnfollowNightRequest
  | SetNightRequest
  | SetGuestRequest
  | PlanTablesRequest
  | SetTablesRequest
  | SeatGuestRequest
  | RunTableRequest
  | ExportNightRequest
  | HelloRequest
  | PingRequest
  | GamesRequest
  | DescribeRequest
  | TablesRequest
  | CreateRequest
  | JoinRequest
  | WatchRequest
  | AddBotRequest
  | StartRequest
  | MoveRequest
  | SyncRequest
  | LeaveRequest
  | LobbyRequest
  | ChatRequest
  | UndoRequest
  | WaveOnRequest
  | HintRequest
  | StandingRequest
  | LearnRequest
  | EndLessonRequest
  | HistoryRequest
  | DetachRequest
  | RematchRequest
  | TransferRequest
  | ClaimRequest
  | FreeSeatRequest
  | SeatBotRequest
  | ResizeRequest
  | SetClockRequest
  | PauseRequest
  | EndRequest
  | ProposeRequest
  | VoteRequest
  | SeenRequest
  | FollowMineRequest
  | LinkDeviceRequest
  | DevicesRequest
  | SignOutRequest
  | MakeRecoveryKeyRequest
  | DeleteIdentityRequest
  | NotificationsRequest
  | NotifyRequest
  | NotifyDeviceRequest
  | SwapSeatsRequest
  | SetTeamRequest
  | ShuffleSeatsRequest
  | DeclineRequest
  | ResignRequest
  | SetTableRequest
  | SpectatorsRequest
  | RemoveSpectatorRequest
  | OfferBotRequest;

/** Each request gets one of these. */
export type Reply = Replies[keyof Replies] | ErrorReply;

/** Anything that a server sends unasked. */
export type Push = Pushes[keyof Pushes];

export type CreateNightRequest = {
  type: "create_night";
  id: number;
  name: string;
  once?: string | null;
};

export type NightsRequest = {
  type: "nights";
  id: number;
  once?: string | null;
};

export type AttendRequest = {
  type: "attend";
  id: number;
  night: string;
  screen?: boolean | null;
  once?: string | null;
};

export type UnfollowNightRequest = {
  type: "unfollow_night";
  id: number;
  once?: string | null;
};

export type SetNightRequest = {
  type: "set_night";
  id: number;
  night: string;
  name?: string | null;
  open?: boolean | null;
  announcement?: string | null;
  tv?: string | null;
  once?: string | null;
};

export type SetGuestRequest = {
  type: "set_guest";
  id: number;
  night: string;
  guest?: string | null;
  name?: string | null;
  status?: "banned" | "gone" | "here" | "resting" | "screen" | null;
  wishes?: string[] | null;
  shares?: string | null;
  muted?: boolean | null;
  organiser?: boolean | null;
  claims?: string | null;
  same_as?: string | null;
  once?: string | null;
};

export type PlanTablesRequest = {
  type: "plan_tables";
  id: number;
  night: string;
  games?: string[] | null;
  once?: string | null;
};

export type SetTablesRequest = {
  type: "set_tables";
  id: number;
  night: string;
  tables: TablePlan[];
  once?: string | null;
};

export type TablePlan = {
  game: string;
  guests: string[];
  bots?: number | null;
  seats?: number | null;
  name?: string | null;
  level?: string | null;
  options?: { [key: string]: boolean | number | string | null } | null;
  clock?: number | null;
  hints?: boolean | null;
  take_backs?: boolean | null;
};

export type SeatGuestRequest = {
  type: "seat_guest";
  id: number;
  night: string;
  guest: string;
  table?: string | null;
  once?: string | null;
};

export type RunTableRequest = {
  type: "run_table";
  id: number;
  night: string;
  table: string;
  action: "end" | "start";
  once?: string | null;
};

export type ExportNightRequest = {
  type: "export_night";
  id: number;
  night: string;
  format: "json" | "results.csv" | "standings.csv";
  once?: string | null;
};

export type HelloRequest = {
  type: "hello";
  id: number;
  name: string;
  token?: string | null;
  password?: string | null;
  device_code?: string | null;
  recovery_key?: string | null;
  device?: string | null;
  once?: string | null;
};

export type PingRequest = {
  type: "ping";
  id: number;
  once?: string | null;
};

export type GamesRequest = {
  type: "games";
  id: number;
  lang?: string | null;
  once?: string | null;
};

export type DescribeRequest = {
  type: "describe";
  id: number;
  game: string;
  lang?: string | null;
  table?: string | null;
  password?: string | null;
  once?: string | null;
};

export type TablesRequest = {
  type: "tables";
  id: number;
  after?: string | null;
  mine?: boolean | null;
  finished?: boolean | null;
  once?: string | null;
};

export type CreateRequest = {
  type: "create";
  id: number;
  game: string;
  seats: number;
  options?: { [key: string]: boolean | number | string | null } | null;
  listed?: boolean | null;
  password?: string | null;
  clock?: number | null;
  hints?: boolean | null;
  slow?: boolean | null;
  auto_start?: boolean | null;
  take_backs?: boolean | null;
  spectators?: boolean | null;
  night?: string | null;
  once?: string | null;
};

export type JoinRequest = {
  type: "join";
  id: number;
  table: string;
  password?: string | null;
  entropy?: string | null;
  take_back?: boolean | null;
  seat?: number | null;
  once?: string | null;
};

export type WatchRequest = {
  type: "watch";
  id: number;
  table: string;
  password?: string | null;
  once?: string | null;
};

export type AddBotRequest = {
  type: "add_bot";
  id: number;
  level?: string | null;
  once?: string | null;
};

export type StartRequest = {
  type: "start";
  id: number;
  once?: string | null;
};

export type MoveRequest = {
  type: "move";
  id: number;
  prompt: number;
  move: { [key: string]: boolean | number | string | null };
  if_undoable?: boolean | null;
  once?: string | null;
};

export type SyncRequest = {
  type: "sync";
  id: number;
  once?: string | null;
};

export type LeaveRequest = {
  type: "leave";
  id: number;
  once?: string | null;
};

export type LobbyRequest = {
  type: "lobby";
  id: number;
  follow: boolean;
  once?: string | null;
};

export type ChatRequest = {
  type: "chat";
  id: number;
  text: string;
  team?: boolean | null;
  once?: string | null;
};

export type UndoRequest = {
  type: "undo";
  id: number;
  once?: string | null;
};

export type WaveOnRequest = {
  type: "wave_on";
  id: number;
  once?: string | null;
};

export type HintRequest = {
  type: "hint";
  id: number;
  once?: string | null;
};

export type StandingRequest = {
  type: "standing";
  id: number;
  once?: string | null;
};

export type LearnRequest = {
  type: "learn";
  id: number;
  game: string;
  once?: string | null;
};

export type EndLessonRequest = {
  type: "end_lesson";
  id: number;
  once?: string | null;
};

export type HistoryRequest = {
  type: "history";
  id: number;
  after?: number | null;
  everything?: boolean | null;
  once?: string | null;
};

export type DetachRequest = {
  type: "detach";
  id: number;
  once?: string | null;
};

export type RematchRequest = {
  type: "rematch";
  id: number;
  entropy?: string | null;
  game?: string | null;
  options?: { [key: string]: boolean | number | string | null } | null;
  once?: string | null;
};

export type TransferRequest = {
  type: "transfer";
  id: number;
  once?: string | null;
};

export type ClaimRequest = {
  type: "claim";
  id: number;
  code: string;
  once?: string | null;
};

export type FreeSeatRequest = {
  type: "free_seat";
  id: number;
  seat: number;
  ban?: boolean | null;
  once?: string | null;
};

export type SeatBotRequest = {
  type: "seat_bot";
  id: number;
  seat: number;
  once?: string | null;
};

export type ResizeRequest = {
  type: "resize";
  id: number;
  seats: number;
  once?: string | null;
};

export type SetClockRequest = {
  type: "set_clock";
  id: number;
  seconds?: number | null;
  once?: string | null;
};

export type PauseRequest = {
  type: "pause";
  id: number;
  paused: boolean;
  once?: string | null;
};

export type EndRequest = {
  type: "end";
  id: number;
  once?: string | null;
};

export type ProposeRequest = {
  type: "propose";
  id: number;
  kind: "bot" | "end" | "seat" | "take_back";
  seat?: number | null;
  once?: string | null;
};

export type VoteRequest = {
  type: "vote";
  id: number;
  proposal: number;
  agree: boolean;
  once?: string | null;
};

export type SeenRequest = {
  type: "seen";
  id: number;
  seq: number;
  once?: string | null;
};

export type FollowMineRequest = {
  type: "follow_mine";
  id: number;
  follow: boolean;
  once?: string | null;
};

export type LinkDeviceRequest = {
  type: "link_device";
  id: number;
  once?: string | null;
};

export type DevicesRequest = {
  type: "devices";
  id: number;
  once?: string | null;
};

export type SignOutRequest = {
  type: "sign_out";
  id: number;
  device: string;
  once?: string | null;
};

export type MakeRecoveryKeyRequest = {
  type: "make_recovery_key";
  id: number;
  once?: string | null;
};

export type DeleteIdentityRequest = {
  type: "delete_identity";
  id: number;
  once?: string | null;
};

export type NotificationsRequest = {
  type: "notifications";
  id: number;
  once?: string | null;
};

export type NotifyRequest = {
  type: "notify";
  id: number;
  webhook?: string | null;
  lang?: string | null;
  once?: string | null;
};

export type NotifyDeviceRequest = {
  type: "notify_device";
  id: number;
  subscription?: PushSubscription | null;
  lang?: string | null;
  once?: string | null;
};

/** It has the shape of a browser's `PushSubscription.toJSON()`. */
export type PushSubscription = {
  endpoint: string;
  keys: PushKeys;
  expirationTime?: number | null;
};

export type PushKeys = {
  p256dh: string;
  auth: string;
};

export type SwapSeatsRequest = {
  type: "swap_seats";
  id: number;
  seat: number;
  to: number;
  once?: string | null;
};

export type SetTeamRequest = {
  type: "set_team";
  id: number;
  team: string;
  seat?: number | null;
  once?: string | null;
};

export type ShuffleSeatsRequest = {
  type: "shuffle_seats";
  id: number;
  once?: string | null;
};

export type DeclineRequest = {
  type: "decline";
  id: number;
  table: string;
  once?: string | null;
};

export type ResignRequest = {
  type: "resign";
  id: number;
  once?: string | null;
};

export type SetTableRequest = {
  type: "set_table";
  id: number;
  spectators?: boolean | null;
  take_backs?: boolean | null;
  lift_bans?: boolean | null;
  once?: string | null;
};

export type SpectatorsRequest = {
  type: "spectators";
  id: number;
  once?: string | null;
};

export type RemoveSpectatorRequest = {
  type: "remove_spectator";
  id: number;
  who: string;
  ban?: boolean | null;
  once?: string | null;
};

export type OfferBotRequest = {
  type: "offer_bot";
  id: number;
  games?: string[] | null;
  note?: string | null;
  once?: string | null;
};

export type NightOk = {
  type: "ok";
  id: number;
  night: string;
};

export type NightsOk = {
  type: "ok";
  id: number;
  nights: NightListing[];
};

export type NightListing = {
  code: string;
  name: string;
  organiser: boolean;
  changed_at: number;
};

export type GuestOk = {
  type: "ok";
  id: number;
  guest: string;
};

/** A request has been carried out. */
export type Ok = {
  type: "ok";
  id: number;
};

export type PlanOk = {
  type: "ok";
  id: number;
  tables: TablePlan[];
};

export type CodesOk = {
  type: "ok";
  id: number;
  codes: string[];
};

export type FileOk = {
  type: "ok";
  id: number;
  filename: string;
  text: string;
};

export type HelloOk = {
  type: "ok";
  id: number;
  token: string;
  seated: string[];
  features: string[];
  limits: Limits;
  address: string | null;
  public_url?: string;
};

export type Limits = {
  max_frame: number;
  requests_per_second: number;
  burst: number;
};

export type PingOk = {
  type: "ok";
  id: number;
  time: number;
};

export type GamesOk = {
  type: "ok";
  id: number;
  games: GameInfo[];
};

export type GameInfo = {
  id: string;
  title: string;
  min_seats: number;
  max_seats: number;
  options: { [key: string]: GameOption };
  bots: string[];
  blurb?: string;
  minutes?: number[] | null;
  weight?: number | null;
  cover?: string | null;
  lesson?: boolean;
  easy_options?: { [key: string]: boolean | number | string | null };
  cooperative?: boolean;
  programs?: ProgramInfo[];
  teams?: TeamsInfo | null;
};

export type GameOption = {
  default: boolean | number | string | null;
  choices: (boolean | number | string | null)[];
};

export type ProgramInfo = {
  name: string;
  note: string;
};

export type TeamsInfo = {
  names: string[];
  smallest: number;
};

export type DescribeOk = {
  type: "ok";
  id: number;
  texts: { [key: string]: string };
  schema: { [key: string]: unknown };
  pack: { [key: string]: unknown };
  board?: string | null;
  rulebook?: Chapter[];
  move_schema?: { [key: string]: unknown };
  event_schema?: { [key: string]: unknown };
  prompt_schema?: { [key: string]: unknown };
};

export type Chapter = {
  title: string;
  entries: RuleEntry[];
};

export type RuleEntry = {
  id: string;
  name: string;
  text: string;
  pictures: string[];
};

export type TablesOk = {
  type: "ok";
  id: number;
  tables: OwnListing[];
  next: string | null;
};

/** A listing, with the fields that it gains among a player's own tables. */
export type OwnListing = {
  code: string;
  game: string;
  status: "finished" | "open" | "playing";
  seats: (SeatView | null)[];
  locked: boolean;
  lesson?: boolean;
  slow?: boolean;
  you?: number;
  waiting?: number[];
  changed_at?: number;
  deadline?: number | null;
  unread?: number;
  asked?: boolean;
  taken?: boolean;
  result?: Result | null;
  program?: boolean;
};

export type SeatView = {
  name: string;
  bot: boolean;
  label?: string;
  program?: string;
  team?: string;
};

export type Result = {
  winners: number[];
  scores: number[];
  breakdown?: ScoreLine[];
  resigned?: number[];
  teams?: string[];
};

/** What each seat scored from one source. */
export type ScoreLine = {
  source: string;
  points: number[];
};

export type TableOk = {
  type: "ok";
  id: number;
  table: string;
  seat: number;
};

export type JoinOk = {
  type: "ok";
  id: number;
  seat: number | null;
  held?: number;
};

export type SeatOk = {
  type: "ok";
  id: number;
  seat: number;
};

export type SeqOk = {
  type: "ok";
  id: number;
  seq: number;
};

export type HintOk = {
  type: "ok";
  id: number;
  prompt: number;
  move: { [key: string]: boolean | number | string | null };
};

export type StandingOk = {
  type: "ok";
  id: number;
  earnings: EarningView[];
};

export type EarningView = {
  seat: number;
  source: string;
  points: number | null;
  reason: string;
  args: { [key: string]: unknown };
  pending: boolean;
};

export type HistoryOk = {
  type: "ok";
  id: number;
  steps: Step[];
  next: number | null;
  rules: string | null;
};

export type Step = {
  seq: number;
  ops: unknown[][];
  events: { [key: string]: unknown }[];
  seat?: number | null;
  move?: { [key: string]: boolean | number | string | null } | null;
  undone?: boolean;
  luck?: Luck[];
};

/** A shuffle of `before` into `after`, or a roll of one of `before`, which is `after[0]`. */
export type Luck = {
  kind: "roll" | "shuffle";
  before: unknown[];
  after: unknown[];
};

export type TransferOk = {
  type: "ok";
  id: number;
  code: string;
  expires: number;
};

export type ProposalOk = {
  type: "ok";
  id: number;
  proposal: number;
};

export type SeenOk = {
  type: "ok";
  id: number;
  since: number | null;
};

export type DevicesOk = {
  type: "ok";
  id: number;
  devices: DeviceInfo[];
  has_recovery_key: boolean;
};

export type DeviceInfo = {
  id: string;
  name: string;
  device: string;
  added_at: number | null;
  seen_at: number | null;
  current: boolean;
};

export type KeyOk = {
  type: "ok";
  id: number;
  key: string;
};

export type NotificationsOk = {
  type: "ok";
  id: number;
  hosts: string[];
  webhook: string | null;
  push_key: string | null;
  push: boolean;
};

export type SpectatorsOk = {
  type: "ok";
  id: number;
  spectators: Spectator[];
};

export type Spectator = {
  who: string;
  name: string;
};

export type OfferOk = {
  type: "ok";
  id: number;
  seconds: number;
  pause_ms: number;
};

/** A request has been refused, and changed nothing. */
export type ErrorReply = {
  type: "error";
  id: number | null;
  code: string;
  message: string;
  retry_after?: number;
  translations?: { [key: string]: string };
};

/** Replaces the view. Each game has a schema for its `public` and `private`. */
export type SnapshotPush = {
  type: "snapshot";
  seq: number;
  view: View;
};

export type TableView = {
  code: string;
  game: string;
  status: "finished" | "open" | "playing";
  host: number;
  seats: (SeatView | null)[];
  waiting: number[];
  result: Result | null;
  options: { [key: string]: boolean | number | string | null };
  listed: boolean;
  locked: boolean;
  hints: boolean;
  clock: ClockView | null;
  undo: number | null;
  rematch: string | null;
  fairness: Fairness;
  lesson?: LessonView;
  slow?: boolean;
  auto_start?: boolean;
  missed?: number[];
  proposal?: ProposalView;
  takeovers?: Takeover[];
  invited?: number[];
  rematch_game?: string;
  resigned?: number[];
  take_backs?: boolean;
  private?: boolean;
  night?: string;
};

export type ClockView = {
  seconds: number;
  paused: boolean;
  deadlines: (number | null)[];
  by_game?: boolean;
};

export type Fairness = {
  commitment: string;
  entropy: (string | null)[];
  seed: string | null;
};

export type LessonView = {
  guiding: boolean;
  read?: number;
  length?: number;
  pages?: LessonPage[];
  move?: { [key: string]: boolean | number | string | null } | null;
};

export type LessonPage = {
  text: string;
  show: string[];
};

export type ProposalView = {
  id: number;
  kind: string;
  by: number | null;
  name: string;
  seat: number | null;
  needed: number[];
  agreed: number[];
  moves?: number;
  revealed?: boolean;
};

/** Someone was given a seat that was another's, and so has seen its secrets. */
export type Takeover = {
  seat: number;
  name: string;
  time: number;
};

export type PromptView = {
  id: number;
  key: string;
  args: { [key: string]: unknown };
  optional: boolean;
  moves: { [key: string]: boolean | number | string | null }[];
  open?: { [key: string]: OpenField };
  default?: { [key: string]: boolean | number | string | null };
};

export type OpenField = {
  kind: "number" | "text";
  min: number;
  max: number;
};

/** Changes the view. An op is `[path, value]` to set, or `[path]` to remove. */
export type PatchPush = {
  type: "patch";
  seq: number;
  ops: unknown[][];
  events: { [key: string]: unknown }[];
  forgets?: boolean;
};

/** For each seat, whether its player is connected. */
export type PresencePush = {
  type: "presence";
  connected: boolean[];
};

/** This connection is no longer at that table. */
export type DetachedPush = {
  type: "detached";
  table: string;
  reason: string;
};

/** What has been said at the table. */
export type ChatPush = {
  type: "chat";
  lines: ChatLine[];
  earlier: boolean;
};

export type ChatLine = {
  seat: number | null;
  name: string;
  text: string;
  time: number;
  after_seq?: number;
  who?: string;
  team?: string;
};

/** A listed table has changed, or with nil, has gone. */
export type LobbyPush = {
  type: "lobby";
  code: string;
  table: Listing | null;
};

/** A table's line in the lobby. */
export type Listing = {
  code: string;
  game: string;
  status: "finished" | "open" | "playing";
  seats: (SeatView | null)[];
  locked: boolean;
  lesson?: boolean;
  slow?: boolean;
};

/** One of this player's tables has changed. */
export type MinePush = {
  type: "mine";
  code: string;
};

/** Replaces the view of the night that this connection follows. */
export type NightPush = {
  type: "night";
  view: NightView | null;
  you: string | null;
};

export type NightView = {
  code: string;
  name: string;
  open: boolean;
  round: number;
  tv: string;
  announcement: Announcement | null;
  guests: { [key: string]: GuestView };
  tables: { [key: string]: NightTable };
  standings: { [key: string]: Rating };
};

export type Announcement = {
  text: string;
  time: number;
};

export type GuestView = {
  label: string;
  status: "banned" | "gone" | "here" | "resting" | "screen";
  organiser: boolean;
  muted: boolean;
  wishes: string[];
  claims: string | null;
  shares: string | null;
};

export type NightTable = {
  number: number;
  name: string;
  round: number;
  game: string;
  status: "finished" | "open" | "playing";
  seats: (NightSeat | null)[];
  invited: number[];
  private: boolean;
  stage: Stage | null;
  scores: number[] | null;
  result: Result | null;
  points: (number | null)[];
  ended_at: number | null;
  rematch: string | null;
};

export type NightSeat = {
  label: string;
  guest: string | null;
  bot: boolean;
};

/** How far a game has got. */
export type Stage = {
  round: number;
  rounds?: number | null;
};

export type Rating = {
  rating: number;
  games: number;
  wins: number;
  resigned: number;
};

/** Changes the view of the night. */
export type NightPatchPush = {
  type: "night_patch";
  ops: unknown[][];
};

/** The server's address on its local network has changed. */
export type AddressPush = {
  type: "address";
  address: string;
};
