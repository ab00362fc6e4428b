"""Rounds of the whole server: closing tables for the operator, and clearing away what is old."""

from contextlib import suppress

import structlog

from tableside_protocol import TablesideError
from tableside_server.faults import Unreadable
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Job, Outcome, Removal
from tableside_server.rooms.ownership import Elsewhere
from tableside_server.rooms.parts import RoomParts
from tableside_server.rooms.registry import Rooms
from tableside_server.settings import ONCE_MS, OPEN_TABLE_MS, ROUND_SECONDS, SWEEP_SECONDS
from tableside_server.storage import queries
from tableside_server.tables.loading import MissingGame
from tableside_server.tables.table import Table, announcement
from tableside_server.timers import Timer

log = structlog.get_logger()
A_DAY_MS = 24 * 60 * 60 * 1000


class Cleanup:
    def __init__(self, rooms: Rooms, parts: RoomParts) -> None:
        self._rooms = rooms
        self._parts = parts
        self._sweeps = Timer(parts.clock, lambda: parts.tasks.spawn(self._sweep()))
        self._rounds = Timer(parts.clock, self._begin_round)
        self._round_due = 0.0
        self._receipts_cleared_at = parts.clock.unix_ms()

    def start(self) -> None:
        self._parts.tasks.spawn(self._sweep())
        self._parts.tasks.spawn(self._go_round())

    def stop(self) -> None:
        self._sweeps.cancel()
        self._rounds.cancel()

    def _begin_round(self) -> None:
        parts = self._parts
        parts.metrics.lag_seconds.observe(max(0, parts.clock.seconds() - self._round_due))
        parts.tasks.spawn(self._go_round())

    async def _go_round(self) -> None:
        store, clock = self._parts.store, self._parts.clock
        with suppress(TablesideError):  # The next round will try again.
            for code in await store.read(queries.marked_for_closing):
                with suppress(TablesideError):
                    await self._close_for_operator(code)
            if (now := clock.unix_ms()) - self._receipts_cleared_at >= ONCE_MS:
                self._receipts_cleared_at = now
                await store.write(queries.remove_old_receipts, now)
        if not self._parts.tasks.stopping:
            self._round_due = clock.seconds() + ROUND_SECONDS
            self._rounds.set(ROUND_SECONDS)

    async def _close_for_operator(self, code: str) -> None:
        """End a game, and keep it. Remove a table that has none, or that can't be read."""
        try:
            await self._rooms.run(code, Job(_end_for_operator))
        except Unreadable:
            await self._rooms.run(code, Removal())
        except MissingGame:
            log.warning("a table was not closed, since its game is not installed", table=code)
        await self._parts.store.write(queries.mark_for_closing, code, False)

    async def _sweep(self) -> None:
        parts = self._parts
        if parts.tasks.stopping:
            return
        self._sweeps.set(SWEEP_SECONDS)
        now = parts.clock.unix_ms()
        limits = now - OPEN_TABLE_MS, now - parts.settings.keep_days * A_DAY_MS
        try:
            for code in await parts.store.read(queries.expired_tables, *limits):
                if not parts.tasks.stopping:
                    with suppress(Elsewhere):
                        await self._rooms.run(code, Removal(limits))
        except TablesideError as error:
            log.error("old tables could not be cleared away", cause=str(error))


def _end_for_operator(table: Table, _: Audience) -> Outcome:
    if table.record.status != "playing":
        return Outcome(closes=table.record.status == "open")
    log.info("game ended by the operator", table=table.record.code)
    return Outcome(table.abandon(announcement("ended_by_operator")))
