"""One node of a cluster: it keeps its lease, and knows the way to the tables that it lacks."""

import asyncio
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

import msgspec
import structlog
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from tableside_protocol import TablesideError
from tableside_server.cluster import leases
from tableside_server.cluster.leases import Leases, Owner
from tableside_server.cluster.line import OPTIONS, Line, NotANode
from tableside_server.cluster.lobby import follow_lobby
from tableside_server.cluster.relay import OwnedBy, Relay
from tableside_server.cluster.visitors import receive_visitors
from tableside_server.net.alarm import Alarm
from tableside_server.net.hall import Hall
from tableside_server.net.ownership import Ownership
from tableside_server.net.server import explaining
from tableside_server.net.tasks import start_soon
from tableside_server.storage.postgres import Postgres
from tableside_server.storage.worker import Worker

log = structlog.get_logger()

RENEW_SECONDS = 1
RELEASE_SECONDS = 1
CUT_OFF_SECONDS = 30
"""After so long without the database, clients are sent off to try another node."""


def parse_address(typed: str) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{typed}")
        if parts.hostname in (None, "0.0.0.0", "::") or parts.path:
            raise ValueError
        return str(parts.hostname), parts.port or 0
    except ValueError:
        wanted = "HOST or HOST:PORT, at which other nodes can reach this one"
        raise TablesideError(f"--node-address takes {wanted}, not {typed!r}.") from None


class Node(Ownership):
    def __init__(self, hall: Hall, url: str, address: tuple[str, int]) -> None:
        super().__init__(hall)
        self._url = url
        self._address = address
        self._leases = Leases(hall.store, Worker(Postgres(url, create=False)))
        self._renewing = Alarm(hall.clock, lambda: hall.spawn(self.renew()))
        self._renewed_at = self._counted_to = hall.clock.seconds()
        self._losses = 0
        self._in_touch = True
        self._adopting = False
        self._secret = b""
        self._relays: dict[Owner, Relay] = {}
        self._lines: set[Line] = set()
        self._running = AsyncExitStack()

    def in_force(self) -> bool:
        return self.hall.clock.seconds() < self._renewed_at + leases.LEASE_SECONDS

    async def take_up(self) -> None:
        host, port = self._address
        self._secret = await self._leases.secret()
        with explaining(host, port, "--node-address"):
            listener = await serve(self._be_called, host, port, **OPTIONS)
        await self._running.enter_async_context(listener)
        self._me = await self._leases.enrol(host, listener.sockets[0].getsockname()[1])
        tried = asyncio.Event()
        following = start_soon(follow_lobby(self.hall, self._url, tried))
        self._running.push_async_callback(_cancel, following)
        await tried.wait()
        await self.renew()

    async def claim(self, code: str) -> int:
        owner = await self._leases.claim(code)
        if not isinstance(owner, Owner):
            return owner
        if owner not in self._relays:
            self._relays[owner] = Relay(owner, self._secret)
        raise OwnedBy(self._relays[owner])

    async def give_up(self) -> None:
        """The lease goes first, so that those who reconnect find their tables free."""
        self._renewing.cancel()
        with suppress(TablesideError, TimeoutError):  # It will run out by itself.
            await asyncio.wait_for(self._leases.release(), RELEASE_SECONDS)
        for line in self._lines:
            line.flush()
        relays = [relay.close() for relay in self._relays.values()]
        await asyncio.gather(self._running.aclose(), self._leases.close(), *relays)

    def keep_time(self) -> None:
        """The lease does that."""

    async def renew(self) -> None:
        try:
            await self._renew()
        except TablesideError as error:
            self._lose_touch(error)
        if not self.hall.closing:
            self._renewing.set(RENEW_SECONDS)

    async def _renew(self) -> None:
        hall, asked_at = self.hall, self.hall.clock.seconds()
        losses = await hall.in_time(self._leases.renew(self._me))
        lapsed = not self.in_force()
        if lapsed or losses != self._losses:
            codes = list(hall.rooms)
            for code in set(codes) - await hall.in_time(self._leases.still_owned(codes)):
                if room := hall.rooms.get(code):
                    room.give_up()
        if lapsed or not self._in_touch:
            now = hall.clock.seconds()
            lost = round(1000 * (now - max(self._renewed_at, self._counted_to)))
            self.downtime, self._counted_to = self.downtime + lost, now
            log.info("the lease is renewed", after_ms=lost)
            hall.spawn(
                self.wake([code for code, room in hall.rooms.items() if room.steward.is_busy])
            )
        self._renewed_at, self._losses, self._in_touch = asked_at, losses, True
        if not self._adopting:
            self._adopting = True
            hall.spawn(self._adopt())

    def _lose_touch(self, error: TablesideError) -> None:
        if self._in_touch:
            log.error("the database can't be reached", cause=str(error))
        self._in_touch = False
        if self.hall.clock.seconds() - self._renewed_at > CUT_OFF_SECONDS:
            for link in list(self.hall.links):
                link.close(CloseCode.TRY_AGAIN_LATER, "This node can't reach its database.")

    async def _adopt(self) -> None:
        hall = self.hall
        try:
            with suppress(TablesideError):
                await self.wake(await hall.in_time(self._leases.orphans()))
        finally:
            self._adopting = False

    async def _be_called(self, socket: ServerConnection) -> None:
        line = Line(socket)
        try:
            await line.prove(self._secret, self.hall.store.owner, calling=False)
            self._lines.add(line)
            await receive_visitors(self.hall, line)
        except (NotANode, TimeoutError, ConnectionClosed, msgspec.DecodeError) as error:
            log.warning("a caller was not taken for a node", error=type(error).__name__)
        finally:
            self._lines.discard(line)


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
