"""The `hard` bot: information-set Monte Carlo, for any game on the kit.

Each round deals anew all that the seat can't see, and plays every move still in the running
forward on that one deal. So moves are compared under the same luck, and the bot's choice owes
nothing to the real secrets. Moves that fall behind drop out.
"""

import math
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from tableside_server.kit import Move, Prompt
from tableside_server.kit.match import Match

FAVOURITES = 6
# In standard errors: how far behind a move drops out, and how far ahead it overrules the strategy.
HOPELESS = 2.5
CONVINCING = 0.5
FEWEST_ROUNDS = 4
# So that a game that random play never ends can't hold the search for ever.
LONGEST_PLAYOUT = 2000


@dataclass(frozen=True)
class Budget:
    seconds: float = 1.0
    playouts: int | None = None
    """If this is set, the search counts playouts instead of time, which makes it repeatable."""
    clock: Callable[[], float] = time.monotonic


def search(match: Match, seat: int, rng: Random, budget: Budget) -> Move:
    began, playouts = budget.clock(), 0

    def spent() -> float:
        if budget.playouts is not None:
            return playouts / budget.playouts
        return (budget.clock() - began) / budget.seconds

    match = match.redealt(seat, rng)
    outcomes: dict[Move, list[float]] = {move: [] for move in _candidates(match, seat, rng)}
    habit, entered = next(iter(outcomes)), len(outcomes)
    while len(outcomes) > 1:
        deal, luck = match.redealt(seat, rng), rng.getrandbits(64)
        for move, seen in outcomes.items():
            if spent() >= 1:
                return _verdict(outcomes, habit)
            seen.append(_play_out(deal, seat, move, Random(luck)))
            playouts += 1
        # The field narrows steadily, to two when three quarters of the budget are spent.
        room = math.ceil(2 * (entered / 2) ** max(0, 1 - spent() / 0.75))
        outcomes = _still_running(outcomes, habit, room)
    return _verdict(outcomes, habit)


def _candidates(match: Match, seat: int, rng: Random) -> list[Move]:
    """List the strategy's favourites, its own choice first, and its best move for each action."""
    prompt = match.prompts[seat]
    assert prompt is not None
    left = list(prompt.moves)
    if match.game.strategy is None:
        return rng.sample(left, len(left))
    chosen: list[Move] = []
    while left:
        move = _usual(match, seat, replace(prompt, moves=left), rng)
        if move not in left:  # This strategy does not choose from the list that it is given.
            move = rng.choice(left)
        chosen.append(move)
        tried = {type(move) for move in chosen} if len(chosen) >= FAVOURITES else set()
        left = [other for other in left if other != move and type(other) not in tried]
    return chosen


def _usual(match: Match, seat: int, prompt: Prompt, rng: Random) -> Move:
    strategy = match.game.strategy
    if strategy is None or len(prompt.moves) == 1 or prompt.open:
        return rng.choice(prompt.moves)
    return strategy(match.state.copy(), seat, prompt, rng)


def _play_out(deal: Match, seat: int, move: Move, rng: Random) -> float:
    """Return what that move is worth on this deal, if everyone plays as usual afterwards."""
    match, lookahead = deal.copy(), deal.game.lookahead
    match.play(seat, move)
    for _ in range(LONGEST_PLAYOUT):
        result = match.result
        if lookahead and (result or lookahead.far_enough(deal.state, match.state, seat)):
            return lookahead.worth(match.state, seat)
        if result:
            return float(seat in result.winners)
        mover = rng.choice(match.waiting)
        prompt = match.prompts[mover]
        assert prompt is not None
        match.play(mover, _usual(match, mover, prompt, rng))
    return 0


def _lead(one: list[float], other: list[float]) -> float:
    """Measure one move's lead in standard errors, over the deals that both were played on."""
    gaps = [a - b for a, b in zip(one, other, strict=False)]
    if len(gaps) < 2:
        return 0
    mean = statistics.fmean(gaps)
    variance = sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1)
    return mean / math.sqrt(variance / len(gaps) + 1e-12)


def _still_running(
    outcomes: dict[Move, list[float]], habit: Move, room: int
) -> dict[Move, list[float]]:
    """The strategy's own choice stays until it is clearly beaten."""
    best, *others = sorted(outcomes, key=lambda move: -sum(outcomes[move]))
    running = {best: outcomes[best]}
    for move in others:
        seen = outcomes[move]
        settled = len(seen) >= FEWEST_ROUNDS
        hopeless = settled and _lead(outcomes[best], seen) > HOPELESS
        makes_no_difference = len(seen) >= 2 * FEWEST_ROUNDS and seen in running.values()
        if not (hopeless or makes_no_difference) and (len(running) < room or move == habit):
            running[move] = seen
    return running


def _verdict(outcomes: dict[Move, list[float]], habit: Move) -> Move:
    rounds = min(map(len, outcomes.values()))
    best = max(outcomes, key=lambda move: sum(outcomes[move][:rounds]))
    unproven = habit in outcomes and _lead(outcomes[best], outcomes[habit]) < CONVINCING
    return habit if unproven else best
