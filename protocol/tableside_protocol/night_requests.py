"""What a client may ask about a game night."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tableside_protocol.night_view import GuestStatus
from tableside_protocol.request_base import (
    MAX_ANNOUNCEMENT,
    MAX_NAME,
    MAX_TITLE,
    Count,
    Request,
    Seconds,
    Short,
    Shorts,
    check_text,
)
from tableside_protocol.values import Scalar


class CreateNight(Request, frozen=True):
    name: str

    def __post_init__(self) -> None:
        check_text("name", self.name, MAX_TITLE)


class Nights(Request, frozen=True):
    pass


class Attend(Request, frozen=True):
    night: str
    screen: bool | None = None


class UnfollowNight(Request, frozen=True):
    pass


class SetNight(Request, frozen=True):
    night: str
    name: str | None = None
    open: bool | None = None
    announcement: str | None = None
    tv: Short | None = None

    def __post_init__(self) -> None:
        if self.name is not None:
            check_text("name", self.name, MAX_TITLE)
        if self.announcement:
            check_text("announcement", self.announcement, MAX_ANNOUNCEMENT)


class SetGuest(Request, frozen=True):
    night: str
    guest: Short | None = None
    name: str | None = None
    status: GuestStatus | None = None
    wishes: Shorts | None = None
    shares: Short | None = None
    muted: bool | None = None
    organiser: bool | None = None
    claims: Short | None = None
    same_as: Short | None = None

    def __post_init__(self) -> None:
        if self.name is not None:
            check_text("name", self.name, MAX_NAME)


class TablePlan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    game: str
    guests: Shorts
    bots: Count | None = None
    seats: Count | None = None
    name: str | None = None
    level: str | None = None
    options: dict[str, Scalar] | None = None
    clock: Seconds | None = None
    hints: bool | None = None
    take_backs: bool | None = None

    def __post_init__(self) -> None:
        if self.name:
            check_text("name", self.name, MAX_NAME)


class PlanTables(Request, frozen=True):
    night: str
    games: Shorts | None = None


class SetTables(Request, frozen=True):
    night: str
    tables: Annotated[list[TablePlan], Meta(min_length=1, max_length=100)]


class SeatGuest(Request, frozen=True):
    night: str
    guest: Short
    table: str | None = None


class RunTable(Request, frozen=True):
    night: str
    table: str
    action: Literal["start", "end"]


class ExportNight(Request, frozen=True):
    night: str
    format: Literal["json", "results.csv", "standings.csv"]


CHANGING = [CreateNight, SetNight, SetGuest, SetTables, SeatGuest, RunTable]
