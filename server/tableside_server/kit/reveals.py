"""How the contract suite tells whether a move's events give away more than it revealed."""

from collections.abc import Iterator
from copy import copy
from random import Random
from typing import Any

import msgspec

from tableside_server.kit.match import Match
from tableside_server.kit.state import Trace

LONG_PILE = 6
"""A shorter pile may be just what a bare `reveal()` meant, or match an event by chance."""

_Path = tuple[Any, ...]


def near_twins(match: Match, rng: Random, count: int) -> Iterator[Match]:
    """Yield matches that differ from this one by a secret or two, and have the same luck to come.

    A whole redeal seldom turns up the same things, so its events could rightly differ. These take
    only one of a redeal's changes. Some are not sound, which the caller must check.
    """
    twin = match.redealt(None, rng)
    twin.state.chance = match.state.chance
    real, dealt = (msgspec.msgpack.decode(it.state.encoded()) for it in (match, twin))
    changes = list(_changes(real, dealt, ()))
    # By field first, or a long deck would crowd out a single bid.
    fields: dict[_Path, list[tuple[_Path, Any, Any]]] = {}
    for change in changes:
        fields.setdefault(tuple(it for it in change[0] if isinstance(it, str)), []).append(change)
    turns = rng.sample(list(fields.values()), len(fields))
    for number in range(count if turns else 0):
        path, old, new = rng.choice(turns[number % len(turns)])
        sources = [other for other, held, _ in changes if held == new]
        tree = _with(real, path, new)
        try:
            if sources:
                tree = _with(tree, rng.choice(sources), old)
            state = msgspec.msgpack.decode(msgspec.msgpack.encode(tree), type=type(match.state))
        except (msgspec.ValidationError, LookupError, TypeError):
            continue
        state.pack = match.state.pack
        yield Match(match.game, match.seats, state)


def _changes(real: Any, dealt: Any, path: _Path) -> Iterator[tuple[_Path, Any, Any]]:
    """List where two states differ, at every depth, since a card may be a number or a struct."""
    if real == dealt:
        return
    if path:
        yield path, real, dealt
    if isinstance(real, dict) and isinstance(dealt, dict) and real.keys() == dealt.keys():
        for key in real:
            yield from _changes(real[key], dealt[key], (*path, key))
    elif isinstance(real, list) and isinstance(dealt, list) and len(real) == len(dealt):
        for index, pair in enumerate(zip(real, dealt, strict=True)):
            yield from _changes(*pair, (*path, index))


def _with(tree: Any, path: _Path, value: Any) -> Any:
    if not path:
        return value
    changed = copy(tree)
    changed[path[0]] = _with(tree[path[0]], path[1:], value)
    return changed


def tells_a_whole_pile(after: Match, trace: Trace) -> bool:
    """Say if an event after a bare `reveal()` spells out a long pile that nobody is to know."""
    if not trace.openly or after.result is not None:
        return False
    told = [pile for n in trace.openly for pile in _long_lists(trace.events[n].body)]
    for viewer in [None, *range(after.seats)]:
        if told:
            piles = list(_long_lists(dict(after.game.hidden(after.state, viewer))))
            told = [pile for pile in told if pile in piles or pile[::-1] in piles]
    return bool(told)


def _long_lists(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple) and len(value) >= LONG_PILE:
        plain = list(msgspec.to_builtins(value, enc_hook=repr))
        if any(thing != plain[0] for thing in plain):
            yield plain
    if isinstance(value, dict | list | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _long_lists(inner)
