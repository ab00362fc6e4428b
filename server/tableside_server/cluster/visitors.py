"""The far end of a line: other nodes' clients, at tables that this node owns."""

from tableside_protocol import Refused
from tableside_protocol.codec import CODECS
from tableside_protocol.requests import parse_request
from tableside_protocol.values import Message
from tableside_server.cluster.line import Ask, Close, HangUp, Line, Push, Reply
from tableside_server.faults import refusal_for
from tableside_server.handlers.router import Router
from tableside_server.rooms.ownership import Elsewhere
from tableside_server.rooms.viewer import IN_DOUBT, MOVED, Viewer
from tableside_server.storage.database import OutcomeUnknown
from tableside_server.tasks import Tasks


async def receive_visitors(router: Router, tasks: Tasks, line: Line) -> None:
    """Serve them until the line is lost."""
    visitors: dict[int, Visitor] = {}
    try:
        async for packets in line.batches():
            for packet in packets:
                if isinstance(packet, Ask) and not tasks.stopping:
                    if packet.channel not in visitors:
                        visitors[packet.channel] = Visitor(router, line, packet)
                    visitors[packet.channel].take(packet)
                elif isinstance(packet, Close) and packet.channel in visitors:
                    visitors.pop(packet.channel).leave()
    finally:
        for visitor in visitors.values():
            visitor.leave()


class Visitor:
    """Its own node has greeted it, counts its quotas, and sends one request at a time."""

    def __init__(self, router: Router, line: Line, first: Ask) -> None:
        self._router = router
        self._line = line
        self._channel = first.channel
        self._viewer = Viewer(self, CODECS[first.subprotocol], first.address)
        self._viewer.player, self._viewer.name = first.player, first.name
        self._is_asking = self._is_gone = False

    def send(self, frame: bytes) -> None:
        self._line.send(Push(self._channel, frame))

    def close(self, code: int, reason: str) -> None:
        self._line.send(HangUp(self._channel, int(code), reason))

    def take(self, ask: Ask) -> None:
        self._is_asking = True
        try:
            request = parse_request(ask.request)
        except Refused as refusal:  # It may come from a newer node.
            self._reply(refusal)
        else:
            self._router.start(self._viewer, request, self._reply, relayed=True)

    def leave(self) -> None:
        self._is_gone = True
        if not self._is_asking:
            self._viewer.get_up()

    def _reply(self, result: Message | Exception) -> None:
        at_table = self._viewer.place is not None
        if isinstance(result, OutcomeUnknown | Elsewhere):
            self.close(*(MOVED if isinstance(result, Elsewhere) else IN_DOUBT))
        elif isinstance(result, Exception):
            refused = refusal_for(result)
            refusal = refused.code, str(refused), refused.retry_after, refused.translations
            self._line.send(Reply(self._channel, at_table, {}, refusal))
        else:
            self._line.send(Reply(self._channel, at_table, result))
        self._is_asking = False
        if self._is_gone:
            self.leave()
