"""This node's connections that offer a program. An offer runs out unless its node renews it."""

from collections.abc import Awaitable
from contextlib import suppress

from tableside_protocol import TablesideError
from tableside_server.rooms.viewer import Viewer
from tableside_server.settings import OFFER_SECONDS
from tableside_server.storage import programs
from tableside_server.storage.programs import Offer
from tableside_server.storage.store import Store
from tableside_server.tasks import Tasks
from tableside_server.timers import Clock, Timer


class Offers:
    def __init__(self, store: Store, clock: Clock, tasks: Tasks) -> None:
        self._store = store
        self._clock = clock
        self._tasks = tasks
        self._own: dict[Viewer, Offer] = {}
        self._renewal = Timer(clock, self._renew)

    async def everywhere(self) -> list[Offer]:
        return await self._store.read(programs.on_offer, self._clock.unix_ms())

    async def make(self, viewer: Viewer, offer: Offer) -> bool:
        if not await self._put(offer):
            return False
        self._own[viewer] = offer
        if not self._renewal.is_set:
            self._renewal.set(OFFER_SECONDS / 3)
        return True

    def withdraw(self, viewer: Viewer) -> None:
        if (offer := self._own.pop(viewer, None)) and not self._tasks.stopping:
            self._tasks.spawn(_quietly(self._store.write(programs.withdraw, offer)))

    def stop(self) -> None:
        self._renewal.cancel()

    def _put(self, offer: Offer) -> Awaitable[bool]:
        now = self._clock.unix_ms()
        return self._store.write(programs.put, offer, now, now + 1000 * OFFER_SECONDS)

    def _renew(self) -> None:
        for offer in self._own.values():
            self._tasks.spawn(_quietly(self._put(offer)))
        if self._own:
            self._renewal.set(OFFER_SECONDS / 3)


async def _quietly(write: Awaitable[object]) -> None:
    with suppress(TablesideError):  # The offer will be renewed next time, or will run out.
        await write
