"""A table's record, as its viewers and the lobby see it."""

import msgspec
from msgspec import UNSET, UnsetType

from tableside_protocol.labels import labelled
from tableside_protocol.values import Message
from tableside_protocol.view import Fairness, LessonView, Listing, SeatView, TableView
from tableside_server.kit.chance import commitment
from tableside_server.tables import clocks
from tableside_server.tables.record import Index, Record


def table_view(record: Record, waiting: list[int], lesson: LessonView | UnsetType) -> Message:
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
        clock=clocks.view(record),
        undo=who_can_undo(record),
        rematch=record.rematch,
        fairness=Fairness(commitment(record.seed), entropy(record), revealed),
        lesson=lesson,
    )
    view: Message = msgspec.to_builtins(table)
    return view


def moving_part(record: Record, waiting: list[int]) -> Message:
    """All of `table_view` that a move in mid-game can change."""
    return {"waiting": waiting, "clock": clocks.view(record), "undo": who_can_undo(record)}


def index(record: Record) -> Index:
    seats, locked = _seat_views(record), record.password is not None
    players = [seat.player for seat in record.seats if seat and seat.player is not None]
    listing = Listing(
        record.code, record.game, record.status, seats, locked, record.lesson or UNSET
    )
    return Index(listing, record.listed, players)


def entropy(record: Record) -> list[str | None]:
    return [seat.entropy if seat else None for seat in record.seats]


def who_can_undo(record: Record) -> int | None:
    return record.undo_seat if record.undo_states and record.status == "playing" else None


def _seat_views(record: Record) -> list[SeatView | None]:
    views = [SeatView(seat.name, seat.bot is not None) if seat else None for seat in record.seats]
    return labelled(views)
