"""The record of a new table: an ordinary one, a lesson or a rematch."""

from collections.abc import Mapping
from typing import Any

from tableside_protocol import Refused
from tableside_protocol.values import Scalar
from tableside_server.kit import Game
from tableside_server.tables.record import Record, Seat
from tableside_server.tables.table import Table


def new_record(
    game: Game[Any], host: Seat, seats: int, options: Mapping[str, Scalar], listed: bool
) -> Record:
    """Make a record whose code and seed are still to be filled in."""
    game.check_seats(seats)
    return Record(game.id, game.settle_options(options), listed, [host, *[None] * (seats - 1)])


def lesson_record(game: Game[Any], learner: Seat) -> Record:
    if game.lesson is None:
        raise Refused("not_found", f"{game.title} has no lesson.")
    record = new_record(game, learner, game.lesson.seats, game.lesson.options, listed=False)
    record.seats[1:] = [Seat(f"Bot {seat}", bot="easy") for seat in range(1, len(record.seats))]
    record.seed, record.hints, record.lesson, record.lesson_step = game.lesson.seed, True, True, 0
    return record


def check_finished(table: Table) -> None:
    if table.record.status != "finished":
        raise Refused("not_allowed", "This game is not over yet.")


def rematch_record(table: Table, asker: int, entropy: str | None) -> Record:
    old = table.record
    names = {each.seat: each.name for each in old.takeovers}  # Newcomers play on as themselves.
    seats: list[Seat | None] = [
        Seat(
            names.get(number, seat.name) if seat.former else seat.name,
            seat.player,
            seat.bot if seat.player is None else None,
            entropy if number == asker else None,
        )
        for number, seat in enumerate(map(table.seat, range(len(old.seats))))
    ]
    return Record(
        old.game,
        old.options,
        old.listed,
        seats,
        host=asker,
        password=old.password,
        clock=old.clock,
        hints=old.hints,
        slow=old.slow,
    )
