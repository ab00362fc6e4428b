"""The tables that one node owns by its lease, and the way to those that it lacks."""

import asyncio

from tableside_server.cluster import leases
from tableside_server.cluster.leases import Leases, Owner
from tableside_server.cluster.relay import OwnedBy, Relay
from tableside_server.rooms.ownership import Ownership
from tableside_server.storage.postgres import Postgres
from tableside_server.storage.store import Store
from tableside_server.timers import Clock


class LeasedOwnership(Ownership):
    def __init__(self, store: Store, clock: Clock, url: str) -> None:
        self.url = url
        self.leases = Leases(store, Store(Postgres(url, create=False), clock))
        self.renewed_at = clock.seconds()
        self.secret = b""
        self._clock = clock
        self._relays: dict[Owner, Relay] = {}

    def in_force(self) -> bool:
        return self._clock.seconds() < self.renewed_at + leases.LEASE_SECONDS

    async def claim(self, code: str) -> int:
        owner = await self.leases.claim(code)
        if not isinstance(owner, Owner):
            return owner
        if owner not in self._relays:
            self._relays[owner] = Relay(owner, self.secret)
        raise OwnedBy(self._relays[owner])

    async def close(self) -> None:
        await asyncio.gather(self.leases.close(), *(it.close() for it in self._relays.values()))
