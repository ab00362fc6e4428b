"""The record of a new table: an ordinary one, a lesson or a rematch."""

from collections.abc import Container, Mapping
from typing import Any

from tableside_protocol import Refused
from tableside_protocol.values import Scalar
from tableside_server.bots.levels import levels_for, settle_level
from tableside_server.kit import Game
from tableside_server.tables import door
from tableside_server.tables.record import Record, Seat
from tableside_server.tables.table import Table

Options = Mapping[str, Scalar]


def new_record(
    game: Game[Any], host: Seat | None, seats: int, options: Options, listed: bool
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


def rematch_record(
    table: Table,
    asker: int,
    entropy: str | None,
    game: Game[Any],
    options: Options | None,
    away: Container[str | None],
) -> Record:
    """`away` has the guests of the table's night who have left, or are at another table."""
    old = table.record
    same = [_next_seat(table, number, game) for number in range(len(old.seats))]
    for seat, was in zip(same, old.seats, strict=True):
        if seat and was and game.id == old.game:
            seat.team = was.team
    own = same[asker]
    assert own
    own.invited, own.entropy = False, entropy
    seats = _fitted([None if it and it.invited and it.guest in away else it for it in same], game)
    same_options = options is None and game.id == old.game
    return Record(
        game.id,
        old.options if same_options else game.settle_options(options or {}),
        old.listed,
        seats,
        host=next(number for number, seat in enumerate(seats) if seat is own),
        password=old.password,
        clock=old.clock,
        hints=old.hints,
        slow=old.slow,
        take_backs=old.take_backs,
        private=old.private,
        banned=old.banned,
        circle=door.circle(old),
    )


def _next_seat(table: Table, number: int, game: Game[Any]) -> Seat | None:
    seat = table.seat(number)
    if seat.program:
        is_same = game.id == table.record.game
        return Seat(seat.name, bot=seat.bot, program=seat.program) if is_same else None
    if seat.player is None:
        level = seat.bot if seat.bot in levels_for(game) else settle_level(game, None)
        return Seat(seat.name, bot=level)
    names = {each.seat: each.name for each in table.record.takeovers}
    name = names.get(number, seat.name) if seat.former else seat.name  # A newcomer's own.
    return Seat(name, seat.player, invited=True, guest=seat.guest)


def _fitted(seats: list[Seat | None], game: Game[Any]) -> list[Seat | None]:
    """Drop the last seats that are not people's, or add free ones, until the game takes them."""
    spare = [number for number, seat in enumerate(seats) if seat is None or seat.player is None]
    dropped = spare[::-1][: max(0, len(seats) - game.max_seats)]
    kept = [seat for number, seat in enumerate(seats) if number not in dropped]
    game.check_seats(max(len(kept), game.min_seats))
    return kept + [None] * (game.min_seats - len(kept))
