"""Sentences from the templates that `describe` gives."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Texts:
    templates: Mapping[str, str]
    names: Sequence[str] = ()
    """These are the players' names, by seat."""

    def prompt(self, prompt: Mapping[str, Any]) -> str:
        return self.say(f"prompt.{prompt['key']}", prompt["args"]) or str(prompt["key"])

    def move(self, move: Mapping[str, Any]) -> str:
        return self.say(f"move.{move['action']}", move) or str(dict(move))

    def event(self, event: Mapping[str, Any]) -> str:
        return self.say(f"event.{event['event']}", event) or str(dict(event))

    def say(self, key: str, fields: Mapping[str, Any]) -> str | None:
        """Return the filled template, if there is one."""
        return self.fill(self.templates[key], fields) if key in self.templates else None

    def fill(self, template: str, fields: Mapping[str, Any]) -> str:
        """A field that is not given shows as `…`."""
        # One pass, so braces in a player's name are never read as a placeholder.
        return PLACEHOLDER.sub(
            lambda found: self.field(found[1], fields[found[1]]) if found[1] in fields else "…",
            template,
        )

    def field(self, name: str, value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(self.field(name, item) for item in value)
        names_a_seat = name == "seat" or name.endswith("_seat")
        if names_a_seat and type(value) is int and 0 <= value < len(self.names):
            return self.names[value]
        return self.term(value)

    def term(self, value: Any) -> str:
        if value is None:
            return ""
        word = str(value).lower() if isinstance(value, bool) else str(value)
        return self.templates.get(f"term.{word}", word)
