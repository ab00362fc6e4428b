"""How a bot of each level chooses."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

import msgspec
from msgspec.structs import replace

from tableside_protocol import Refused
from tableside_server.bots.levels import searches
from tableside_server.bots.search import Budget, search
from tableside_server.kit import Move, Prompt
from tableside_server.kit.match import Match

RANDOM_TAKES_AN_OFFER = 0.1
EASY_PLAYOUTS = 60
"""If a game has no strategy, its `easy` bot is a search with this many playouts."""


def choose(level: str, match: Match, seat: int, rng: Random, budget: Budget | None = None) -> Move:
    """A bot that searches, and is given no budget, plays as the game's default bot does."""
    prompt = match.prompts[seat]
    assert prompt is not None
    # A search tries only listed moves, so a strategy does better with an open answer.
    if budget and searches(match.game, level) and not (prompt.open and match.game.strategy):
        return search(
            match, seat, rng, budget if level == "hard" else Budget(playouts=EASY_PLAYOUTS)
        )
    strategy = match.game.strategy
    if level == "random" or strategy is None or (len(prompt.moves) == 1 and not prompt.open):
        return rng.choice(prompt.moves)
    # The strategy never holds the real state, so it has nothing to cheat with.
    state = match.redealt(seat, rng).state
    noticed = _noticed(prompt, match.game.easy.attention, rng) if level == "easy" else prompt
    move = strategy(state, seat, noticed, rng)
    if prompt.open and move not in prompt.moves:
        with suppress(Refused):
            return match.legal_move(seat, msgspec.to_builtins(move))
        return rng.choice(prompt.moves)
    if move not in prompt.moves:
        raise ValueError(f"The strategy of {match.game.id} chose a move that is not listed.")
    # Some strategies don't choose from the list that they are given.
    return move if move in noticed.moves else rng.choice(noticed.moves)


def _noticed(prompt: Prompt, attention: float, rng: Random) -> Prompt:
    """Overlook some of the moves, as a beginner does. Two are left, so the worst is never made."""
    count = sum(rng.random() < attention for _ in prompt.moves)
    return replace(
        prompt, moves=rng.sample(list(prompt.moves), min(len(prompt.moves), max(2, count)))
    )


def take_offer(level: str, match: Match, seat: int, rng: Random) -> Move | None:
    """Return the answer to an optional prompt, or None to let it be."""
    prompt, tempted = match.prompts[seat], match.game.takes_offer
    assert prompt is not None
    if level == "random":
        wanted = rng.random() < RANDOM_TAKES_AN_OFFER
    else:
        wanted = tempted is not None and tempted(match.redealt(seat, rng).state, seat)
    return choose(level, match, seat, rng) if wanted else None


def interject(levels: Mapping[int, str], match: Match, rng: Random) -> tuple[int, Move] | None:
    """Find the first of these bots, by seat, that wants to answer an optional prompt now."""
    for seat, level in levels.items():
        prompt = match.prompts[seat]
        if prompt and prompt.optional and (move := take_offer(level, match, seat, rng)):
            return seat, move
    return None
