"""The shape of a game night, as every guest sees it."""

from typing import Literal

from msgspec import Struct

from tableside_protocol.view import Result, Status

GuestStatus = Literal["here", "resting", "gone", "screen", "banned"]


class GuestView(Struct, frozen=True):
    label: str
    status: GuestStatus
    organiser: bool
    muted: bool
    wishes: list[str]
    claims: str | None
    shares: str | None


class NightSeat(Struct, frozen=True):
    label: str
    guest: str | None
    bot: bool


class Stage(Struct, frozen=True):
    """How far a game has got."""

    round: int
    rounds: int | None = None


class NightTable(Struct, frozen=True):
    number: int
    name: str
    round: int
    game: str
    status: Status
    seats: list[NightSeat | None]
    invited: list[int]
    private: bool
    stage: Stage | None
    scores: list[int] | None
    result: Result | None
    points: list[int | None]
    ended_at: int | None
    rematch: str | None


class Rating(Struct, frozen=True):
    rating: int
    games: int
    wins: int
    resigned: int


class Announcement(Struct, frozen=True):
    text: str
    time: int


class NightView(Struct, frozen=True):
    code: str
    name: str
    open: bool
    round: int
    tv: str
    announcement: Announcement | None
    guests: dict[str, GuestView]
    tables: dict[str, NightTable]
    standings: dict[str, Rating]


class NightListing(Struct, frozen=True):
    code: str
    name: str
    organiser: bool
    changed_at: int
