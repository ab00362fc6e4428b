"""Whole games between bots, with no server."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from tableside_protocol.values import Scalar
from tableside_server.bots.choosing import choose, interject
from tableside_server.bots.search import Budget
from tableside_server.kit import Game, Result
from tableside_server.kit.chance import SEED_BYTES
from tableside_server.kit.match import Match


@dataclass(frozen=True)
class Played:
    match: Match
    result: Result
    events: list[dict[str, Any]]
    entrants: list[int]
    """For each seat, this holds the index of the level that played it."""
    order: list[int]
    """This lists the seats in the order that they first moved."""
    actions: Counter[str]


def seating(bots: int, seats: int, number: int) -> list[int]:
    """The bots fill the seats in turn, and move one seat along with each game's `number`."""
    return [(seat + number) % seats % bots for seat in range(seats)]


def play_game(
    game: Game[Any],
    seats: int,
    levels: Sequence[str],
    number: int,
    seed: int,
    options: Mapping[str, Scalar],
    budget: Budget,
) -> Played:
    rng = Random(f"{seed} {number}")
    entrants = seating(len(levels), seats, number)
    match = Match.start(game, game.pack, seats, options, rng.randbytes(SEED_BYTES))
    return play_to_the_end(match, levels, entrants, rng, budget)


def play_to_the_end(
    match: Match, levels: Sequence[str], entrants: list[int], rng: Random, budget: Budget
) -> Played:
    """Each seat is played by the level that `entrants` gives the index of."""
    seated = {seat: levels[entrant] for seat, entrant in enumerate(entrants)}
    events, movers, actions = match.take_trace().events, [], Counter[str]()
    while (result := match.result) is None:
        if interjection := interject(seated, match, rng):
            seat, move = interjection
        else:
            seat = rng.choice(match.waiting)
            move = choose(seated[seat], match, seat, rng, budget)
            movers.append(seat)
        events += match.play(seat, move).events
        actions[str(move.__struct_config__.tag)] += 1
    order = list(dict.fromkeys([*movers, *range(match.seats)]))
    return Played(match, result, [event.body for event in events], entrants, order, actions)


def play_games(
    game: Game[Any],
    seats: int,
    levels: Sequence[str],
    games: int,
    seed: int,
    options: Mapping[str, Scalar] | None = None,
    budget: Budget | None = None,
) -> Iterator[Played]:
    for number in range(games):
        yield play_game(game, seats, levels, number, seed, options or {}, budget or Budget())
