"""One node of a cluster: it keeps its lease, adopts orphans, and answers the other nodes."""

import asyncio
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

import msgspec
import structlog
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from tableside_protocol import TablesideError
from tableside_server.cluster.line import OPTIONS, Line, NotANode
from tableside_server.cluster.news import follow_news
from tableside_server.cluster.ownership import LeasedOwnership
from tableside_server.cluster.visitors import receive_visitors
from tableside_server.handlers.router import Router
from tableside_server.rooms.parts import RoomParts
from tableside_server.rooms.registry import Rooms
from tableside_server.tasks import start_soon
from tableside_server.timers import Timer
from tableside_server.transport.connection import Connections
from tableside_server.transport.listener import explaining

log = structlog.get_logger()

RENEW_SECONDS = 1
RELEASE_SECONDS = 1
CUT_OFF_SECONDS = 30
"""After this long without the database, clients are sent off to try another node."""


def parse_address(typed: str) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{typed}")
        if parts.hostname in (None, "0.0.0.0", "::") or parts.path:
            raise ValueError
        return str(parts.hostname), parts.port or 0
    except ValueError:
        wanted = "HOST or HOST:PORT, at which other nodes can reach this one"
        raise TablesideError(f"--node-address takes {wanted}, not {typed!r}.") from None


class Node:
    def __init__(
        self,
        address: tuple[str, int],
        parts: RoomParts,
        rooms: Rooms,
        router: Router,
        connections: Connections,
    ) -> None:
        assert isinstance(parts.ownership, LeasedOwnership)
        self._address = address
        self._ownership = parts.ownership
        self._leases = parts.ownership.leases
        self._parts = parts
        self._rooms = rooms
        self._router = router
        self._connections = connections
        self._renewing = Timer(parts.clock, lambda: parts.tasks.spawn(self.renew()))
        self._losses = 0
        self._in_touch = True
        self._adopting = False
        self._lines: set[Line] = set()
        self._running = AsyncExitStack()

    async def start(self) -> None:
        (host, port), parts = self._address, self._parts
        self._ownership.secret = await self._leases.secret()
        with explaining(host, port, "--node-address"):
            listener = await serve(self._be_called, host, port, **OPTIONS)
        await self._running.enter_async_context(listener)
        self._me = await self._leases.enrol(host, listener.sockets[0].getsockname()[1])
        tried = asyncio.Event()
        following = start_soon(follow_news(parts, self._ownership.url, tried))
        self._running.push_async_callback(_cancel, following)
        await tried.wait()
        await self.renew()

    async def stop(self) -> None:
        """Give up the lease first, so that those who reconnect find their tables free."""
        self._renewing.cancel()
        with suppress(TablesideError, TimeoutError):  # It will run out by itself.
            await asyncio.wait_for(self._leases.release(), RELEASE_SECONDS)
        for line in self._lines:
            line.flush()
        await asyncio.gather(self._running.aclose(), self._ownership.close())

    async def renew(self) -> None:
        try:
            await self._renew()
        except TablesideError as error:
            self._lose_touch(error)
        if not self._parts.tasks.stopping:
            self._renewing.set(RENEW_SECONDS)

    async def _renew(self) -> None:
        clock, ownership, rooms = self._parts.clock, self._ownership, self._rooms.in_memory
        asked_at = clock.seconds()
        losses = await self._leases.renew(self._me)
        lapsed = not ownership.in_force()
        if lapsed or losses != self._losses:
            codes = list(rooms)
            for code in set(codes) - await self._leases.still_owned(codes):
                if room := rooms.get(code):
                    room.give_up()
        if lapsed or not self._in_touch:
            now, lost = clock.unix_ms(), round(1000 * (clock.seconds() - ownership.renewed_at))
            log.info("the lease is renewed", after_ms=lost)
            self._parts.outages.add(now - lost, now)
            stalled = [code for code, room in rooms.items() if room.timers.are_needed]
            self._parts.tasks.spawn(self._rooms.wake(stalled))
        ownership.renewed_at, self._losses, self._in_touch = asked_at, losses, True
        if not self._adopting:
            self._adopting = True
            self._parts.tasks.spawn(self._adopt())

    def _lose_touch(self, error: TablesideError) -> None:
        if self._in_touch:
            log.error("the database can't be reached", cause=str(error))
        self._in_touch = False
        if self._parts.clock.seconds() - self._ownership.renewed_at > CUT_OFF_SECONDS:
            for connection in list(self._connections.open):
                connection.close(CloseCode.TRY_AGAIN_LATER, "This node can't reach its database.")

    async def _adopt(self) -> None:
        try:
            with suppress(TablesideError):
                await self._rooms.wake(await self._leases.orphans())
        finally:
            self._adopting = False

    async def _be_called(self, socket: ServerConnection) -> None:
        line = Line(socket)
        try:
            await line.prove(self._ownership.secret, self._parts.store.owner, calling=False)
            self._lines.add(line)
            await receive_visitors(self._router, self._parts.tasks, line)
        except (NotANode, TimeoutError, ConnectionClosed, msgspec.DecodeError) as error:
            log.warning("a caller was not taken for a node", error=type(error).__name__)
        finally:
            self._lines.discard(line)


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
