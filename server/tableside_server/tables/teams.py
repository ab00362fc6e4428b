"""Which team each seat is on. It is settled in the waiting room."""

from collections.abc import Sequence
from typing import Any

from tableside_protocol import Refused
from tableside_protocol.view import ChatLine
from tableside_server.kit import Game
from tableside_server.tables.record import Record


def fill_in(game: Game[Any], record: Record) -> None:
    """Put each seat that has none of the game's teams on the smallest."""
    names, seats = game.teams.names if game.teams else (), [*filter(None, record.seats)]
    for seat in seats:
        if seat.team not in names:
            seat.team = min(names, key=[it.team for it in seats].count, default=None)


def chosen(game: Game[Any], record: Record) -> list[str]:
    """Give each seat's team, for the start."""
    teams = [seat.team for seat in record.seats if seat and seat.team]
    if game.teams and not game.teams.are_big_enough(teams):
        raise Refused("not_allowed", f"Each team needs at least {game.teams.smallest}.")
    return teams


def can_start(game: Game[Any], record: Record) -> bool:
    teams = [seat.team for seat in record.seats if seat and seat.team]
    return game.teams is None or game.teams.are_big_enough(teams)


def team_of(record: Record, seat: int | None) -> str | None:
    found = None if seat is None else record.seats[seat]
    return found.team if found else None


def heard_by(record: Record, seat: int | None, lines: Sequence[ChatLine]) -> list[ChatLine]:
    return [line for line in lines if not line.team or line.team == team_of(record, seat)]
