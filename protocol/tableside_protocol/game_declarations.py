"""The TypeScript declarations of one game."""

from collections.abc import Iterator
from typing import Any, get_args, get_origin

import msgspec
from msgspec import inspect

from tableside_protocol.declarations import HEADING
from tableside_protocol.typescript import Writer, alias, block, comment, identifier, referred
from tableside_protocol.values import Message

_ROOTS = {
    "Public": "What every viewer sees.",
    "Private": "What only one seat sees.",
    "Move": "An answer to a prompt. Its `action` says which.",
    "Event": "Something that has happened. Its `event` says which.",
    "Prompt": "What a seat is asked. Its `key` says which.",
    "Pack": "The game's components, as `describe` gives them.",
}

_BUILT_FROM_THEM = """\
/** All that one viewer may see of a table of this game. */
export type View = protocol.View<Public, Private, Prompt>;

/** The view of a seat that is being asked. */
export type PromptedView = protocol.PromptedView<Public, Private, Prompt>;

/** It returns one of `view.prompt.moves`, or null to leave an optional prompt unanswered. */
export type Bot = (view: PromptedView) => Move | null;

/** All of the game's types as one, for a board's `Board<Game>` and `Scene<Game>`. */
export type Game = {
  table: protocol.TableView;
  public: Public;
  private: Private;
  move: Move;
  event: Event;
  prompt: Prompt;
  pack: Pack;
};"""


def game_declarations(schemas: dict[str, Message]) -> str:
    """Declare a game, given a schema for each of `Public`, `Private`, `Move` and so on.

    A schema's parts go in a namespace of its name, since a move and an event may both be `Draw`.
    """
    declarations = [HEADING, 'import type * as protocol from "./protocol.js";', _BUILT_FROM_THEM]
    earlier: list[tuple[Message, dict[str, str]]] = []
    for root, about in _ROOTS.items():
        schema = schemas[root]
        parts = schema.get("$defs", {})
        names = {referred(schema): root} if "$ref" in schema else {}
        top = parts[referred(schema)] if names else schema
        for their_parts, their_names in earlier:
            names = {key: their_names[key] for key in _alike(parts, their_parts)} | names
        own = _distinct_names([key for key in parts if key not in names])
        names |= {key: f"{root}.{name}" for key, name in own.items()}
        # A prompt's schema has the whole of a move's as a part, under the same name.
        whole = {root: {"title": root, "anyOf": top.get("anyOf")}}
        earlier.append((whole | parts, {root: root} | names))
        writer = Writer(names)
        declarations.append(alias(root, writer.type(top), top.get("description", about)))
        if own:
            inside = "\n\n".join(writer.declaration(name, parts[key]) for key, name in own.items())
            heading = comment(f"The parts of `{root}`.")
            declarations.append(f"{heading}export declare namespace {root} {block([inside])}")
    return "\n\n".join(declarations) + "\n"


def sent_schema(kind: Any) -> Message:
    """Describe a type as it is sent. msgspec describes it as it is read, with defaults optional."""
    schema = msgspec.json.schema(kind)
    for struct in _structs(inspect.type_info(kind), set()):
        if (get_origin(struct.cls) or struct.cls).__struct_config__.omit_defaults:
            continue
        fields = msgspec.structs.fields(struct.cls)
        names = {field.encode_name for field in fields}
        unset = {field.encode_name for field in fields if msgspec.UnsetType in get_args(field.type)}
        for part in schema["$defs"].values():
            properties = part.get("properties", {})
            title = part.get("title", "").partition("[")[0]
            if title == struct.cls.__name__ and names <= properties.keys():
                part["required"] = [name for name in properties if name not in unset]
    return schema


def _structs(node: object, seen: set[int]) -> Iterator[inspect.StructType]:
    if id(node) in seen:
        return
    seen.add(id(node))
    if isinstance(node, inspect.StructType):
        yield node
    if isinstance(node, inspect.Type | inspect.Field):
        inside = msgspec.structs.astuple(node)
    else:
        inside = node if isinstance(node, tuple) else ()
    for part in inside:
        yield from _structs(part, seen)


def _alike(parts: Message, others: Message) -> set[str]:
    """Name the parts that are the same in both, as is all that they refer to."""
    alike = {key for key in parts if parts[key] == others.get(key)}
    while unlike := {key for key in alike if not set(_references(parts[key])) <= alike}:
        alike -= unlike
    return alike


def _references(node: object) -> Iterator[str]:
    if isinstance(node, dict):
        if isinstance(node.get("$ref"), str):
            yield referred(node)
        node = list(node.values())
    if isinstance(node, list):
        for part in node:
            yield from _references(part)


def _distinct_names(keys: list[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for key in keys:
        name = identifier(key)
        while name in names.values():
            name += "_"
        names[key] = name
    return names
