"""A table's record, as its viewers and the lobby see it."""

from collections.abc import Sequence

import msgspec
from msgspec import UNSET

from tableside_protocol.labels import labelled
from tableside_protocol.values import Message
from tableside_protocol.view import (
    Fairness,
    LessonView,
    Listing,
    ProposalView,
    SeatView,
    TableView,
)
from tableside_server.kit.chance import commitment
from tableside_server.tables import clocks
from tableside_server.tables.record import Index, Progress, Record, Seat


def table_view(
    record: Record, progress: Progress, waiting: list[int], lesson: LessonView | None
) -> Message:
    revealed = record.seed.hex() if record.status == "finished" else None
    asked = record.proposal and msgspec.to_builtins(record.proposal)
    table = TableView(
        code=record.code,
        game=record.game,
        status=record.status,
        host=record.host,
        seats=seat_views(record),
        waiting=waiting,
        result=record.result,
        options=record.options,
        listed=record.listed,
        locked=record.password is not None,
        hints=record.hints,
        clock=clocks.view(record, progress),
        undo=who_can_undo(record, progress),
        rematch=record.rematch,
        fairness=Fairness(commitment(record.seed), entropy(record), revealed),
        lesson=lesson or UNSET,
        slow=record.slow or UNSET,
        auto_start=record.auto_start or UNSET,
        missed=[number for number, seat in enumerate(record.seats) if seat and seat.missed]
        or UNSET,
        proposal=msgspec.convert(asked, ProposalView) if asked else UNSET,
        takeovers=record.takeovers or UNSET,
        invited=invited(record) or UNSET,
        rematch_game=record.rematch_game or UNSET,
        resigned=resigned(record) or UNSET,
        take_backs=record.take_backs or UNSET,
        private=record.private or UNSET,
        night=record.night.code if record.night else UNSET,
    )
    view: Message = msgspec.to_builtins(table)
    return view


def moving_part(record: Record, progress: Progress, waiting: list[int]) -> Message:
    """Give all of `table_view` that a move in mid-game can change."""
    clock = msgspec.to_builtins(clocks.view(record, progress)) if record.has_clock else None
    return {"waiting": waiting, "clock": clock, "undo": who_can_undo(record, progress)}


def index(record: Record) -> Index:
    seats, locked = seat_views(record), record.password is not None
    marks = record.lesson or UNSET, record.slow or UNSET
    listing = Listing(record.code, record.game, record.status, seats, locked, *marks)
    return Index(listing, record.listed, players(record))


def players(record: Record) -> list[int]:
    """List those who hold a seat, or may take one back."""
    every = (each for seat in record.seats if seat for each in _claimants(seat))
    return list(dict.fromkeys(player for player in every if player is not None))


def _claimants(seat: Seat) -> list[int | None]:
    return [seat.player, *seat.former, seat.program.player if seat.program else None]


def program_seats(record: Record, players: Sequence[int] | None = None) -> list[int]:
    """List the seats of those players' programs, or of any program."""
    seats = [(number, seat.program) for number, seat in enumerate(record.seats) if seat]
    return [number for number, it in seats if it and (players is None or it.player in players)]


def seats_of(record: Record, players: Sequence[int]) -> list[int]:
    """List one person's seats: first those that they hold, and then those they may take back."""
    seats = [(number, seat) for number, seat in enumerate(record.seats) if seat]
    held = [number for player in players for number, seat in seats if seat.player == player]
    lost = [number for number, seat in seats if not set(seat.former).isdisjoint(players)]
    return list(dict.fromkeys(held + lost))


def invited(record: Record) -> list[int]:
    seats = enumerate(record.seats if record.status != "finished" else ())
    return [number for number, seat in seats if seat and seat.invited]


def resigned(record: Record) -> list[int]:
    return [number for number, seat in enumerate(record.seats) if seat and seat.resigned]


def entropy(record: Record) -> list[str | None]:
    return [seat.entropy if seat else None for seat in record.seats]


def who_can_undo(record: Record, progress: Progress) -> int | None:
    return progress.undo_seat if progress.undo_deadlines and record.status == "playing" else None


def seat_views(record: Record) -> list[SeatView | None]:
    return labelled([_seat_view(seat) if seat else None for seat in record.seats])


def _seat_view(seat: Seat) -> SeatView:
    note = seat.program.note if seat.program else UNSET
    return SeatView(seat.name, seat.bot is not None, "", note, seat.team or UNSET)
