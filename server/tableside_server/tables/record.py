"""What is kept of a table. These types are stored, so fields and defaults are a file format."""

from typing import Any, Literal

from msgspec import Struct

from tableside_protocol import TablesideError
from tableside_protocol.game_file import Luck
from tableside_protocol.patch import Op
from tableside_protocol.values import Message, Scalar
from tableside_protocol.view import Listing, ProposalView, Result, Status, Takeover
from tableside_server.kit.state import Event


class Damaged(TablesideError):
    """What is stored of a table makes no sense. The message quotes none of it."""


class GameFault(Exception):
    """A game has broken the kit's rules. The message holds no secret."""


class Transfer(Struct, frozen=True):
    hash: bytes
    expires: int
    by_operator: bool = False


class Program(Struct, frozen=True):
    """An outside bot."""

    player: int
    note: str


class Seat(Struct, omit_defaults=True):
    name: str
    player: int | None = None
    """It is None for a seat that has been a bot's from the start."""
    bot: str | None = None
    """This is the level of the bot that plays it now."""
    entropy: str | None = None
    transfer: Transfer | None = None
    """This one-time code moves the seat to another device."""
    leaving: bool = False
    """Its player has left. A bot takes over once their other connections are gone too."""
    former: list[int] = []
    """These players lost it in a takeover, in this order, and may take it back."""
    missed: bool = False
    """Its player has not moved since they missed a deadline at a slow table."""
    program: Program | None = None
    """It may move for this bot's seat. The seat has no `player`, since it is no person's."""
    team: str | None = None
    invited: bool = False
    """Someone else seated its player, who has not answered."""
    resigned: bool = False
    guest: str | None = None
    """Its result goes to this guest of the table's night."""
    late: bool = False
    """That guest took it over from a bot, so its result goes to nobody."""


class AtNight(Struct):
    """A table's place in a game night."""

    code: str
    number: int
    name: str
    round: int
    stays: bool = False
    """The organiser set it up, so it is not closed when its last person leaves."""
    ended_at: int | None = None


class Proposal(ProposalView, frozen=True, kw_only=True):
    player: int
    """This player made it."""
    guest: str | None = None


class Checkpoint(Struct, frozen=True):
    """The views at one step, from which a history can start."""

    seq: int
    shared: Message
    privates: list[Any]


class Record(Struct, omit_defaults=True):
    """All that a move in mid-game leaves alone. It is stored only when it changes."""

    game: str
    options: dict[str, Scalar]
    listed: bool
    seats: list[Seat | None]
    code: str = ""
    seed: bytes = b""
    host: int = 0
    status: Status = "open"
    result: Result | None = None
    password: bytes | None = None
    clock: int | None = None
    """Each decision may take this many seconds."""
    paused_at: int | None = None
    hints: bool = False
    rematch: str | None = None
    rules: str | None = None
    """This is the digest of the game's code, as long as every move was made under the same."""
    lesson: bool = False
    """Its seed is the lesson's, and so is no secret."""
    lesson_step: int | None = None
    """This step comes next, while the lesson is followed."""
    forgot_at: Checkpoint | None = None
    """The game last made its players forget here."""
    slow: bool = False
    auto_start: bool = False
    absent_host: int | None = None
    """This player is host again when they come back."""
    proposal: Proposal | None = None
    takeovers: list[Takeover] = []
    is_timed: bool = False
    """Its game has given some prompt a time of its own."""
    rematch_game: str | None = None
    take_backs: bool = False
    private: bool = False
    """It is closed to spectators."""
    banned: list[str] = []
    """Each is a player's `who`."""
    circle: bytes = b""
    """Tables that share this key give each person the same `who`."""
    night: AtNight | None = None

    @property
    def has_clock(self) -> bool:
        return self.is_timed or self.clock is not None


class LastMove(Struct, frozen=True, array_like=True):
    prompt: int
    move: dict[str, Scalar]
    seq: int


class TurnStart(Struct, array_like=True):
    """The first move of a person's last turn. The state before it is stored apart."""

    seq: int
    round: int | None
    moves: int = 0
    """Everybody together has made this many since, that one included."""
    revealed: bool = False
    is_over: bool = False


class Turn(Struct, array_like=True, omit_defaults=True):
    """What one seat is being asked, and what it last answered."""

    prompt_id: int = 0
    prompt_digest: bytes = b""
    """It is empty while the seat has no prompt."""
    last_move: LastMove | None = None
    deadline: int | None = None
    reminded: bool = False
    """Its player has been reminded of this deadline."""
    told_at: int = 0
    """Its player was told of their turn at this time, and has not moved since."""
    start: TurnStart | None = None
    allowed: tuple[int, Scalar] | None = None
    """These are the `seconds` and the `period` of its prompt, if that has a time of its own."""


class Progress(Struct, array_like=True):
    """All that a move changes besides the game's state. Add fields at the end, with defaults."""

    seq: int = -1
    turns: list[Turn] = []
    undo_seat: int | None = None
    undo_deadlines: list[int | None] = []
    """Each move that can be taken back has one. The states before them are stored apart."""
    views_checksum: int | None = None
    waiting: list[int] = []
    """It is kept here so that a list of tables need not load their games."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """One row of the journal. Folding the ops from row 0 on gives the views at any `seq`."""

    shared_ops: list[Op]
    """These change `table` and `public`."""
    private_ops: list[list[Op]]
    events: list[Event] = []
    seat: int | None = None
    move: dict[str, Scalar] | None = None
    barrier: bool = False
    undone: bool = False
    forgets: bool = False
    luck: list[Luck] = []


class Index(Struct, frozen=True):
    """What tables are looked up by."""

    listing: Listing
    listed: bool
    players: list[int]


NoticeKind = Literal[
    "turn", "reminder", "started", "finished", "asked", "seat_taken", "seat_taken_back"
]


class Notice(Struct, frozen=True):
    """Something to tell a player who is not looking. It holds no secret."""

    player: int
    kind: NoticeKind
    code: str
    game: str
    others: list[str]
    """These are the labels of the table's other seats."""
    deadline: int | None = None


class Save(Struct, frozen=True):
    """One change, as the store takes it."""

    code: str
    seq: int
    entry: bytes | None
    """It is None for a change that nobody is shown, which is no step of the journal."""
    progress: bytes
    state: bytes | None
    time: int
    awake: bool
    """Something will happen with nobody connected, such as a bot's move or a deadline."""
    undo_states: list[tuple[int, bytes]] = []
    """These have not been stored before. Each comes with its depth."""
    record: bytes | None = None
    """It is None if it is as before, and so is `index`."""
    index: Index | None = None
    notices: list[Notice] = []
    due_at: int | None = None
    """A slow table sleeps until this time, when a reminder or a deadline is due."""
    turn_starts: list[tuple[int, bytes]] = []
    """Each is a seat, and the state that a take-back of its new turn would return to."""
    glance: tuple[str, bytes] | None = None
    """This is the code of the table's night and what that shows of it, if that has changed."""


class Saved(Struct, frozen=True):
    """A table, as the store gives it back."""

    number: int
    record: bytes
    progress: bytes | None
    """It is None until a table from store format 1 is first changed."""
    state: bytes | None
    pack: bytes
    changed_at: int
    undo_states: list[bytes]
    turn_starts: dict[int, bytes] = {}
