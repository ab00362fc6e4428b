"""A table's record, as its viewers and the lobby see it."""

import msgspec
from msgspec import UNSET

from tableside_protocol.labels import labelled
from tableside_protocol.values import Message
from tableside_protocol.view import Fairness, LessonView, Listing, SeatView, TableView
from tableside_server.kit.chance import commitment
from tableside_server.tables import clocks
from tableside_server.tables.record import Index, Progress, Record


def table_view(
    record: Record, progress: Progress, waiting: list[int], lesson: LessonView | None
) -> Message:
    revealed = record.seed.hex() if record.status == "finished" else None
    table = TableView(
        code=record.code,
        game=record.game,
        status=record.status,
        host=record.host,
        seats=_seat_views(record),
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
    )
    view: Message = msgspec.to_builtins(table)
    return view


def moving_part(record: Record, progress: Progress, waiting: list[int]) -> Message:
    """Give all of `table_view` that a move in mid-game can change."""
    clock = record.clock and msgspec.to_builtins(clocks.view(record, progress))
    return {"waiting": waiting, "clock": clock, "undo": who_can_undo(record, progress)}


def index(record: Record) -> Index:
    seats, locked = _seat_views(record), record.password is not None
    players = [seat.player for seat in record.seats if seat and seat.player is not None]
    listing = Listing(
        record.code, record.game, record.status, seats, locked, record.lesson or UNSET
    )
    return Index(listing, record.listed, players)


def entropy(record: Record) -> list[str | None]:
    return [seat.entropy if seat else None for seat in record.seats]


def who_can_undo(record: Record, progress: Progress) -> int | None:
    return progress.undo_seat if progress.undo_deadlines and record.status == "playing" else None


def _seat_views(record: Record) -> list[SeatView | None]:
    views = [SeatView(seat.name, seat.bot is not None) if seat else None for seat in record.seats]
    return labelled(views)
