"""Refusals in other languages. They are raised in English, and looked up by their wording."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from tableside_protocol.texts import PLACEHOLDER


@cache
def catalogue() -> list[tuple[re.Pattern[str], str]]:
    """Pair a pattern for each English sentence with its Japanese."""
    entries = tomllib.loads((files(__package__) / "refusals.ja.toml").read_text("utf-8"))
    return [(_pattern(english), japanese) for english, japanese in entries.items()]


def _pattern(english: str) -> re.Pattern[str]:
    parts = PLACEHOLDER.split(english)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = (f"(?P<{name}>.+?)" for name in parts[1::2])
    return re.compile("".join(parts))


def translations(message: str) -> dict[str, str]:
    for pattern, japanese in catalogue():
        if found := pattern.fullmatch(message):
            return {"ja": japanese.format_map(found.groupdict())}
    return {}
