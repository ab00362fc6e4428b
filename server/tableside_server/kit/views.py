"""The views that follow from a state's marks.

They are built on every move, so each is written out as one Python expression and compiled once.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec import Struct

from tableside_server.kit import layout
from tableside_server.kit.layout import Part, container, is_optional, is_pile, item_of
from tableside_server.kit.visibility import Everyone, Owner, Secret


class _Code(NamedTuple):
    type: Any
    text: str


@dataclass(frozen=True)
class View:
    type: type
    build: Callable[..., object]


def public_view(state_type: type[Struct]) -> View:
    writer = _Writer(state_type)
    return writer.view("Public", "state", list(writer.public(state_type, "state", None)))


def private_view(state_type: type[Struct]) -> View:
    writer = _Writer(state_type)
    return writer.view("Private", "state, seat", list(writer.private()))


class _Writer:
    def __init__(self, state_type: type[Struct]) -> None:
        self.state_type = state_type
        self.scope: dict[str, Any] = {}
        self.variables = 0

    def view(self, name: str, parameters: str, fields: list[tuple[str, _Code]]) -> View:
        code = self.struct(name, fields)
        source = compile(f"lambda {parameters}: {code.text}", f"<the {name} view>", "eval")
        return View(code.type, eval(source, self.scope))

    def named(self, value: object) -> str:
        name = f"_{len(self.scope)}"
        self.scope[name] = value
        return name

    def struct(self, name: str, fields: list[tuple[str, _Code]]) -> _Code:
        names = [name for name, _ in fields]
        for twice in (it for it in names if names.count(it) > 1):
            raise TypeError(f"{name} would have {twice!r} twice. Give one mark another `name`.")
        shape = tuple((name, code.type) for name, code in fields)
        kind = _struct_type(name, shape, self.state_type)
        return _Code(kind, f"{self.named(kind)}({', '.join(code.text for _, code in fields)})")

    def each(self, value: _Code, change: Callable[[_Code, str], _Code]) -> _Code:
        """Change each item of a list or dict. `change` is also given the item's index or key."""
        self.variables += 1
        key, item = f"key{self.variables}", f"item{self.variables}"
        kind, text = change(_Code(item_of(value.type), item), key)
        if container(value.type) is dict:
            keys = (get_args(layout.bare(value.type)) or [Any])[0]
            text = f"{{{key}: {text} for {key}, {item} in {value.text}.items()}}"
            return _unless_none(value, _Code(dict[keys, kind], text))  # type: ignore[valid-type]
        loop = f"{item} in {value.text}"
        if re.search(rf"\b{key}\b", text):
            loop = f"{key}, {item} in enumerate({value.text})"
        return _unless_none(value, _Code(list[kind], f"[{text} for {loop}]"))  # type: ignore[valid-type]

    def whole(self, value: _Code, key: str | None = None) -> _Code:
        """Show a value, but only the public parts of any struct in it that has marks."""
        if not layout.holds_marks(value.type):
            return value
        if container(value.type):
            return self.each(value, self.whole)
        kind = layout.bare(value.type)
        if not layout.marked_struct(kind):
            raise TypeError(f"A struct with marks may be in a list or a dict, but not in {kind}.")
        fields = list(self.public(kind, value.text, key or "None"))
        return _unless_none(value, self.struct(f"{kind.__name__}View", fields))

    def face(self, part: Part, value: _Code) -> _Code:
        """Show a value to someone who may see it."""
        if view := part.mark.view:
            kind = view if isinstance(view, type) else layout.hint_of(view, "return") or Any
            return _Code(int if view is len else kind, f"{self.named(view)}({value.text})")
        if isinstance(part.mark, Secret) and not part.mark.ordered:
            value = self.sorted(value)
        return self.whole(value)

    def sorted(self, value: _Code) -> _Code:
        if is_pile(value.type):
            text = f"{self.named(layout.in_order)}({value.text})"
            return _unless_none(value, _Code(value.type, text))
        if container(value.type):
            return self.each(value, lambda item, _: self.sorted(item))
        return value

    def summary(self, shows: str, value: _Code, _key: str = "") -> _Code:
        if container(value.type) and container(item_of(value.type)):
            return self.each(value, partial(self.summary, shows))
        if shows == "set":
            return _Code(bool, f"({value.text} not in (None, '', [], {{}}))")
        if shows == "count":
            return _unless_none(value, _Code(int, f"len({value.text})"))
        if container(value.type):
            return self.each(value, lambda item, _: _Code(_or_none(item.type), "None"))
        return _Code(_or_none(value.type), "None")

    def public(
        self, struct: type[Struct], holder: str, key: str | None
    ) -> Iterator[tuple[str, _Code]]:
        """`key` is None for the state itself."""
        for part in layout.parts_of(struct):
            mark, value = part.mark, _read(part, holder, key or "None")
            if isinstance(mark, Everyone):
                yield part.name, self.face(part, value)
            if not isinstance(mark, Secret) or (key is None and "seat" in (part.takes or ())):
                continue
            split = key is None and part.is_split
            if split:
                _check_split(part)
            if mark.until:
                turned = partial(self.turned, part, mark)
                yield part.name, self.each(value, turned) if split else turned(value, key)
            if mark.shows and not (mark.until and mark.shows == "backs"):
                name = f"{part.name}_{mark.shows}" if mark.until else part.name
                summary = partial(self.summary, mark.shows)
                yield name, self.each(value, summary) if split else summary(value)

    def turned(self, part: Part, mark: Secret, value: _Code, key: str | None) -> _Code:
        assert mark.until
        up = self.face(part, value)
        down = _Code(_or_none(up.type), "None")
        if mark.shows == "backs":
            down = self.summary("backs", _Code(up.type, value.text))
        given = f"state, {key}" if layout.takes(mark.until, 2) else "state"
        test = f"{self.named(mark.until)}({given})"
        return _Code(down.type, f"({up.text} if {test} else {down.text})")

    def private(self) -> Iterator[tuple[str, _Code]]:
        for part in layout.parts_of(self.state_type):
            value = _read(part, "state", "seat")
            if _is_private(part):
                yield _private_name(part), self.of_the_state(part, value)
            elif container(part.type) is list and layout.marked_struct(item_of(part.type)):
                for inner in filter(_is_private, layout.parts_of(item_of(part.type))):
                    yield _private_name(inner), self.of_players(inner, value)
                    _check_nothing_private(inner.type)
            else:
                _check_nothing_private(part.type)

    def of_the_state(self, part: Part, value: _Code) -> _Code:
        if isinstance(part.mark, Owner) and "seat" in (part.takes or ()):
            return self.face(part, value)
        if not part.is_owned:
            holder = container(value.type)
            empty = repr(holder()) if holder else None
            return self.if_seen(part, value, "None", None if part.mark.view else empty)
        _check_split(part)
        if not isinstance(part.mark, Owner):
            return self.each(value, partial(self.if_seen, part))
        if container(value.type) is dict:
            return self.face(part, _Code(_or_none(item_of(value.type)), f"{value.text}.get(seat)"))
        return self.face(part, _Code(item_of(value.type), f"{value.text}[seat]"))

    def of_players(self, part: Part, players: _Code) -> _Code:
        if isinstance(part.mark, Owner):
            return self.face(part, _read(part, f"{players.text}[seat]", "seat"))
        return self.each(players, lambda it, at: self.if_seen(part, _read(part, it.text, at), at))

    def if_seen(self, part: Part, value: _Code, owner: str, empty: str | None = None) -> _Code:
        assert isinstance(part.mark, Secret)
        kind, text = self.face(part, value)
        test = f"{self.named(layout.sees(part.mark))}(state, seat, {owner})"
        return _Code(kind if empty else _or_none(kind), f"({text} if {test} else {empty})")


_STRUCT_TYPES: dict[object, type] = {}


def _struct_type(name: str, fields: tuple[tuple[str, Any], ...], state_type: type) -> type:
    """A struct that is met twice has one type, since a schema can't have two of one name."""
    key = name, repr(fields), state_type
    if key not in _STRUCT_TYPES:
        _STRUCT_TYPES[key] = msgspec.defstruct(name, fields, module=state_type.__module__)
    return _STRUCT_TYPES[key]


def _read(part: Part, holder: str, seat: str) -> _Code:
    text = f"{holder}.{part.attribute}"
    if part.takes is not None:
        text += f"({', '.join(seat if name == 'seat' else name for name in part.takes)})"
    return _Code(part.type, text)


def _or_none(kind: Any) -> Any:
    return kind | None


def _unless_none(value: _Code, changed: _Code) -> _Code:
    if not is_optional(value.type):
        return changed
    return _Code(_or_none(changed.type), f"(None if {value.text} is None else {changed.text})")


def _is_private(part: Part) -> bool:
    return isinstance(part.mark, Secret) and layout.sees(part.mark) is not None


def _private_name(part: Part) -> str:
    return (isinstance(part.mark, Secret) and part.mark.mine) or part.name


def _check_split(part: Part) -> None:
    if not container(part.type):
        raise TypeError(
            f"`{part.attribute}` is seen part by part, so it must be a list or a dict. "
            "For one value that some seats see, use `Group(lambda state, seat: ...)`."
        )


def _check_nothing_private(kind: Any) -> None:
    struct = layout.innermost(kind)
    for part in layout.parts_of(struct) if layout.marked_struct(struct) else ():
        if _is_private(part):
            raise TypeError(
                f"{struct.__name__}.{part.attribute} has no seat. Put it on the state, "
                "or on the struct in a list that the state has for its seats."
            )
        _check_nothing_private(part.type)
