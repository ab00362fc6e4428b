"""Clearing away old tables, once an hour."""

from contextlib import suppress

import structlog

from tableside_protocol import TablesideError
from tableside_server.rooms.jobs import Removal
from tableside_server.rooms.ownership import Elsewhere
from tableside_server.rooms.parts import RoomParts
from tableside_server.rooms.registry import Rooms
from tableside_server.settings import OPEN_TABLE_MS, SWEEP_SECONDS
from tableside_server.storage import nights, queries
from tableside_server.tables.clocks import A_DAY_MS
from tableside_server.timers import Timer

log = structlog.get_logger()


class Cleanup:
    def __init__(self, rooms: Rooms, parts: RoomParts) -> None:
        self._rooms = rooms
        self._parts = parts
        self._sweeps = Timer(parts.clock, self.start)

    def start(self) -> None:
        self._parts.tasks.spawn(self._sweep())

    def stop(self) -> None:
        self._sweeps.cancel()

    async def _sweep(self) -> None:
        parts = self._parts
        if parts.tasks.stopping:
            return
        self._sweeps.set(SWEEP_SECONDS)
        now = parts.clock.unix_ms()
        limits = now - OPEN_TABLE_MS, now - parts.settings.keep_days * A_DAY_MS
        try:
            await parts.store.write(nights.remove_old, min(limits))
            for code in await parts.store.read(queries.expired_tables, *limits):
                if not parts.tasks.stopping:
                    with suppress(Elsewhere):
                        await self._rooms.run(code, Removal(limits))
        except TablesideError as error:
            log.error("old tables could not be cleared away", cause=str(error))
