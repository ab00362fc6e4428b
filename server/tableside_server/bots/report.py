"""What a designer wants to know from many simulated games."""

import math
import multiprocessing
import os
import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

from tableside_protocol.values import Scalar
from tableside_server.bots.search import Budget
from tableside_server.bots.simulation import play_game
from tableside_server.kit import Result
from tableside_server.kit.registry import game_with

# Starting a process takes longer than a handful of games.
GAMES_WORTH_A_PROCESS = 20


@dataclass(frozen=True)
class Outcome:
    """All that is kept of a game: little enough to send between processes."""

    result: Result
    entrants: list[int]
    order: list[int]
    actions: Counter[str]


@dataclass(frozen=True)
class Run:
    game: str
    seats: int
    levels: Sequence[str]
    seed: int
    options: Mapping[str, Scalar]
    budget: Budget
    pack: bytes

    def play(self, number: int) -> Outcome:
        game = game_with(self.game, self.pack)
        played = play_game(
            game, self.seats, self.levels, number, self.seed, self.options, self.budget
        )
        return Outcome(played.result, played.entrants, played.order, played.actions)

    def outcomes(self, games: int) -> Iterator[Outcome]:
        """Play the games on all cores. Each has its own seed, so the cores change no result."""
        slow = "hard" in self.levels
        workers = min(os.cpu_count() or 1, games if slow else games // GAMES_WORTH_A_PROCESS)
        if workers < 2:
            yield from map(self.play, range(games))
            return
        # Not forked, since the progress bar has a thread running.
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
        try:
            yield from pool.map(self.play, range(games), chunksize=1 if slow else 5)
        finally:
            pool.shutdown(cancel_futures=True)


def win_rate(wins: int, games: int) -> dict[str, float]:
    """Return the win rate with its 95% Wilson interval, which stays sound near 0 and 1."""
    z, rate = 1.96, wins / games
    middle, scale = rate + z * z / (2 * games), 1 + z * z / games
    half = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games * games))
    low, high = max(0, (middle - half) / scale), min(1, (middle + half) / scale)
    return {"rate": round(rate, 4), "low": round(low, 4), "high": round(high, 4)}


def spread(values: Sequence[int]) -> dict[str, float]:
    mean, deviation = statistics.fmean(values), statistics.pstdev(values)
    return {
        "mean": round(mean, 2),
        "sd": round(deviation, 2),
        "min": min(values),
        "max": max(values),
    }


def _standing(seats: list[tuple[Outcome, int]]) -> dict[str, Any]:
    wins = sum(seat in game.result.winners for game, seat in seats)
    scores = spread([game.result.scores[seat] for game, seat in seats])
    return {"wins": wins, **win_rate(wins, len(seats)), "scores": scores}


def summarise(run: Run, games: Sequence[Outcome]) -> dict[str, Any]:
    seats = [(game, seat) for game in games for seat in range(run.seats)]
    by_bot = [
        _standing([(game, seat) for game, seat in seats if game.entrants[seat] == entrant])
        for entrant in range(len(run.levels))
    ]
    actions = sum((game.actions for game in games), Counter[str]())
    return {
        "game": run.game,
        "seats": run.seats,
        "seed": run.seed,
        "bots": list(run.levels),
        "games": len(games),
        "moves": actions.total(),
        "wins": [standing["wins"] for standing in by_bot],
        "by_bot": by_bot,
        "by_place": [_standing([(g, g.order[place]) for g in games]) for place in range(run.seats)],
        "length": spread([game.actions.total() for game in games]),
        "actions": dict(actions.most_common()),
    }
