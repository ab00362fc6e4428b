"""The outages that slow tables are given back. These are stored, since such a table may sleep
through several restarts before it is next loaded."""

from tableside_server import settings
from tableside_server.rooms.outages import Span, overlap
from tableside_server.storage import sleeping
from tableside_server.storage.queries import Chores
from tableside_server.storage.store import Store


class LongOutages:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._spans: list[Span] = []
        self._stored_pulse: int | None = None
        self._alive_at: int | None = None

    def lost_since(self, since: int, now: int) -> int:
        """An outage lasts until it is stored, and a table may be looked at before then."""
        last = self._alive_at or now
        unstored = [(last, now)] if now - last > 2 * settings.PULSE_MS else []
        return overlap(self._spans + unstored, since, now)

    async def load(self) -> None:
        self._spans, self._stored_pulse = await self._store.read(
            lambda db: (sleeping.outages(db), sleeping.last_pulse(db))
        )
        self._alive_at = self._stored_pulse

    async def keep_up(self, chores: Chores, now: int) -> None:
        """Keep up the pulse while any slow table has a clock. Any node of a cluster may do it."""
        if chores.next_due is None:
            self._alive_at = now
            if chores.pulse is not None:
                await self._store.write(sleeping.stop_pulse)
        elif chores.pulse is None or now - chores.pulse >= settings.PULSE_MS:
            await self._store.write(sleeping.pulse, now, 2 * settings.PULSE_MS)
            await self.load()
        elif chores.pulse != self._stored_pulse:
            await self.load()
