"""Reading a state's types: which parts it has, of what shape, and with which marks."""

import inspect
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from msgspec import Struct

from tableside_server.kit.state import GameState
from tableside_server.kit.visibility import (
    AllButOwner,
    Everyone,
    Group,
    Hidden,
    Mark,
    Owner,
    Secret,
    Team,
)


@dataclass(frozen=True)
class Part:
    """A field of a struct, or a value that is worked out from it."""

    attribute: str
    type: Any
    mark: Mark
    is_marked: bool = True
    is_field: bool = True
    takes: tuple[str, ...] | None = None
    """These are a method's parameters."""

    @property
    def name(self) -> str:
        return self.mark.name or self.attribute

    @property
    def is_owned(self) -> bool:
        if isinstance(self.mark, Group):
            return takes(self.mark.sees, 3)
        return isinstance(self.mark, Owner | AllButOwner | Team)

    @property
    def is_split(self) -> bool:
        """On the state itself, it is a list or dict whose items are seen one by one."""
        until = self.mark.until if isinstance(self.mark, Secret) else None
        return self.is_owned or (until is not None and takes(until, 2))


def takes(function: Callable[..., object], count: int) -> bool:
    parameters = inspect.signature(function).parameters.values()
    return sum(it.default is it.empty for it in parameters) == count


def sees(mark: Secret) -> Callable[[Any, int, Any], object] | None:
    """Give the test of whether a seat sees an owner's part, if any seat may."""
    match mark:
        case Owner():
            return lambda state, seat, owner: seat == owner
        case AllButOwner():
            return lambda state, seat, owner: seat != owner
        case Team():
            return _is_on_team
        case Group(test):
            return test if takes(test, 3) else lambda state, seat, owner: test(state, seat)
    return None


def _is_on_team(state: Any, seat: int, owner: int | str) -> object:
    return state.teams[seat] == (owner if isinstance(owner, str) else state.teams[owner])


@cache
def parts_of(struct: type[Struct]) -> list[Part]:
    """List a struct's fields in order, and then its worked-out values."""
    hints = get_type_hints(struct, include_extras=True)
    inherited = GameState.__struct_fields__ if issubclass(struct, GameState) else ()
    parts = []
    for name in (name for name in struct.__struct_fields__ if name not in inherited):
        kind, mark = _unmarked(hints[name])
        if mark is None and any(_has_mark(inner) for inner in _within(kind)):
            raise TypeError(f"Put the mark on the whole of {struct.__name__}.{name}, not inside.")
        inner = parts_of(innermost(kind)) if marked_struct(innermost(kind)) else []
        default = Everyone() if any(part.is_owned for part in inner) else Hidden()
        parts.append(Part(name, kind, mark or default, is_marked=mark is not None))
    for part in _worked_out(struct):
        places = [at + 1 for at, it in enumerate(parts) if it.attribute == part.name]
        parts.insert(places[0] if places else len(parts), part)
    return parts


def _worked_out(struct: type[Struct]) -> Iterator[Part]:
    for name, member in members(struct).items():
        function = member.fget if isinstance(member, property) else member
        if not inspect.isfunction(function):
            continue
        kind, mark = _unmarked(hint_of(function, "return"))
        if mark:
            given = tuple(inspect.signature(function).parameters)[1:]
            if not set(given) <= {"state", "seat"}:
                raise TypeError(f"{function.__qualname__} may take only `state` and `seat`.")
            yield Part(
                name, kind, mark, is_field=False, takes=given if member is function else None
            )


def members(struct: type) -> dict[str, Any]:
    """List what a class and its bases define, in order, leaving out the kit's own."""
    own = [base for base in reversed(struct.__mro__) if base not in GameState.__mro__]
    return {name: member for base in own for name, member in vars(base).items()}


def hint_of(function: Callable[..., object], name: str) -> Any:
    """Give one of a function's annotations, or None. The others need not be readable."""
    try:
        hint = inspect.get_annotations(function).get(name)
        return eval(hint, function.__globals__) if isinstance(hint, str) else hint
    except NameError:
        return None


def _unmarked(hint: Any) -> tuple[Any, Mark | None]:
    if not _has_mark(hint):
        return hint, None
    kind, *notes = get_args(hint)
    mark, *more = filter(_is_mark, notes)
    if more:
        raise TypeError(f"{hint} has two marks. Use one, with `shows` or `until`.")
    rest = [note for note in notes if not _is_mark(note)]
    return Annotated[kind, *rest] if rest else kind, mark() if isinstance(mark, type) else mark


def _is_mark(note: object) -> bool:
    return isinstance(note, Mark) or (isinstance(note, type) and issubclass(note, Mark))


def _has_mark(hint: Any) -> bool:
    return get_origin(hint) is Annotated and any(map(_is_mark, get_args(hint)[1:]))


def _within(kind: Any) -> Iterator[Any]:
    for inner in get_args(kind):
        yield inner
        yield from _within(inner)


def marked_struct(kind: Any) -> bool:
    if not (inspect.isclass(kind) and issubclass(kind, Struct)):
        return False
    hints = get_type_hints(kind, include_extras=True).values()
    inside = (it for hint in hints for it in (hint, *_within(hint)))
    return any(map(_has_mark, inside)) or any(_worked_out(kind))


def holds_marks(kind: Any) -> bool:
    return any(marked_struct(it) for it in (kind, *_within(kind)))


def bare(kind: Any) -> Any:
    """Strip a type of its notes, its alias and its `| None`."""
    if get_origin(kind) is Annotated:
        return bare(get_args(kind)[0])
    if type(kind).__name__ == "TypeAliasType":
        return bare(kind.__value__)
    if is_optional(kind):
        return bare(reduce(operator.or_, (it for it in get_args(kind) if it is not NoneType)))
    return kind


def is_optional(kind: Any) -> bool:
    if get_origin(kind) is Annotated:
        return is_optional(get_args(kind)[0])
    return get_origin(kind) in (Union, UnionType) and NoneType in get_args(kind)


def container(kind: Any) -> type | None:
    """Give `list` or `dict`, if the type is one of those."""
    origin = get_origin(bare(kind)) or bare(kind)
    return origin if origin in (list, dict) else None


def item_of(kind: Any) -> Any:
    return (get_args(bare(kind)) or [Any])[-1]


def is_pile(kind: Any) -> bool:
    return container(kind) is list and not container(item_of(kind))


def innermost(kind: Any) -> Any:
    return innermost(item_of(kind)) if container(kind) else bare(kind)


def in_order(things: list[Any]) -> list[Any]:
    """Sort things, even those that have no order of their own."""
    try:
        return sorted(things)
    except TypeError:
        return sorted(things, key=repr)
