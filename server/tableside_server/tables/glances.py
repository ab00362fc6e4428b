"""A table as its game night sees it, and the points that its game gives for the standings."""

from typing import Any

from tableside_protocol.night_view import NightSeat, NightTable, Stage
from tableside_protocol.view import Result
from tableside_server.kit import Game
from tableside_server.kit.match import Match
from tableside_server.tables import outline, teams
from tableside_server.tables.record import Record

WON_TOGETHER, LOST_TOGETHER = 75, 25


def glance(game: Game[Any], record: Record, match: Match | None) -> NightTable:
    """It is built from what a spectator may know, and nothing else."""
    night, stage = record.night, match.stage if match else None
    assert night
    seats = zip(record.seats, outline.seat_views(record), strict=True)
    return NightTable(
        number=night.number,
        name=night.name,
        round=night.round,
        game=record.game,
        status=record.status,
        seats=[NightSeat(it.label, own.guest, it.bot) if own and it else None for own, it in seats],
        invited=outline.invited(record),
        private=record.private,
        stage=Stage(*stage) if stage else None,
        scores=record.result.scores if record.result else _scores_so_far(record, match),
        result=record.result,
        points=_points(game, record, match),
        ended_at=night.ended_at,
        rematch=record.rematch,
    )


def _scores_so_far(record: Record, match: Match | None) -> list[int] | None:
    if match is None or match.game.earnings is None or record.private:
        return None
    scores = [0] * match.seats
    for earning in match.earnings(None):
        if not earning.pending:
            scores[earning.seat] += earning.points or 0
    return scores


def _points(game: Game[Any], record: Record, match: Match | None) -> list[int | None]:
    seats, result = record.seats, record.result
    guests = [number for number, seat in enumerate(seats) if seat and seat.guest and not seat.late]
    if not (result and match) or len(guests) < 2:
        return [None] * len(seats)
    was_ended_early = not (match.result or result.winners or set(guests) <= set(result.resigned))
    counted = set(guests).intersection(result.resigned) if was_ended_early else set(guests)
    return [
        _earned(game, result, seat, _rivals(record, seat, guests)) if seat in counted else None
        for seat in range(len(seats))
    ]


def _rivals(record: Record, seat: int, guests: list[int]) -> list[int]:
    own = teams.team_of(record, seat)
    return [it for it in guests if it != seat and (not own or teams.team_of(record, it) != own)]


def _earned(game: Game[Any], result: Result, seat: int, others: list[int]) -> int | None:
    if seat in result.resigned:
        return 0
    if game.cooperative:
        return WON_TOGETHER if result.winners else LOST_TOGETHER

    def place(number: int) -> tuple[bool, bool, int]:
        won = number in result.winners
        return number not in result.resigned, won, 0 if won else result.scores[number]

    rivals = list(map(place, others))
    halves = sum((place(seat) > rival) + (place(seat) >= rival) for rival in rivals)
    return round(50 * halves / len(rivals)) if rivals else None
