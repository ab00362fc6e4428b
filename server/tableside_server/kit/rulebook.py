"""A game's rules in full: its chapters from `rulebook/en.toml`, and then all that is in a pack."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from tableside_protocol.messages import Chapter, RuleEntry
from tableside_protocol.texts import PLACEHOLDER, Texts

Line = tuple[str, Mapping[Any, Any]]
"""A line is a sentence, given as a text's key with its fields."""


class Component(Struct, frozen=True):
    """A named thing in a pack. It is listed under the text `catalogue.<kind>`."""

    kind: str
    name: str
    lines: list[Line]


def chapters(rules: Mapping[str, str], texts: Texts) -> list[Chapter]:
    """Each section of the file is a chapter. `{wolf}` in a rule names a piece, and pictures it."""
    found: dict[str, Chapter] = {}
    for key, template in rules.items():
        section, _, name = key.partition(".")
        chapter = found.setdefault(section, Chapter(rules.get(f"{section}.title", section), []))
        if name != "title":
            pieces = list(dict.fromkeys(PLACEHOLDER.findall(template)))
            text = texts.fill(template, {piece: piece for piece in pieces})
            chapter.entries.append(RuleEntry(name, "", text, pieces))
    return list(found.values())


def catalogue(components: Iterable[Component], texts: Texts) -> list[Chapter]:
    found: dict[str, Chapter] = {}
    for each in components:
        title = texts.say(f"catalogue.{each.kind}", {}) or each.kind
        text = " ".join(texts.say(key, fields) or key for key, fields in each.lines)
        entry = RuleEntry(each.name, texts.term(each.name), text, [each.name])
        found.setdefault(each.kind, Chapter(title, [])).entries.append(entry)
    return list(found.values())
