"""Splitting a night's free guests into tables."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Any

from tableside_protocol.night_requests import TablePlan
from tableside_server.kit import Game
from tableside_server.nights.record import Night, Tables

BEST_SIZE = 4
SMALLEST_GOOD_SIZE = 3
TRIES_FOR_A_GUEST = 120

# What each shortcoming of a plan costs.
APART_FROM_THEIR_DEVICE = 200
TOO_MANY_FOR_THE_GAME = 1000
ALONE = 40
UNWISHED = 10
BOT = 6
MET_BEFORE = 4
PLAYED_BEFORE = 1


def plan_tables(
    night: Night, tables: Tables, games: Sequence[Game[Any]], rng: Random
) -> list[TablePlan]:
    """Try a few numbers of tables, improve each plan by small steps, and give the best."""
    busy = night.playing(tables)
    free = [key for key, it in night.guests.items() if it.status == "here" and key not in busy]
    if not free:
        return []
    judge, largest = _Judge(night, tables, free, games), max(game.max_seats for game in games)
    usual = -(-len(free) // min(BEST_SIZE, largest))
    counts = {max(usual - 1, -(-len(free) // largest)), usual, min(usual + 1, len(free))}
    plans = [_improved(_dealt(free, count, rng), judge, rng) for count in sorted(counts)]
    best = min(plans, key=lambda groups: sum(map(judge.cost, groups)))

    chosen, in_use = [], Counter(it.game for it in tables.values() if it.status != "finished")
    for group in sorted(filter(None, best), key=len, reverse=True):
        game = min(games, key=lambda it: (judge.misfit(group, it), in_use[it.id], rng.random()))
        in_use[game.id] += 1
        chosen.append(TablePlan(game.id, group, bots=_bots(len(group), game)))
    return chosen


def _bots(people: int, game: Game[Any]) -> int:
    return max(0, game.min_seats - people)


def _dealt(guests: list[str], count: int, rng: Random) -> list[list[str]]:
    shuffled = rng.sample(guests, len(guests))
    return [shuffled[start::count] for start in range(count)]


def _improved(groups: list[list[str]], judge: "_Judge", rng: Random) -> list[list[str]]:
    """Swap or move guests at random, and keep each change that does no harm."""
    costs = list(map(judge.cost, groups))
    for _ in range(TRIES_FOR_A_GUEST * sum(map(len, groups)) if len(groups) > 1 else 0):
        one, other = rng.sample(range(len(groups)), 2)
        giving, taking = (rng.sample(groups[at], len(groups[at])) for at in (one, other))
        given, taken = rng.choice([(1, 1), (1, 1), (1, 0), (2, 2)])
        changed = taking[:taken] + giving[given:], giving[:given] + taking[taken:]
        new_costs = list(map(judge.cost, changed))
        if sum(new_costs) <= costs[one] + costs[other]:
            (groups[one], groups[other]), (costs[one], costs[other]) = changed, new_costs
    return groups


class _Judge:
    def __init__(
        self, night: Night, tables: Tables, free: list[str], games: Sequence[Game[Any]]
    ) -> None:
        self._games = games
        self._hosts = {key: it for key in free if (it := night.guests[key].shares) in free}
        self._met = Counter[tuple[str, str]]()
        played = Counter[tuple[str, str]]()
        for table in tables.values():
            company = sorted(filter(None, night.guests_at(table)))
            self._met.update(combinations(company, 2))
            played.update((guest, table.game) for guest in company)
        self._dislikes: dict[str, dict[str, int]] = {game.id: {} for game in games}
        for key in free:
            wishes = self._dislikes.keys() & night.guests[key].wishes
            for game, by_guest in self._dislikes.items():
                is_unwished = bool(wishes) and game not in wishes
                by_guest[key] = UNWISHED * is_unwished + PLAYED_BEFORE * played[key, game]

    def cost(self, group: list[str]) -> int:
        if not group:
            return 0
        size = len(group)
        return (
            min(self.misfit(group, game) for game in self._games)
            + MET_BEFORE * sum(self._met[pair] for pair in combinations(sorted(group), 2))
            + APART_FROM_THEIR_DEVICE * sum(self._hosts.get(it, it) not in group for it in group)
            + ALONE * (size == 1)
            + 3 * max(0, SMALLEST_GOOD_SIZE - size)
            + max(0, size - BEST_SIZE)
        )

    def misfit(self, group: list[str], game: Game[Any]) -> int:
        return (
            TOO_MANY_FOR_THE_GAME * max(0, len(group) - game.max_seats)
            + BOT * _bots(len(group), game)
            + sum(map(self._dislikes[game.id].__getitem__, group))
        )
