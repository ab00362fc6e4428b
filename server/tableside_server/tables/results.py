"""A game's result, when players have resigned or it has not been played to its end."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tableside_protocol.view import Result
from tableside_server.kit import Game


def played_out(
    game: Game[Any], result: Result, resigned: list[int], teams: Sequence[str] = ()
) -> Result:
    """A team's win stands, even if some of it have resigned."""
    if teams:
        won = list(dict.fromkeys(teams[seat] for seat in result.winners))
        winners = [seat for seat in result.winners if seat not in resigned]
        return replace(result, winners=winners, resigned=resigned, teams=won)
    if not resigned:
        return result
    winners = [seat for seat in result.winners if seat not in resigned]
    if result.winners and not winners and not game.cooperative:
        rest = {seat: score for seat, score in enumerate(result.scores) if seat not in resigned}
        winners = [seat for seat, score in rest.items() if score == max(rest.values())]
    return replace(result, winners=winners, resigned=resigned)


def abandoned(seats: int, resigned: list[int]) -> Result:
    return Result([], [0] * seats, resigned=resigned)


def walkover(game: Game[Any], seats: int, resigned: list[int]) -> Result:
    winners = [] if game.cooperative else [seat for seat in range(seats) if seat not in resigned]
    return Result(winners, [0] * seats, resigned=resigned)
