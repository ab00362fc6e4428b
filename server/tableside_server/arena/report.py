"""What a designer or a bot's author wants to know from many simulated games."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Any

from tableside_server.arena.outcome import Outcome
from tableside_server.arena.run import Run

Seats = list[tuple[Outcome, int]]


def win_rate(wins: float, games: float) -> dict[str, float]:
    """Return the win rate with its 95% Wilson interval, which stays sound near 0 and 1."""
    z, rate = 1.96, wins / games
    middle, scale = rate + z * z / (2 * games), 1 + z * z / games
    half = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games * games))
    low, high = max(0, (middle - half) / scale), min(1, (middle + half) / scale)
    return {"rate": round(rate, 4), "low": round(low, 4), "high": round(high, 4)}


def paired_win_rate(deals: Sequence[Sequence[bool]]) -> dict[str, float]:
    """Give Wilson's interval for as many independent games as would be this precise.

    The games of one deal are not independent, so the precision comes from how the deals differ.
    One deal all won and one all lost are added to that, or a few alike would seem to be proof.
    """
    shares = [0.0, 1.0, *map(statistics.fmean, deals)]
    mean = statistics.fmean(shares)
    worth = len(deals) * mean * (1 - mean) / statistics.pvariance(shares)
    rate = sum(map(sum, deals)) / sum(map(len, deals))
    return win_rate(rate * worth, worth)


def spread(values: Sequence[int]) -> dict[str, float]:
    mean, deviation = statistics.fmean(values), statistics.pstdev(values)
    return {
        "mean": round(mean, 2),
        "sd": round(deviation, 2),
        "min": min(values),
        "max": max(values),
    }


def _standing(run: Run, deals: list[Seats]) -> dict[str, Any]:
    won = [[seat in game.result.winners for game, seat in deal] for deal in deals]
    seats, wins = [each for deal in deals for each in deal], sum(map(sum, won))
    rate = paired_win_rate(won) if run.paired else win_rate(wins, len(seats))
    stayed = [(game, seat) for game, seat in seats if seat not in game.result.resigned]
    scores = spread([game.result.scores[seat] for game, seat in stayed if game.played_out] or [0])
    return {"wins": wins, **rate, "scores": scores, "forfeits": len(seats) - len(stayed)}


def _forfeits(games: Sequence[Outcome]) -> list[dict[str, Any]]:
    """Only a bot's first forfeit for each reason has its detail, since the rest are often alike."""
    rows, seen = [], set()
    for number, game in enumerate(games, 1):
        for it in game.forfeits:
            bot = game.entrants[it.seat]
            row = {"game": number, "bot": bot, "seat": it.seat, "reason": it.reason}
            detail = {} if (bot, it.reason) in seen else {"detail": it.detail}
            rows.append(row | {"message": it.message} | detail)
            seen.add((bot, it.reason))
    return rows


def summarise(run: Run, games: Sequence[Outcome]) -> dict[str, Any]:
    size, seats = run.games_a_deal, range(run.seats)
    deals = [games[at : at + size] for at in range(0, len(games), size)]
    by_bot = [
        _standing(
            run, [[(g, s) for g in deal for s in seats if g.entrants[s] == bot] for deal in deals]
        )
        for bot in range(len(run.bots))
    ]
    by_place = [
        _standing(run, [[(game, game.order[place]) for game in deal] for deal in deals])
        for place in seats
    ]
    actions = sum((game.actions for game in games), Counter[str]())
    return {
        "game": run.game,
        "seats": run.seats,
        "seed": run.seed,
        "bots": list(run.bots),
        "games": len(games),
        "paired": run.paired,
        "deals": len(deals),
        "moves": actions.total(),
        "wins": [standing["wins"] for standing in by_bot],
        "by_bot": by_bot,
        "by_place": by_place,
        "length": spread([game.actions.total() for game in games]),
        "actions": dict(actions.most_common()),
        "forfeits": _forfeits(games),
    }
