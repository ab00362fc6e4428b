// The SDK's public surface. docs/javascript.md describes it.

import type {
  ChatLine,
  GameInfo,
  Listing,
  NightView,
  OwnListing,
  PromptedView,
  PromptView,
  Replies,
  Requests,
  Result,
  View,
} from "./generated/protocol.js";

type AnyPrompt = { id: number; moves: object[] };
type AnyView = View<unknown, unknown, AnyPrompt>;
type AnyPrompted = PromptedView<unknown, unknown, AnyPrompt>;
type Prompted<V extends AnyView> = PromptedView<
  NonNullable<V["public"]>,
  NonNullable<V["private"]>,
  NonNullable<V["prompt"]>
>;
type MoveOf<V extends AnyView> = NonNullable<V["prompt"]>["moves"][number];
type Rest<Type extends keyof Requests, Given extends string> = Omit<Requests[Type], Given>;

/** It gives one of `view.prompt.moves`, or null to let an optional prompt be. It may be async.
 * A field that `view.prompt.open` names may have another value. */
export type Bot<V extends AnyPrompted = PromptedView> = (
  view: V,
) => MoveOf<V> | null | Promise<MoveOf<V> | null>;

/** Something that has happened, with the view and its `seq` as they stood just then. */
export type Update<V extends AnyView = View> = { view: V | null; seq: number } & (
  | { kind: "snapshot" | "held" | "reconnecting" | "reconnected" }
  | { kind: "patch"; events: { event: string; [field: string]: unknown }[]; forgets?: boolean }
  | { kind: "presence"; connected: boolean[] }
  | { kind: "chat"; lines: ChatLine[]; earlier: boolean }
  | { kind: "detached"; reason: string }
  | { kind: "lobby"; code: string; table: Listing | null }
  | { kind: "mine"; code: string }
  | { kind: "night"; night: NightView | null }
  | { kind: "address"; address: string | null }
);

export interface ConnectOptions {
  /** From an earlier client, to be the same player. */
  token?: string;
  /** The server's. */
  password?: string;
  /** Keep trying, if no server answers at first. */
  wait?: boolean;
  /** Aborting it closes the client. */
  signal?: AbortSignal;
}

export interface ClientOptions extends ConnectOptions {
  /** False leaves a seat that another was given with them, until you `join` again. */
  takeBack?: boolean;
  /** These three need the server's feature `devices`. */
  device?: string;
  deviceCode?: string;
  recoveryKey?: string;
}

/** A connection that mends itself. `V` may be a game's own `View`. */
export class Client<V extends AnyView = View> {
  /** The address may be `host`, `host:port`, a URL or a table's link. */
  static connect<V extends AnyView = View>(
    address: string,
    name: string,
    options?: ClientOptions,
  ): Promise<Client<V>>;
  private constructor();

  /** Null away from a table. Each change brings a new object. */
  readonly view: V | null;
  readonly seq: number;
  /** For each seat, whether its player is connected. */
  readonly connected: boolean[];
  /** The table's last 100 lines. */
  readonly chat: ChatLine[];
  readonly night: NightView | null;
  /** Your id in the night. */
  readonly guest: string | null;
  /** Your seat, while another plays it and you only watch. */
  readonly held: number | null;
  readonly online: boolean;
  /** What every call throws, once the client has stopped for good. */
  readonly ended: Refusal | null;
  /** Save it, to be the same player next time. */
  readonly token: string;
  readonly features: string[];
  /** The unfinished tables where you held a seat at the last `hello`. */
  readonly seated: string[];

  /** Send any request, and get its `ok`. */
  request<Type extends keyof Requests>(
    type: Type,
    ...fields: Partial<Requests[Type]> extends Requests[Type]
      ? [fields?: Requests[Type]]
      : [fields: Requests[Type]]
  ): Promise<Replies[Type]>;
  games(lang?: string): Promise<GameInfo[]>;
  describe(game: string, fields?: Rest<"describe", "game">): Promise<Replies["describe"]>;
  /** The wording of this table's game, with its players' names as they are now. */
  texts(lang?: string): Promise<Texts>;
  /** Every page of them. */
  tables(fields: { mine: true; finished?: boolean }): Promise<OwnListing[]>;
  tables(fields?: Rest<"tables", "after">): Promise<Listing[]>;
  /** It gives the table's code. */
  create(game: string, seats: number, fields?: Rest<"create", "game" | "seats">): Promise<string>;
  /** It gives your seat. */
  join(table: string, fields?: Rest<"join", "table">): Promise<number | null>;
  watch(table: string, fields?: Rest<"watch", "table">): Promise<void>;
  /** It takes a level or a program's name, and gives the seat. */
  addBot(level?: string): Promise<number>;
  start(): Promise<void>;
  leave(): Promise<void>;
  /** Before the start, change your team. With `seat`, the host moves anyone. */
  setTeam(team: string, seat?: number): Promise<void>;
  /** With `team`, only your team hears it. */
  say(text: string, options?: { team?: boolean }): Promise<void>;
  /** Follow a game night. It gives your id there. */
  attend(night: string, fields?: Rest<"attend", "night">): Promise<string>;
  /** It gives the `seq` that applied the move, however many reconnects that takes. */
  move(
    prompt: { id: number } | number,
    move: MoveOf<V>,
    options?: { ifUndoable?: boolean },
  ): Promise<number>;
  /** Answer each prompt with a bot's move, until the game ends. */
  play<Seen extends AnyPrompted = Prompted<V>>(choose: Bot<Seen>): Promise<Result>;
  /** The present view, and then all that happens from this call on. */
  updates(): AsyncIterableIterator<Update<V>>;
  /** The server's time in Unix milliseconds, to compare deadlines with. */
  now(): number;
  close(): void;
}

export interface Offer extends ConnectOptions {
  name: string;
  /** Their ids. Without it, the bot is offered for every game. */
  games?: string[];
  /** Up to 200 characters, which players are shown. */
  note?: string;
  /** How many it plays at once. The default is 20. */
  tables?: number;
  /** It hears of each throw and wrong answer. The default prints them. */
  onError?(error: unknown, table: string): void;
  /** It gets a line when the bot starts to play a seat, and one with the result. `runBot` prints them. */
  onNews?(line: string): void;
}

export interface Program {
  /** Pass it next time, to have the same seats. */
  readonly token: string;
  /** It resolves after `close`, and rejects if the server turns the program away for good. */
  readonly closed: Promise<void>;
  close(): void;
}

/** Offer a bot for people to invite. It resolves once the bot is on offer. */
export function stayOnline<V extends AnyPrompted = PromptedView>(
  choose: Bot<V>,
  address: string,
  offer: Offer,
): Promise<Program>;

/** In Node only. With the arguments `ADDRESS TABLE` it plays that table, and with `ADDRESS` alone
 * it stays online. */
export function runBot<V extends AnyPrompted = PromptedView>(
  choose: Bot<V>,
  options: Offer & {
    /** Where to keep its tokens, so that it has its seats again after a restart. */
    tokenFile?: string;
    /** In place of the command line's. */
    args?: string[];
  },
): Promise<void>;

/** Sentences from the templates that `describe` gives. */
export class Texts {
  constructor(templates: Record<string, string>, names?: string[]);
  templates: Record<string, string>;
  /** By seat. */
  names: string[];
  prompt(prompt: Pick<PromptView, "key" | "args">): string;
  move(move: object): string;
  event(event: object): string;
  term(value: unknown): string;
  /** Any template by its key, or `otherwise` if there is none. */
  say(key: string, fields?: object, otherwise?: string): string;
}

export class Refusal extends Error {
  private constructor();
  /** The protocol's code, or else `offline`, `closed` or `signed_out`. */
  readonly code: string;
  /** The message in other languages. */
  readonly translations: Record<string, string>;
}
