"""Things that most rulebooks take for granted."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


def clockwise(first: int, seats: int) -> list[int]:
    """List every seat once, from `first` on to the left."""
    return [(first + step) % seats for step in range(seats)]


def ranked(standings: Sequence[Any]) -> list[int]:
    """List the seats that share the best standing. Make standings tuples to break ties."""
    best = max(standings)
    return [seat for seat, standing in enumerate(standings) if standing == best]


def best_of(choices: Iterable[T], worth: Callable[[T], float], rng: Random) -> T:
    """Return the choice that is worth most, with ties broken at random. Strategies use this."""
    return max(choices, key=lambda choice: (worth(choice), rng.random()))


def pool_and_deal(piles: Sequence[list[Any]], rng: Random) -> None:
    """Mix the piles together and deal each back to its size. Redeals use this."""
    # Sorted first, so that the outcome owes nothing to where things lay.
    pool = sorted(item for pile in piles for item in pile)
    rng.shuffle(pool)
    for pile in piles:
        pile[:] = [pool.pop() for _ in pile]


def lead_of(seat: int, standings: Sequence[float]) -> float:
    """Measure how far a seat is ahead of its rivals, the best of them counting most."""
    rivals = [*standings[:seat], *standings[seat + 1 :]]
    return standings[seat] - (max(rivals) + sum(rivals) / len(rivals)) / 2
