"""All that is kept of a game: little enough to send between processes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tableside_server.kit import Result

Reason = Literal["crashed", "timed_out", "illegal_move", "resigned"]


@dataclass(frozen=True)
class Forfeit:
    seat: int
    reason: Reason
    message: str
    detail: str = ""
    """This is a traceback, or the last lines that the bot printed."""


class Forfeited(Exception):
    def __init__(self, forfeit: Forfeit) -> None:
        self.forfeit = forfeit


@dataclass(frozen=True)
class Outcome:
    result: Result
    entrants: list[int]
    order: list[int]
    actions: Counter[str]
    forfeits: Sequence[Forfeit] = ()
    played_out: bool = True
    """If it was not, its scores mean nothing."""
