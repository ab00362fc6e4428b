"""The moves, events and prompts that a game has, found from its classes and its texts.

The contract suite requires a text for each of them, so the texts name them all.
"""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

import msgspec
from msgspec import Struct

from tableside_protocol.values import Scalar
from tableside_server.kit import table_events
from tableside_server.kit.events import Event, Whisper
from tableside_server.kit.game import Game
from tableside_server.kit.prompts import Move


@dataclass(frozen=True)
class Shape:
    """The fields of one move or event, apart from its name, or the arguments of one prompt."""

    name: str
    fields: Mapping[str, Any] = field(default_factory=dict)
    optional: frozenset[str] = frozenset()
    is_open: bool = False
    """It may have other fields too."""

    def misfit(self, values: Mapping[str, Any]) -> str | None:
        """Say what is wrong with these values, if anything is."""
        try:
            msgspec.convert(values, self._struct)
        except msgspec.ValidationError as error:
            return str(error)
        return None

    @cached_property
    def _struct(self) -> type[Struct]:
        # A name on the wire need not be one that Python allows.
        names = {f"field_{number}": name for number, name in enumerate(self.fields)}
        fields = [
            (key, self.fields[name], None if name in self.optional else msgspec.NODEFAULT)
            for key, name in names.items()
        ]
        return msgspec.defstruct(
            "Fields", fields, kw_only=True, rename=names, forbid_unknown_fields=not self.is_open
        )


def moves(game: Game[Any]) -> list[Shape]:
    everyones = list(_subclasses(Move))
    own = [kind for kind in everyones if _is_own(game, kind)]
    # A game may take some of its moves from a library.
    return [
        _shape(kind, unknown=Scalar)
        for name in _names(game, "move")
        for kind in _tagged(own, name) or _tagged(everyones, name)
    ]


def events(game: Game[Any]) -> list[Shape]:
    own = _own_events(game)
    tables = [kind for kind in _subclasses(Event) if kind.__module__ == table_events.__name__]
    shapes = []
    for name in _names(game, "event"):
        declared = [_event_shape(kind) for kind in _tagged(own, name) + _tagged(tables, name)]
        if own and declared:
            shapes += declared
        elif declared and name not in game.own_events:
            # A game that declares nothing may borrow the table's text, and add fields.
            shapes.append(Shape(name, declared[0].fields, is_open=True))
        else:
            shapes.append(Shape(name, is_open=True))
    return shapes


def prompts(game: Game[Any]) -> list[Shape]:
    declared = game.prompt_args
    return [
        Shape(key, is_open=True) if declared is None else Shape(key, declared.get(key, {}))
        for key in _names(game, "prompt")
    ]


@cache
def binding(game: Game[Any]) -> dict[str, list[Shape]]:
    """List the shapes that a game is held to, by the key of their text."""
    # Before events could be declared, nothing checked a move's annotations either.
    if game.prompt_args is None and not _own_events(game):
        return {}
    shapes: dict[str, list[Shape]] = {}
    for section, listed in ("move", moves), ("event", events), ("prompt", prompts):
        for shape in listed(game):
            shapes.setdefault(f"{section}.{shape.name}", []).append(shape)
    return shapes


def _own_events(game: Game[Any]) -> list[type[Struct]]:
    return [kind for kind in _subclasses(Event) if _is_own(game, kind)]


def _names(game: Game[Any], section: str) -> list[str]:
    keys = (key.partition(".") for key in game.texts())
    return [name for first, _, name in keys if first == section]


def _subclasses(base: type[Struct]) -> Iterator[type[Struct]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)


def _tagged(kinds: list[type[Struct]], name: str) -> list[type[Struct]]:
    return [kind for kind in dict.fromkeys(kinds) if kind.__struct_config__.tag == name]


def _is_own(game: Game[Any], kind: type) -> bool:
    """Say if a class is in the package that holds the game's state or its rules."""
    if game.home:
        return f"{kind.__module__}.".startswith(f"{game.home}.")
    modules = {part.__module__ for part in (game.state_type, game.prompt, game.apply)}
    homes = (getattr(sys.modules.get(name), "__package__", None) or name for name in modules)
    return any(f"{kind.__module__}.".startswith(f"{home}.") for home in homes)


def _event_shape(kind: type[Struct]) -> Shape:
    shape = _shape(kind)
    if not issubclass(kind, Whisper):
        return shape
    fields = {**shape.fields, "only_for": int}
    return replace(shape, fields=fields, optional=shape.optional | {"only_for"})


@cache
def _shape(kind: type[Struct], unknown: Any = Any) -> Shape:
    config = kind.__struct_config__
    try:
        fields = msgspec.structs.fields(kind)
        msgspec.json.schema(kind)
    except (NameError, TypeError):
        # Nothing else needs the annotations to be readable, so a game may work without that.
        return Shape(str(config.tag), dict.fromkeys(kind.__struct_encode_fields__, unknown))
    left_out = (
        it.encode_name
        for it in fields
        if it.default is msgspec.UNSET or (config.omit_defaults and not it.required)
    )
    return Shape(str(config.tag), {it.encode_name: it.type for it in fields}, frozenset(left_out))
