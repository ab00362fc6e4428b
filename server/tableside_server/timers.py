"""The server's only source of time, so that tests can replace it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Scheduled(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def unix_ms(self) -> int:
        return time.time_ns() // 1_000_000

    def seconds(self) -> float:
        """Count from some fixed moment. This never runs backwards."""
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Scheduled:
        return asyncio.get_running_loop().call_later(seconds, callback)


class Timer:
    """It is set for one moment at most."""

    __slots__ = ("_callback", "_clock", "_scheduled", "is_set")

    def __init__(self, clock: Clock, callback: Callable[[], object]) -> None:
        self._clock = clock
        self._callback = callback
        self._scheduled: Scheduled | None = None
        self.is_set = False

    def set(self, seconds: float) -> None:
        self.cancel()
        self._scheduled, self.is_set = self._clock.call_later(seconds, self._fire), True

    def cancel(self) -> None:
        if self._scheduled:
            self._scheduled.cancel()
            self._scheduled, self.is_set = None, False

    def _fire(self) -> None:
        self._scheduled, self.is_set = None, False
        self._callback()
