"""The near end of a line: this node's clients, at tables that another node owns."""

import asyncio
import itertools

import msgspec
import structlog
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tableside_protocol import Refused
from tableside_protocol.request_base import Request
from tableside_protocol.values import Message
from tableside_server.cluster.leases import Owner
from tableside_server.cluster.line import OPTIONS, Ask, Close, HangUp, Line, NotANode, Push, Reply
from tableside_server.rooms.ownership import Elsewhere, RemoteRoom
from tableside_server.rooms.viewer import MOVED, Viewer
from tableside_server.storage.database import OutcomeUnknown
from tableside_server.tasks import start_soon

log = structlog.get_logger()
REDIAL_SECONDS = 0.2


class Relay:
    """It leads to one other node. Its line is opened when a client first needs it."""

    def __init__(self, owner: Owner, secret: bytes) -> None:
        self.channels: dict[int, Channel] = {}
        self._owner = owner
        self._secret = secret
        self._numbers = itertools.count()
        self._line: Line | None = None
        self._dialled = asyncio.Event()
        self._holding: asyncio.Task[None] | None = None
        self._warned = False

    async def ask(self, viewer: Viewer, request: Request) -> Message | None:
        channel = viewer.place
        if isinstance(channel, Channel) and channel.relay is self:
            return await channel.ask(request)
        if self._holding is None:
            self._holding = start_soon(self._hold())
        await self._dialled.wait()
        if self._line is None:
            await asyncio.sleep(REDIAL_SECONDS)
            return None
        number = next(self._numbers)
        self.channels[number] = Channel(self, self._line, number, viewer)
        return await self.channels[number].ask(request)

    async def close(self) -> None:
        if holding := self._holding:
            holding.cancel()
            await asyncio.wait([holding])

    async def _hold(self) -> None:
        number, host, port = self._owner
        try:
            where = f"[{host}]" if ":" in host else host
            async with connect(f"ws://{where}:{port}", proxy=None, **OPTIONS) as socket:
                line = Line(socket)
                await line.prove(self._secret, number, calling=True)
                self._line, self._warned = line, False
                self._dialled.set()
                async for packets in line.batches():
                    for packet in packets:
                        if channel := self.channels.get(packet.channel):
                            channel.hear(packet)
        except (OSError, WebSocketException, NotANode, msgspec.DecodeError) as error:
            if not self._warned:
                where = f"{host}:{port}"
                log.warning("a node can't be reached", node=where, error=type(error).__name__)
            self._warned = True
        finally:
            self._dialled.set()
            self._line, self._holding, self._dialled = None, None, asyncio.Event()
            for channel in list(self.channels.values()):
                channel.hang_up(*MOVED)


class OwnedBy(Elsewhere):
    def __init__(self, relay: Relay) -> None:
        super().__init__("Another node owns this table.")
        self._relay = relay

    async def relay(self, viewer: Viewer, request: Request) -> Message | None:
        return await self._relay.ask(viewer, request)


class Channel(RemoteRoom):
    """One client's share of a line. It stands in for the room, from the first snapshot on."""

    def __init__(self, relay: Relay, line: Line, number: int, viewer: Viewer) -> None:
        self.relay = relay
        self._line = line
        self._number = number
        self._viewer = viewer
        self._reply: asyncio.Future[Reply | None] | None = None

    async def ask(self, request: Request) -> Message:
        viewer = self._viewer
        # Without its nils, which an older node might not know as fields.
        fields = {k: v for k, v in msgspec.to_builtins(request).items() if v is not None}
        who = viewer.player, viewer.name, viewer.address, viewer.codec.subprotocol
        self._line.send(Ask(self._number, *who, fields))
        self._reply = asyncio.get_running_loop().create_future()
        reply = await self._reply
        if reply is None:
            raise OutcomeUnknown("The owner of the table did not answer.")
        if not reply.at_table:
            self.detach(viewer)
        if reply.refusal:
            raise Refused(*reply.refusal)
        return reply.fields

    def hear(self, packet: object) -> None:
        if isinstance(packet, Push):
            viewer = self._viewer
            viewer.move_to(self)
            viewer.link.send(packet.frame)
        elif isinstance(packet, Reply):
            self._settle(packet)
        elif isinstance(packet, HangUp):
            self.hang_up(packet.code, packet.reason)

    def elsewhere(self) -> Elsewhere:
        return OwnedBy(self.relay)

    def detach(self, viewer: Viewer) -> None:
        if viewer.place is self:
            viewer.place = None
        if self.relay.channels.pop(self._number, None):
            self._line.send(Close(self._number))

    def hang_up(self, code: int, reason: str) -> None:
        self._viewer.link.close(code, reason)
        self.detach(self._viewer)
        self._settle(None)

    def _settle(self, reply: Reply | None) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result(reply)
