"""The shape of a view. Each game supplies the types of its public and private parts."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import UNSET, Struct, UnsetType

from tableside_protocol.values import Scalar

MAX_MOVES = 1000

Status = Literal["open", "playing", "finished"]
Public = TypeVar("Public")
Private = TypeVar("Private")


class ScoreLine(Struct, frozen=True):
    """What each seat scored from one source."""

    source: str
    points: list[int]


class Result(Struct, frozen=True, omit_defaults=True):
    winners: list[int]
    scores: list[int]
    breakdown: list[ScoreLine] = []
    resigned: list[int] = []
    teams: list[str] = []


class SeatView(Struct, frozen=True):
    name: str
    bot: bool
    label: str = ""
    program: str | UnsetType = UNSET
    team: str | UnsetType = UNSET


class Listing(Struct, frozen=True):
    """A table's line in the lobby."""

    code: str
    game: str
    status: Status
    seats: list[SeatView | None]
    locked: bool
    lesson: bool | UnsetType = UNSET
    slow: bool | UnsetType = UNSET


class OwnListing(Listing, frozen=True):
    """A listing, with the fields that it gains among a player's own tables."""

    you: int = 0
    waiting: list[int] = []
    changed_at: int = 0
    deadline: int | None = None
    unread: int = 0
    asked: bool = False
    taken: bool = False
    result: Result | None = None
    program: bool | UnsetType = UNSET


class ClockView(Struct, frozen=True):
    seconds: int
    paused: bool
    deadlines: list[int | None]
    by_game: bool | UnsetType = UNSET


class Fairness(Struct, frozen=True):
    commitment: str
    entropy: list[str | None]
    seed: str | None


class ChatLine(Struct, frozen=True):
    seat: int | None
    name: str
    text: str
    time: int
    after_seq: int = 0
    who: str = ""
    team: str | UnsetType = UNSET


class LessonPage(Struct, frozen=True):
    text: str
    show: list[str]


class LessonView(Struct, frozen=True):
    guiding: bool
    read: int = 0
    length: int = 0
    pages: list[LessonPage] = []
    move: dict[str, Scalar] | None = None


class ProposalView(Struct, frozen=True):
    id: int
    kind: str
    by: int | None
    name: str
    seat: int | None
    needed: list[int]
    agreed: list[int]
    moves: int | UnsetType = UNSET
    revealed: bool | UnsetType = UNSET


class Takeover(Struct, frozen=True):
    """Someone was given a seat that was another's, and so has seen its secrets."""

    seat: int
    name: str
    time: int


class TableView(Struct, frozen=True):
    code: str
    game: str
    status: Status
    host: int
    seats: list[SeatView | None]
    waiting: list[int]
    result: Result | None
    options: dict[str, Scalar]
    listed: bool
    locked: bool
    hints: bool
    clock: ClockView | None
    undo: int | None
    rematch: str | None
    fairness: Fairness
    lesson: LessonView | UnsetType = UNSET
    slow: bool | UnsetType = UNSET
    auto_start: bool | UnsetType = UNSET
    missed: list[int] | UnsetType = UNSET
    proposal: ProposalView | UnsetType = UNSET
    takeovers: list[Takeover] | UnsetType = UNSET
    invited: list[int] | UnsetType = UNSET
    rematch_game: str | UnsetType = UNSET
    resigned: list[int] | UnsetType = UNSET
    take_backs: bool | UnsetType = UNSET
    private: bool | UnsetType = UNSET
    night: str | UnsetType = UNSET


class OpenField(Struct, frozen=True):
    kind: Literal["number", "text"]
    min: int
    max: int


class PromptView(Struct, frozen=True):
    id: int
    key: str
    args: dict[str, Any]
    optional: bool
    moves: list[dict[str, Scalar]]
    open: dict[str, OpenField] | UnsetType = UNSET
    default: dict[str, Scalar] | UnsetType = UNSET


class View(Struct, Generic[Public, Private], frozen=True):
    table: TableView
    you: int | None
    public: Public | None
    private: Private | None
    prompt: PromptView | None
