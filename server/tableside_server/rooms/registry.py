"""The rooms that are in memory, and the ways in for a coroutine."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from tableside_protocol import TablesideError, codes
from tableside_protocol.values import Message
from tableside_server.rooms import table_timers
from tableside_server.rooms.jobs import Job, Removal
from tableside_server.rooms.loader import Loader, no_such_table
from tableside_server.rooms.parts import RoomParts
from tableside_server.rooms.room import Room
from tableside_server.tasks import future_and_callback

WAKING_AT_ONCE = 16


class Rooms:
    def __init__(self, parts: RoomParts) -> None:
        self.in_memory: dict[str, Room] = {}
        self._parts = parts
        self._loader = Loader(parts)

    async def run(self, typed_code: str, job: Job | Removal) -> Message:
        """Put a job in that table's queue, and wait for its reply."""
        code = codes.normal_code(typed_code)
        if not codes.could_be_code(code):
            raise no_such_table(code)
        if code not in self.in_memory:
            self.in_memory[code] = Room(code, self._parts, self._loader, self._forget)
        reply, job.done = future_and_callback()
        self.in_memory[code].submit(job)
        answer: Message = await reply
        return answer

    async def wake(self, awake: Sequence[str]) -> None:
        """Load these tables, so that their bots and clocks carry on with nobody there."""
        outages = self._parts.outages
        for code in awake:
            if code not in outages.watched:  # It may have a deadline, and be slow to load.
                outages.watch(code, lambda: None, changed_at=0)
        for start in range(0, len(awake), WAKING_AT_ONCE):
            if not self._parts.tasks.stopping:
                await asyncio.gather(*map(self._wake, awake[start : start + WAKING_AT_ONCE]))

    def cancel_timers(self) -> None:
        for room in self.in_memory.values():
            room.timers.cancel()

    async def _wake(self, code: str) -> None:
        with suppress(TablesideError):  # It has been logged, and there is nobody to reply to.
            await self.run(code, Job(table_timers.wake, is_own=True))

    def _forget(self, room: Room) -> None:
        if self.in_memory.get(room.code) is room:
            del self.in_memory[room.code]
