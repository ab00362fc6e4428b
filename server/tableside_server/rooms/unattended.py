"""The turns of tables that have only bots, and that nobody watches. People come first."""

from collections.abc import Callable

from tableside_server.settings import UNATTENDED_SHARE
from tableside_server.timers import Clock, Timer

Turn = Callable[[Callable[[object], None]], None]
"""It makes one move, and calls its argument when that is stored."""


class UnattendedTables:
    """They move one at a time, and each move is followed by a rest many times as long."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._line: dict[Turn, None] = {}
        self._rest = Timer(clock, self._next)
        self._began: float | None = None

    def join(self, turn: Turn) -> None:
        self._line[turn] = None
        if self._began is None and not self._rest.is_set:
            self._rest.set(0)

    def leave(self, turn: Turn) -> None:
        self._line.pop(turn, None)

    def __contains__(self, turn: Turn) -> bool:
        return turn in self._line

    def _next(self) -> None:
        if turn := next(iter(self._line), None):
            del self._line[turn]
            self._began = self._clock.seconds()
            turn(self._rest_after)

    def _rest_after(self, _: object) -> None:
        assert self._began is not None
        took, self._began = self._clock.seconds() - self._began, None
        self._rest.set(min(1, took * (1 / UNATTENDED_SHARE - 1)))
