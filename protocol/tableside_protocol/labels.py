"""The names that are shown at a table: never blank, never alike, and never turning text around."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count

import msgspec
from msgspec.structs import replace

from tableside_protocol.typed import normalised, one_line
from tableside_protocol.view import SeatView

# These are letters or symbols to Unicode, but they are drawn as nothing.
_FILLERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
# These shape their neighbours, in emoji and in Persian, and are not seen themselves.
_SHAPERS = "\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef"
_SHAPER = re.compile(f"[{_SHAPERS}]")


def labelled(seats: Sequence[SeatView | None]) -> list[SeatView | None]:
    """Give each seat its `label`. Of two names that look alike, the later one gets a number."""
    labels = _labels(tuple(seat and seat.name for seat in seats))
    return [seat and replace(seat, label=label) for seat, label in zip(seats, labels, strict=True)]


def label_among(taken: list[str], name: str, if_blank: str) -> str:
    return _unlike(taken, legible(name) or if_blank)


def legible(name: str) -> str:
    """Drop what can't be seen, or would change the text around the name. Nothing may be left."""
    kept = "".join(
        character
        for character in _FILLERS.sub(" ", name)
        if unicodedata.category(character) != "Cf" or _SHAPER.match(character)
    )
    text = unicodedata.normalize("NFC", one_line(kept))
    # A leading mark would sit on whatever comes before the name.
    while text and unicodedata.category(text[0]) in ("Mn", "Mc", "Me", "Cf", "Zs"):
        text = text[1:]
    return text.rstrip("\u200c\u200d \u3000")


@lru_cache(maxsize=1024)
def _labels(names: tuple[str | None, ...]) -> tuple[str, ...]:
    labels: list[str] = []
    for number, name in enumerate(names, 1):
        labels.append("" if name is None else label_among(labels, name, f"#{number}"))
    return tuple(labels)


def _unlike(taken: list[str], name: str) -> str:
    candidates = (name if copy == 1 else f"{name} ({copy})" for copy in count(1))
    return next(label for label in candidates if not any(_alike(label, each) for each in taken))


def _alike(one: str, other: str) -> bool:
    one, other = (" ".join(normalised(_SHAPER.sub("", text)).split()) for text in (one, other))
    if one.casefold() == other.casefold():
        return True
    return len(one) == len(other) and all(
        _look_alikes(first) & _look_alikes(second) for first, second in zip(one, other, strict=True)
    )


def _look_alikes(character: str) -> set[str]:
    """Consult Unicode's list of confusable characters, such as a Latin and a Cyrillic `a`."""
    listed = _confusables().get(character)
    return {character, *(entry["c"] for entry in msgspec.json.decode(listed or b"[]"))}


@cache
def _confusables() -> dict[str, msgspec.Raw]:
    """Leave each entry undecoded. The package's own reader would take 6 MB for the list."""
    data = (files("confusable_homoglyphs") / "confusables.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, msgspec.Raw])
