"""JSON Schemas for a game's moves, events and prompts."""

from collections.abc import Iterable
from typing import Any

import msgspec

from tableside_protocol.schema import DIALECT
from tableside_protocol.values import Message
from tableside_server.kit import declarations
from tableside_server.kit.declarations import Shape
from tableside_server.kit.game import Game

_OPEN_FIELD = {
    "type": "object",
    "properties": {
        "kind": {"enum": ["number", "text"]},
        "min": {"type": "integer"},
        "max": {"type": "integer"},
    },
    "required": ["kind", "min", "max"],
}


def move_schema(game: Game[Any]) -> Message:
    return _union("action", declarations.moves(game))


def event_schema(game: Game[Any]) -> Message:
    """Describe every event of a table of this game, the table's own among them."""
    return _union("event", declarations.events(game))


def prompt_schema(game: Game[Any]) -> Message:
    """Describe a view's `prompt`, with the arguments that go with each key."""
    moves, prompts = declarations.moves(game), declarations.prompts(game)
    parts = _Parts([*moves, *prompts])
    move = parts.add("move", _any_of([parts.add_tagged("action", shape) for shape in moves]))

    def add(shape: Shape) -> Message:
        properties = {
            "id": {"type": "integer"},
            "key": _exactly(shape.name),
            "args": parts.object(shape),
            "optional": {"type": "boolean"},
            "moves": {"type": "array", "items": move},
        }
        rare = {"open": {"type": "object", "additionalProperties": _OPEN_FIELD}, "default": move}
        return parts.add(f"{shape.name}_prompt", _object(properties | rare, optional=rare))

    return parts.schema([add(shape) for shape in prompts])


def _union(tag: str, shapes: list[Shape]) -> Message:
    parts = _Parts(shapes)
    return parts.schema([parts.add_tagged(tag, shape) for shape in shapes])


class _Parts:
    """One schema's `$defs`. They begin with the structs and enums that the fields refer to."""

    def __init__(self, shapes: list[Shape]) -> None:
        self._types = [kind for shape in shapes for kind in shape.fields.values()]
        self._schemas, self._defs = msgspec.json.schema_components(self._types)

    def object(self, shape: Shape, **first: Message) -> Message:
        own = {name: self._schemas[self._types.index(kind)] for name, kind in shape.fields.items()}
        return _object(first | own, shape.optional, shape.is_open)

    def add_tagged(self, tag: str, shape: Shape) -> Message:
        return self.add(shape.name, self.object(shape, **{tag: _exactly(shape.name)}))

    def add(self, name: str, schema: Message) -> Message:
        """Define a part under a name that is free, and return a reference to it."""
        title = "".join(c for c in name.title() if c.isascii() and c.isalnum()) or "Part"
        while title in self._defs:
            title += "_"
        self._defs[title] = {"title": title, **schema}
        return {"$ref": f"#/$defs/{title}"}

    def schema(self, choices: list[Message]) -> Message:
        return {"$schema": DIALECT, **_any_of(choices), "$defs": self._defs}


def _any_of(choices: list[Message]) -> Message:
    # An empty `anyOf` is not a valid schema. A game with no texts has named nothing to list.
    return {"anyOf": choices} if choices else {"type": "object"}


def _exactly(name: str) -> Message:
    return {"enum": [name]}


def _object(properties: Message, optional: Iterable[str] = (), is_open: bool = False) -> Message:
    return {
        "type": "object",
        "properties": properties,
        "required": [name for name in properties if name not in optional],
        "additionalProperties": is_open,
    }
