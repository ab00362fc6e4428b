"""The whole server: it builds the parts, hands each what it needs, and starts and stops them."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from tableside_server.bots.pool import Pool
from tableside_server.handlers.router import Router
from tableside_server.handlers.services import Services
from tableside_server.kit import Game
from tableside_server.limits.admission import Admission
from tableside_server.limits.quotas import Quotas
from tableside_server.metrics import Metrics
from tableside_server.players.receipts import Receipts
from tableside_server.rooms.cleanup import Cleanup
from tableside_server.rooms.lobby import Lobby
from tableside_server.rooms.long_outages import LongOutages
from tableside_server.rooms.night_followers import NightFollowers
from tableside_server.rooms.offers import Offers
from tableside_server.rooms.online import Online
from tableside_server.rooms.outages import Outages
from tableside_server.rooms.ownership import Ownership
from tableside_server.rooms.parts import RoomParts
from tableside_server.rooms.registry import Rooms
from tableside_server.rooms.rounds import Rounds
from tableside_server.rooms.unattended import UnattendedTables
from tableside_server.sessions.session import Session, SessionParts
from tableside_server.settings import STOP_SECONDS, Settings
from tableside_server.storage import queries
from tableside_server.storage.store import Store
from tableside_server.tasks import Tasks
from tableside_server.timers import Clock
from tableside_server.transport import listener
from tableside_server.transport.connection import Connections
from tableside_server.transport.http import HttpConnection
from tableside_server.transport.routes import Routes


class Cluster(NamedTuple):
    database_url: str
    node_address: tuple[str, int]


class App:
    def __init__(
        self,
        games: Mapping[str, Game[Any]],
        store: Store,
        settings: Settings,
        clock: Clock,
        cluster: Cluster | None = None,
    ) -> None:
        self.store, self.tasks, self.metrics = store, Tasks(), Metrics()
        ownership = Ownership()
        if cluster:
            # Imported here, so that a lone server never loads PostgreSQL's driver.
            from tableside_server.cluster.node import Node
            from tableside_server.cluster.ownership import LeasedOwnership

            ownership = LeasedOwnership(store, clock, cluster.database_url)
        online, nights = Online(), NightFollowers(store, self.tasks)
        lobby, quotas = Lobby(games, online, nights), Quotas(settings.limits, clock)
        self.parts = RoomParts(
            games=games,
            settings=settings,
            clock=clock,
            tasks=self.tasks,
            store=store,
            ownership=ownership,
            outages=Outages(store, clock, self.tasks),
            long_outages=LongOutages(store),
            lobby=lobby,
            online=online,
            nights=nights,
            bot_workers=Pool(settings.bot_workers),
            unattended=UnattendedTables(clock),
            metrics=self.metrics,
        )
        self.rooms = rooms = Rooms(self.parts)
        self._cleanup, self._rounds = Cleanup(rooms, self.parts), Rounds(rooms, self.parts)
        receipts, offers = Receipts(store, clock), Offers(store, clock, self.tasks)
        self.services = Services(
            games,
            settings,
            clock,
            self.tasks,
            store,
            rooms,
            lobby,
            online,
            nights,
            offers,
            self.parts.long_outages,
            quotas,
            receipts,
        )
        if hosts := settings.notify_hosts:
            # Imported here, so that a server without notifications never loads their libraries.
            from tableside_server.notifications.notifier import Notifier

            address = self.services.own_address
            self.services.notifier = Notifier(hosts, games, store, clock, self.tasks, address)
        router = Router(self.services, self.tasks)
        rate, soon = settings.limits.requests, asyncio.get_running_loop().call_soon
        self.open_session = partial(
            Session,
            SessionParts(
                router, lobby, online, nights, offers, rate, clock, self.tasks, self.metrics, soon
            ),
        )
        self.connections = Connections(Admission(settings, clock), clock)
        origins = settings.allowed_origins
        routes = Routes(origins, quotas.costly, self.metrics, ownership.in_force, clock)
        self.new_connection = partial(HttpConnection, self.connections, routes, self.open_session)
        self.node = None
        if cluster:
            self.node = Node(cluster.node_address, self.parts, rooms, router, self.connections)
        self.metrics.connections, self.metrics.tables = self.connections.open, rooms.in_memory
        store.on_commit = self.metrics.commit_seconds.observe

    @property
    def is_busy(self) -> bool:
        return bool(self.tasks.running) or self.store.is_busy

    @asynccontextmanager
    async def serving(
        self, host: str, port: int, tls: ssl.SSLContext | None = None
    ) -> AsyncIterator[int]:
        """Give the port in use, serve until the block ends, and then close the store."""
        try:
            server = await listener.listen(self.new_connection, host, port, tls)
            try:
                port = server.sockets[0].getsockname()[1]
                self.services.listening_address = listener.address(host, port, tls is not None)
                await self.start()
                await server.start_serving()
                yield port
            finally:
                server.close()
                await self.stop()
        finally:
            await self.store.close()

    async def start(self) -> None:
        self.parts.outages.start()
        await self.parts.long_outages.load()
        if self.node:
            await self.node.start()
        else:
            now = self.parts.clock.unix_ms()
            last_alive = await self.store.read(queries.last_alive)
            self.parts.outages.add(last_alive or 0, now)
            self.tasks.spawn(self.rooms.wake(await self.store.read(queries.awake_tables, 0)))
        self._cleanup.start()
        self._rounds.start()
        if self.services.notifier:
            await self.services.notifier.start(alone=not self.node)

    async def stop(self) -> None:
        """Start nothing new, and let the changes under way be stored and answered."""
        self.tasks.stopping = True
        self._cleanup.stop()
        self._rounds.stop()
        self.services.offers.stop()
        self.parts.outages.stop()
        self.rooms.cancel_timers()
        await self.parts.bot_workers.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(STOP_SECONDS):
                while self.is_busy:
                    await asyncio.sleep(0.001)
        if self.node:
            await self.node.stop()
        await listener.close_all(self.connections.open)
        await self.tasks.cancel_all()
        if self.services.notifier:
            await self.services.notifier.close()
        self.rooms.cancel_timers()
