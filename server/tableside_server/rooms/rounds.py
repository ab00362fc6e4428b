"""What the server looks for each second: errands, and slow tables whose time has come."""

import asyncio
from contextlib import suppress

from tableside_protocol import Refused, TablesideError
from tableside_server.faults import StoreFailed
from tableside_server.rooms import errands, table_timers
from tableside_server.rooms.jobs import Job
from tableside_server.rooms.parts import RoomParts
from tableside_server.rooms.registry import WAKING_AT_ONCE, Rooms
from tableside_server.settings import ONCE_MS, ROUND_SECONDS
from tableside_server.storage import queries, sleeping
from tableside_server.timers import Timer

WOKEN_IN_A_ROUND = 500
PUT_OFF_MS = 60 * 1000


class Rounds:
    def __init__(self, rooms: Rooms, parts: RoomParts) -> None:
        self._rooms = rooms
        self._parts = parts
        self._timer = Timer(parts.clock, self._begin)
        self._due = 0.0
        self._cleared_at = parts.clock.unix_ms()

    def start(self) -> None:
        self._parts.tasks.spawn(self._go_round())

    def stop(self) -> None:
        self._timer.cancel()

    def _begin(self) -> None:
        parts = self._parts
        parts.metrics.lag_seconds.observe(max(0, parts.clock.seconds() - self._due))
        parts.tasks.spawn(self._go_round())

    async def _go_round(self) -> None:
        with suppress(TablesideError):  # The next round will try again.
            await self._do_chores()
        if not self._parts.tasks.stopping:
            self._due = self._parts.clock.seconds() + ROUND_SECONDS
            self._timer.set(ROUND_SECONDS)

    async def _do_chores(self) -> None:
        parts, store = self._parts, self._parts.store
        chores = await store.read(queries.chores)
        now = parts.clock.unix_ms()
        if chores.has_closings:
            await errands.close_marked_tables(self._rooms, store)
        if chores.has_errands:
            await errands.run_errands(self._rooms, store)
        await parts.long_outages.keep_up(chores, now)
        if chores.next_due is not None and chores.next_due <= now:
            due = await store.read(sleeping.due_tables, now, WOKEN_IN_A_ROUND)
            for start in range(0, len(due), WAKING_AT_ONCE):
                if not parts.tasks.stopping:
                    await asyncio.gather(*map(self._wake, due[start : start + WAKING_AT_ONCE]))
        if now - self._cleared_at >= ONCE_MS:
            self._cleared_at = now
            await store.write(queries.remove_expired, now)

    async def _wake(self, code: str) -> None:
        with suppress(TablesideError):  # Another node may own it, and that goes round too.
            try:
                await self._rooms.run(code, Job(table_timers.time_out))
            except StoreFailed:
                pass  # The next round will try again.
            except Refused:  # A table that is broken must not stay at the head of the line.
                now = self._parts.clock.unix_ms()
                await self._parts.store.write(sleeping.put_off, code, now, now + PUT_OFF_MS)
