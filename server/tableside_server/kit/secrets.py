"""What follows from a state's marks besides its views: its secrets, its redeal and its box."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from random import Random
from string import ascii_lowercase
from typing import Any

from msgspec import Struct, inspect

from tableside_server.kit import layout
from tableside_server.kit.layout import Part, container, item_of
from tableside_server.kit.visibility import Secret

_PLAIN = (int, str, bool, Any)

_Place = tuple[Any, Any]
"""It is a struct and a field's name, or a list or dict and a key."""
_MakeUp = Callable[[Any, Random], object]


def _get(holder: Any, key: Any) -> Any:
    return getattr(holder, key) if isinstance(holder, Struct) else holder[key]


def _put(holder: Any, key: Any, value: object) -> None:
    if isinstance(holder, Struct):
        setattr(holder, key, value)
    else:
        holder[key] = value


def _keys(value: Any) -> Any:
    return value if isinstance(value, dict) else range(len(value or ()))


@dataclass
class _Field:
    """One field, in every struct that has it."""

    part: Part
    path: tuple[str | None, ...]
    """These attributes lead from the state to those structs. None is each item of a container."""

    def __post_init__(self) -> None:
        part, mark = self.part, self.part.mark
        self.kind: object = mark.kind or layout.innermost(part.type)
        self.is_split = not self.path and part.is_split
        self.depth, self.thing = 0, item_of(part.type) if self.is_split else part.type
        while container(self.thing) and not self._is_full_pile():
            self.depth, self.thing = self.depth + 1, item_of(self.thing)
        self.has_piles = self._is_full_pile()
        self.make_up: _MakeUp | None = None
        secret = mark if isinstance(mark, Secret) else None
        self.sees = secret and layout.sees(secret)
        self.until = secret and secret.until
        self.turns_by_key = bool(self.until and layout.takes(self.until, 2))

    def _is_full_pile(self) -> bool:
        # A gap in a row of cards stays where it is, so each place there stands alone.
        return layout.is_pile(self.thing) and not layout.is_optional(item_of(self.thing))

    def owned_places(self, state: Any) -> list[tuple[Any, _Place]]:
        holders = [(None, state)]
        for step in self.path:
            if step is None:
                holders = [(key, it[key]) for _, it in holders for key in _keys(it)]
            else:
                holders = [(key, getattr(it, step)) for key, it in holders]
            holders = [(key, it) for key, it in holders if it is not None]
        if self.is_split:
            value = getattr(state, self.part.attribute)
            return [(key, (value, key)) for key in _keys(value)]
        return [(key, (holder, self.part.attribute)) for key, holder in holders]

    def filled(self, places: list[_Place]) -> list[_Place]:
        """Go down to each pile or lone thing, and leave out those that are not set."""
        for _ in range(self.depth):
            values = [_get(*place) for place in places]
            places = [(value, key) for value in values for key in _keys(value)]
        return [place for place in places if _get(*place) not in (None, "", [])]

    def unseen(self, state: Any, viewer: int | None) -> list[_Place]:
        places = self.owned_places(state)
        if (until := self.until) and self.turns_by_key:
            places = [(key, place) for key, place in places if not until(state, key)]
        elif until and until(state):
            return []
        if (sees := self.sees) and viewer is not None:
            places = [(key, place) for key, place in places if not sees(state, viewer, key)]
        return self.filled([place for _, place in places])


def _fields(struct: type[Struct], path: tuple[str | None, ...] = ()) -> Iterator[_Field]:
    for part in (part for part in layout.parts_of(struct) if part.is_field):
        yield _Field(part, path)
        inner = layout.innermost(part.type)
        if layout.marked_struct(inner) and not isinstance(part.mark, Secret):
            steps: list[str | None] = [part.attribute]
            kind = part.type
            while container(kind):
                steps, kind = [*steps, None], item_of(kind)
            yield from _fields(inner, (*path, *steps))


class Secrets:
    """The `hidden`, `redeal` and `components` of one type of state."""

    def __init__(self, state_type: type[Struct]) -> None:
        fields = list(_fields(state_type))
        self._secrets = [it for it in fields if isinstance(it.part.mark, Secret)]
        self.unmarked = [it.part.attribute for it in self._secrets if not it.part.is_marked]
        piled = {it.kind for it in self._secrets if it.has_piles}
        for field in self._secrets:
            field.make_up = _maker(field, piled)
        boxed = {it.kind for it in self._secrets if not it.make_up}.difference(_PLAIN)
        self._counted = [it for it in fields if it.kind in boxed and not it.make_up]

    def hidden(self, state: Any, viewer: int | None) -> dict[str, list[Any]]:
        found: dict[str, list[Any]] = {}
        for field in self._secrets:
            for place in field.unseen(state, viewer):
                found.setdefault(field.part.attribute, []).append(_get(*place))
        return found

    def redeal(self, state: Any, viewer: int | None, rng: Random) -> None:
        # Who sees what may itself be a secret, so all is found before anything moves.
        unseen = [(field, field.unseen(state, viewer)) for field in self._secrets]
        pools: dict[object, list[list[Any]]] = {}
        lone: list[tuple[_Place, list[Any]]] = []
        for field, places in unseen:
            for place in () if field.make_up else places:
                pile = _get(*place) if field.has_piles else [_get(*place)]
                pools.setdefault(field.kind, []).append(pile)
                if not field.has_piles:
                    lone.append((place, pile))
        for piles in pools.values():
            pool = layout.in_order([thing for pile in piles for thing in pile])
            rng.shuffle(pool)
            for pile in piles:
                pile[:] = [pool.pop() for _ in pile]
        for place, (thing,) in lone:
            _put(*place, thing)
        for field, places in unseen:
            if make_up := field.make_up:
                for place in places:
                    if field.has_piles:
                        _put(*place, [make_up(state, rng) for _ in _get(*place)])
                    else:
                        _put(*place, make_up(state, rng))

    def components(self, state: Any) -> Counter[Any]:
        box = Counter[Any]()
        for field in self._counted:
            for place in field.filled([place for _, place in field.owned_places(state)]):
                things = _get(*place) if field.has_piles else [_get(*place)]
                box.update(it if isinstance(it, int | str) else repr(it) for it in things)
        return box


def _maker(field: _Field, piled: set[object]) -> _MakeUp | None:
    """Say how to make up a secret that is no component."""
    assert isinstance(field.part.mark, Secret)
    anew = field.part.mark.anew
    if anew is not None:
        return anew if callable(anew) else lambda state, rng: rng.choice(anew)
    is_dealt = field.kind in piled and field.kind not in _PLAIN
    if field.has_piles or is_dealt or field.part.mark.kind:
        return None
    if field.kind not in (int, str) and not layout.is_optional(field.thing):
        return None
    return _maker_of(inspect.type_info(field.thing), field.part.attribute)


def _maker_of(kind: inspect.Type, name: str) -> _MakeUp:
    match kind:
        case inspect.Metadata():
            return _maker_of(kind.type, name)
        case inspect.UnionType():
            real = [it for it in kind.types if not isinstance(it, inspect.NoneType)]
            makers = [_maker_of(it, name) for it in real]
            return lambda state, rng: rng.choice(makers)(state, rng)
        case inspect.BoolType():
            return lambda state, rng: rng.random() < 0.5
        case inspect.LiteralType():
            return lambda state, rng: rng.choice(kind.values)
        case inspect.EnumType():
            return lambda state, rng: rng.choice(list(kind.cls))
        case inspect.IntType():
            least = kind.ge if kind.ge is not None else min(0, kind.le or 0)
            most = kind.le if kind.le is not None else least + 9
            return lambda state, rng: rng.randint(least, most)
        case inspect.StrType():
            length = kind.min_length or min(5, kind.max_length or 5)
            return lambda state, rng: "".join(rng.choices(ascii_lowercase, k=length))
    raise TypeError(f"A redeal can't make up `{name}`. Give its mark `anew`, or mark it `Known`.")


@cache
def secrets_of(state_type: type[Struct]) -> Secrets:
    return Secrets(state_type)


def hidden_in(state: Struct, viewer: int | None) -> dict[str, list[Any]]:
    """List what the marks keep from a viewer (None: a spectator), for a hand-written redeal.

    Each field's name gives its unseen piles, which are the state's own lists, or its lone values.
    A field with none is left out.
    """
    return secrets_of(type(state)).hidden(state, viewer)
