"""The spans of time in which nobody could move here. Turn clocks are given them back.

The server may have been down, asleep or frozen, or unable to store anything. A table is owed the
part of these spans that lies after its last stored change, so nothing is ever given twice.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import structlog

from tableside_protocol import TablesideError
from tableside_server.settings import HEARTBEAT_SECONDS, STALL_SECONDS, STORE_SECONDS
from tableside_server.storage import queries
from tableside_server.storage.store import Store
from tableside_server.tasks import Tasks
from tableside_server.timers import Clock, Timer

log = structlog.get_logger()

Span = tuple[int, int]
SPANS_KEPT = 100
TICK_SECONDS: float = 1


def overlap(spans: Iterable[Span], since: int, until: int) -> int:
    """Count the milliseconds between those times that lie in any of the spans."""
    lost, counted_to = 0, since
    for start, end in sorted(spans):
        lost += max(0, min(end, until) - max(start, counted_to))
        counted_to = max(counted_to, end)
    return lost


class Watched(NamedTuple):
    wake: Callable[[], None]
    changed_at: int
    """It has been given back all that it lost before this."""


class Outages:
    def __init__(self, store: Store, clock: Clock, tasks: Tasks) -> None:
        self.watched: dict[str, Watched] = {}
        """Each table with a deadline is here by its code."""
        self._store = store
        self._clock = clock
        self._tasks = tasks
        self._spans: list[Span] = []
        self._down_since: int | None = None
        self._written_at = self._ticked_at = self._beat_at = 0
        self._is_beating = False
        self._ticker = Timer(clock, self._tick)
        store.on_writes = self._note_writes

    def add(self, start: int, end: int) -> None:
        self._spans = [*self._spans[-SPANS_KEPT:], (start, end)]
        for table in list(self.watched.values()):
            table.wake()

    def lost_since(self, since: int, now: int, also: Span | None = None) -> int:
        """Count the milliseconds between those times that lie in any outage."""
        self._look_for_a_stall(now)
        down = (self._down_since, now) if self._down_since else None
        if not (down or also or self._spans):
            return 0
        return overlap(filter(None, [*self._spans, down, also]), since, now)

    def watch(self, code: str, wake: Callable[[], None], changed_at: int) -> None:
        """Keep up the heartbeat, which is needed only while some table has a deadline."""
        is_first = not self.watched
        self.watched[code] = Watched(wake, changed_at)
        if is_first:
            self._tick()

    def start(self) -> None:
        """Tick from now on, since a sleep may come while the first deadline is being stored."""
        self._written_at = self._ticked_at = self._clock.unix_ms()
        self._tick()

    def stop(self) -> None:
        self._look_for_a_stall(self._clock.unix_ms())  # Jobs that are under way are still owed it.
        self._ticker.cancel()

    def _tick(self) -> None:
        now = self._clock.unix_ms()
        self._look_for_a_stall(now, was_ticking=True)
        if self._tasks.stopping:
            return
        self._ticker.set(TICK_SECONDS)
        is_due = self.watched and now - self._beat_at >= 1000 * HEARTBEAT_SECONDS
        # A write in doubt may have started a clock, so an outage's end is looked for in any case.
        if (is_due or self._down_since) and not self._is_beating:
            self._beat_at, self._is_beating = now, True
            self._tasks.spawn(self._beat(self._settled_until(now) if self.watched else None))

    def _look_for_a_stall(self, now: int, was_ticking: bool = False) -> None:
        """Notice that the ticks stopped. A deadline may be the first to fire after a sleep."""
        last = self._ticked_at
        if was_ticking:
            self._ticked_at = now
        if (was_ticking or self._ticker.is_set) and now - last > 1000 * STALL_SECONDS:
            self._ticked_at = now
            log.warning("the server was asleep or frozen", for_ms=now - last)
            self.add(last, now)

    def _settled_until(self, now: int) -> int:
        """Stop short of an outage that some table is still owed, or a crash would lose it."""
        oldest = min(table.changed_at for table in self.watched.values())
        owed = [start for start, end in self._spans if end > max(start, oldest)]
        return min([self._down_since or now, *owed])

    async def _beat(self, alive_at: int | None) -> None:
        try:
            with suppress(TablesideError):  # `_note_writes` has heard of it.
                await self._store.write(queries.heartbeat, self._store.owner, alive_at)
        finally:
            self._is_beating = False

    def _note_writes(self, succeeded: bool) -> None:
        now, since = self._clock.unix_ms(), self._down_since
        if succeeded:
            self._written_at, self._down_since = now, None
            if since:
                self.add(since, now)
        elif since is None:
            # Nobody knows when it began, so it counts from the last write that is known to work.
            longest_unnoticed = 1000 * (HEARTBEAT_SECONDS + 1 + STORE_SECONDS)
            self._down_since = max(self._written_at, now - longest_unnoticed)
