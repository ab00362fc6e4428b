"""TypeScript for the part of JSON Schema that msgspec writes. Any other part becomes `unknown`."""

import json
import re
from collections.abc import Iterable, Mapping
from textwrap import indent

from tableside_protocol.values import Message

WIDTH = 100
_PLAIN = {
    "string": "string",
    "integer": "number",
    "number": "number",
    "boolean": "boolean",
    "null": "null",
}


def identifier(name: str) -> str:
    """Make a type's name out of any other. With a capital first, it is never a keyword."""
    word = "".join(part[:1].upper() + part[1:] for part in re.split(r"[\W_]+", name))
    return word if word[:1].isalpha() else f"_{word}"


def referred(schema: Message) -> str:
    """Give the key in `$defs` that a `$ref` points to."""
    return str(schema["$ref"]).removeprefix("#/$defs/")


def comment(text: str | None) -> str:
    lines = [line.strip() for line in (text or "").replace("*/", "*\\/").strip().splitlines()]
    if len(lines) < 2:
        return "".join(f"/** {line} */\n" for line in lines)
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"


def block(lines: Iterable[str]) -> str:
    body = indent("\n".join(lines), "  ")
    return f"{{\n{body}\n}}" if body else "{}"


def alias(name: str, value: str, about: str | None = None) -> str:
    """Declare a type. Unlike an interface, it can be passed where any map is wanted."""
    return f"{comment(about)}export type {name} ={_spaced(value)};"


def union(members: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(members))
    return "unknown" if "unknown" in distinct else " | ".join(distinct) or "never"


class Writer:
    """It writes the schemas of one document, given what to call each of its `$defs`."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names

    def declaration(self, name: str, schema: Message) -> str:
        return alias(name, self.type(schema), schema.get("description"))

    def type(self, schema: Message | bool) -> str:
        return union(self._members(schema))

    def _members(self, schema: Message | bool) -> list[str]:
        if isinstance(schema, bool):
            return ["unknown"] if schema else []
        match schema:
            case {"$ref": _}:
                return [self._names[referred(schema)]]
            case {"const": value}:
                return [_literal(value)]
            case {"enum": values}:
                return [_literal(value) for value in values]
            case {"anyOf": choices} | {"oneOf": choices}:
                return [member for choice in choices for member in self._members(choice)]
            case {"type": [*kinds]}:
                return [it for kind in kinds for it in self._members(schema | {"type": kind})]
            case {"type": "array"}:
                return [self._array(schema)]
            case {"type": "object", "properties": _}:
                return [self._struct(schema)]
            case {"type": "object"}:
                return [self._map(schema)]
            case {"type": kind}:
                return [_PLAIN[kind]]
            case _:
                return ["unknown"]

    def _operand(self, schema: Message | bool) -> str:
        return (
            f"({self.type(schema)})" if len(set(self._members(schema))) > 1 else self.type(schema)
        )

    def _array(self, schema: Message) -> str:
        if "prefixItems" not in schema:
            return f"{self._operand(schema.get('items', True))}[]"
        least = schema.get("minItems", 0)
        items = [
            self.type(item) if place < least else f"{self._operand(item)}?"
            for place, item in enumerate(schema["prefixItems"])
        ]
        return f"[{', '.join(items)}]"

    def _struct(self, schema: Message) -> str:
        def field(name: str, part: Message) -> str:
            key = name if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) else _literal(name)
            mark = "" if name in schema.get("required", ()) else "?"
            return f"{comment(part.get('description'))}{key}{mark}:{_spaced(self.type(part))};"

        fields = [field(name, part) for name, part in schema["properties"].items()]
        is_open = schema.get("additionalProperties", False) is not False
        return block([*fields, "[key: string]: unknown;"] if is_open else fields)

    def _map(self, schema: Message) -> str:
        values = self.type(schema.get("additionalProperties", True))
        keys = schema.get("propertyNames", {})
        if "enum" not in keys and "$ref" not in keys:
            return f"{{ [key: string]: {values} }}"
        is_full = "enum" in keys and schema.get("minProperties", 0) >= len(keys["enum"])
        return f"{{ [key in {self.type(keys)}]{'' if is_full else '?'}: {values} }}"


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _spaced(value: str) -> str:
    """Put a space before a type, or give each member of a long and flat union a line."""
    if len(value) < WIDTH - 20 or not re.fullmatch(r'[\w."]+( \| [\w."]+)+', value):
        return f" {value}"
    return "".join(f"\n  | {member}" for member in value.split(" | "))
