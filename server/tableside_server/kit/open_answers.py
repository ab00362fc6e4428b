"""Answers that are too many to list: a text, or a whole number in a range."""

from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec import Struct

from tableside_protocol.labels import legible
from tableside_protocol.values import MAX_INT, Scalar

LONGEST_TEXT = 500


class Number(Struct, frozen=True, tag_field="kind", tag="number"):
    """Any whole number from `min` to `max`."""

    min: int
    max: int

    def __post_init__(self) -> None:
        if not -MAX_INT <= self.min <= self.max <= MAX_INT:
            raise ValueError(f"There is no whole number from {self.min} to {self.max} to send.")

    def read(self, typed: object) -> Scalar:
        """Give None for a value that does not fit."""
        return typed if type(typed) is int and self.min <= typed <= self.max else None

    def samples(self, rng: Random) -> Iterator[Scalar]:
        yield from (self.min, self.max, rng.randint(self.min, self.max))


class Text(Struct, frozen=True, tag_field="kind", tag="text"):
    """Any one line of `min` to `max` characters."""

    max: int
    min: int = 1

    def __post_init__(self) -> None:
        if not 0 <= self.min <= self.max <= LONGEST_TEXT:
            raise ValueError(f"A text has 0 to {LONGEST_TEXT} characters.")

    def read(self, typed: object) -> Scalar:
        """Tidy it as a name is tidied, so that it is safe to show in the middle of a line."""
        if not isinstance(typed, str) or len(typed) > 4 * LONGEST_TEXT:
            return None
        text = legible(typed)
        return text if self.min <= len(text) <= self.max else None

    def samples(self, rng: Random) -> Iterator[Scalar]:
        for letters in ("abcdefghij", "é語{}<'%7"):
            for length in (self.min, self.max):
                yield "".join(rng.choices(letters, k=length))
        if self.max >= len(two_words := "a b"):
            yield two_words.ljust(self.min, "c")


class Objection(Exception):
    """Raise it in `apply` to refuse an open answer. Its text is `objection.<reason>`.

    The answer is tried on a copy of the state first, so it may be raised at any point.
    """

    def __init__(self, reason: str, /, **fields: Any) -> None:
        super().__init__(reason)
        self.reason, self.fields = reason, fields
