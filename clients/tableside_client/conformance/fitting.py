"""Whether a value has the shape that a JSON Schema gives: its types, names and fields.

Other keywords, such as bounds and patterns, let everything through.
"""

from typing import Any

from tableside_client.conformance.probe import same
from tableside_protocol.values import Message

_TYPES = {
    type(None): {"null"},
    bool: {"boolean"},
    int: {"integer", "number"},
    str: {"string"},
    list: {"array"},
    dict: {"object"},
}


def fits(value: Any, root: Message) -> bool:
    return _fits(value, root, root)


def _fits(value: Any, schema: Message | bool, root: Message) -> bool:
    if isinstance(schema, bool):
        return schema
    return all(_keeps(value, keyword, schema, root) for keyword in schema)


def _keeps(value: Any, keyword: str, schema: Message, root: Message) -> bool:
    rule = schema[keyword]
    match keyword, value:
        case "$ref", _:
            target = root
            for step in rule.split("/")[1:]:
                target = target[step]
            return _fits(value, target, root)
        case "anyOf" | "oneOf", _:
            return any(_fits(value, each, root) for each in rule)
        case "allOf", _:
            return all(_fits(value, each, root) for each in rule)
        case "const", _:
            return same(value, rule)
        case "enum", _:
            return any(same(value, each) for each in rule)
        case "type", _:
            return not _TYPES[type(value)].isdisjoint([rule] if isinstance(rule, str) else rule)
        case "required", dict():
            return all(name in value for name in rule)
        case "properties", dict():
            return all(_fits(value[name], rule[name], root) for name in rule if name in value)
        case "additionalProperties", dict() if "patternProperties" not in schema:
            others = value.keys() - schema.get("properties", {})
            return all(_fits(value[name], rule, root) for name in others)
        case "prefixItems", list():
            return all(_fits(item, each, root) for item, each in zip(value, rule, strict=False))
        case "items", list():
            rest = value[len(schema.get("prefixItems", [])) :]
            return all(_fits(item, rule, root) for item in rest)
    return True
