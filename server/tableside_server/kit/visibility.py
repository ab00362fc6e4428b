"""Who sees each part of a state: `hand: Annotated[list[Card], Owner(shows="count")]`.

A mark goes on a field, or on the return type of a property or method, whose value is then worked
out for each view. Such a method may take `state` (in a nested struct) or `seat` (on the state, for
that seat's own view). A mark with no options needs no brackets.

A field with no mark is `Hidden`. A struct within the state is shown field by field if it has any
marks, and whole if it has none. In a list of such structs, as in `players: list[Player]`, each
belongs to the seat with its index. That list needs no mark if its struct has an owned field.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal


@dataclass(frozen=True, kw_only=True, eq=False)
class Mark:
    name: str = ""
    """The views call it this. A worked-out value with a field's name takes that field's place."""
    view: Callable[[Any], object] | None = None
    """Whoever sees the value gets this function of it instead. Annotate what it returns,
    unless it is `len` or a class."""
    kind: str = ""
    """Things of one kind are redealt together and counted together. Without this, a thing's kind
    is its type. Plain `int`, `str` and `bool` are not counted, since scores are ints too: to have
    them counted, use a `NewType` or a `Literal`, or name the kind on each of its piles."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Everyone(Mark):
    """It is in the public view."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Known(Mark):
    """It is no secret, so a redeal leaves it alone, but no view has it. Use it for bookkeeping."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Secret(Mark):
    shows: Literal["count", "set", "backs"] | None = None
    """Everyone sees this much: each pile's size, whether it is set (not None or empty), or a None
    for each thing in a pile. With `until`, the first two are `<name>_count` and `<name>_set`."""
    until: Callable[..., object] | None = None
    """Once `until(state)` is true it is in the public view, which has None for it before. With
    `until(state, key)`, each part of a list or dict, or each seat's, turns up by itself."""
    anew: Sequence[Any] | Callable[[Any, Random], object] | None = None
    """It is no component, so a redeal makes it up: one of these values, or `anew(state, rng)`.

    Without this, a lone `int` or `str` is made up from its type, and so is a lone value that may
    be None, unless there is a hidden pile of its kind. All else is pooled by kind and dealt again.
    A redeal keeps each pile's size, and leaves None and "" as they are.
    """
    ordered: bool = True
    """Its order matters. If not, each pile is shown sorted, so that its order tells nothing."""
    mine: str = ""
    """The private view calls it this, as when a seat's part of `hands` is its `hand`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Hidden(Secret):
    """Nobody sees it. `Hidden(shows="count")` is a deck."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Owner(Secret):
    """Each seat's private view has its own, sorted unless it is `ordered`.

    It goes on a field of a player's struct, or on a list in the state with an item for each seat.
    """

    ordered: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class AllButOwner(Secret):
    """A seat's private view lists every seat's, with None for its own. Spectators see none.

    It goes where `Owner` does. It keeps its order, since its owner can only point at places.
    """


@dataclass(frozen=True, kw_only=True, eq=False)
class Team(Secret):
    """A seat's private view lists its own team's, with None for the rest.

    It goes where `Owner` does, or on a dict by team. The state must keep `setup.teams` as `teams`.
    """

    ordered: bool = False


@dataclass(frozen=True, eq=False)
class Group(Secret):
    """It is in the private view of each seat for which `sees(state, seat)` is true.

    The others have None there, or an empty list or dict. With `sees(state, seat, owner)` it goes
    where `Owner` does, and a seat's private view lists every seat's, with None for those unseen.
    """

    sees: Callable[..., object]
