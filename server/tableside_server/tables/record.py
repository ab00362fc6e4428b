"""What is kept of a table. These types are stored, so fields and defaults are a file format."""

from msgspec import Struct

from tableside_protocol import TablesideError
from tableside_protocol.game_file import Luck
from tableside_protocol.patch import Op
from tableside_protocol.values import Scalar
from tableside_protocol.view import Listing, Result, Status
from tableside_server.kit.state import Event


class Damaged(TablesideError):
    """What is stored of a table makes no sense. The message quotes none of it."""


class LastMove(Struct, frozen=True):
    prompt: int
    move: dict[str, Scalar]
    seq: int


class Transfer(Struct, frozen=True):
    hash: bytes
    expires: int


class Seat(Struct, omit_defaults=True):
    name: str
    player: int | None = None
    """None for a seat that has been a bot's from the start."""
    bot: str | None = None
    """The level of the bot that plays it now."""
    prompt_id: int = 0
    prompt_digest: bytes = b""
    """Of the prompt that has that id; empty while there is none."""
    last_move: LastMove | None = None
    deadline: int | None = None
    entropy: str | None = None
    transfer: Transfer | None = None
    """The one-time code that moves this seat to another device."""


class Earlier(Struct):
    state: bytes
    deadline: int | None


class Record(Struct, omit_defaults=True):
    """Everything about a table but its game's state."""

    game: str
    options: dict[str, Scalar]
    listed: bool
    seats: list[Seat | None]
    code: str = ""
    seed: bytes = b""
    host: int = 0
    status: Status = "open"
    result: Result | None = None
    seq: int = -1
    password: bytes | None = None
    clock: int | None = None
    """Seconds for each decision."""
    paused_at: int | None = None
    undo_seat: int | None = None
    undo_states: list[Earlier] = []
    """How things stood before each of that seat's moves that can still be taken back."""
    hints: bool = False
    rematch: str | None = None
    rules: str | None = None
    """The digest of the game's code, as long as every move was made under the same."""
    shown: bytes = b""
    """The digest of the views that were last shown."""
    lesson: bool = False
    """Its seed is the lesson's, and so is no secret."""
    lesson_step: int | None = None
    """The step that comes next, while the lesson is followed."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """One row of the journal. Folding the ops from row 0 on gives the views at any `seq`."""

    shared_ops: list[Op]
    """To `table` and `public`."""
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


class Save(Struct, frozen=True):
    """One change, as the store takes it."""

    code: str
    seq: int
    entry: bytes
    record: bytes
    state: bytes | None
    time: int
    awake: bool
    """Whether a bot is to move or a clock is running."""
    index: Index | None
    """None if it is as before."""


class Saved(Struct, frozen=True):
    """A table, as the store gives it back."""

    record: bytes
    state: bytes | None
    pack: bytes
