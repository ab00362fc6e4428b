"""One client's conversation: frames in, and exactly one reply to each, in order."""

from collections.abc import Callable
from dataclasses import dataclass

from tableside_protocol import Codec, Refused
from tableside_protocol.request_base import Request
from tableside_protocol.requests import Move, common_request, parse_request, request_id
from tableside_protocol.values import Message
from tableside_server.faults import refusal_for
from tableside_server.handlers.router import Router
from tableside_server.limits.token_buckets import TokenBucket
from tableside_server.metrics import Metrics
from tableside_server.rooms.lobby import Lobby
from tableside_server.rooms.night_followers import NightFollowers
from tableside_server.rooms.offers import Offers
from tableside_server.rooms.online import Online
from tableside_server.rooms.ownership import Elsewhere
from tableside_server.rooms.viewer import IN_DOUBT, MOVED, SIGNED_OUT, Viewer
from tableside_server.sessions.refusals import translations
from tableside_server.settings import EXCESS_KIB, MAX_PENDING_REQUESTS, Rate
from tableside_server.storage.database import OutcomeUnknown
from tableside_server.tasks import Tasks
from tableside_server.timers import Clock
from tableside_server.transport.websocket import WebSocket

# An error may quote the request, which may be huge.
MAX_ERROR_LENGTH = 300
TRY_AGAIN_LATER = 1013


@dataclass(frozen=True, slots=True)
class SessionParts:
    router: Router
    lobby: Lobby
    online: Online
    nights: NightFollowers
    offers: Offers
    rate: Rate
    clock: Clock
    tasks: Tasks
    metrics: Metrics
    call_soon: Callable[[Callable[[], None]], object]


class Session:
    __slots__ = (
        "_arrived",
        "_bucket",
        "_ended",
        "_excess",
        "_is_busy",
        "_is_move",
        "_number",
        "_parts",
        "_pending",
        "_socket",
        "_viewer",
    )

    def __init__(self, parts: SessionParts, socket: WebSocket, codec: Codec, address: str) -> None:
        self._parts = parts
        self._socket = socket
        self._viewer = Viewer(socket, codec, address)
        self._bucket = TokenBucket(parts.rate, "requests", parts.clock.seconds())
        self._excess: TokenBucket | None = None
        self._pending: list[tuple[bytes, bool, float]] = []
        self._is_busy = self._is_move = self._ended = False
        self._number: int | None = None
        self._arrived = 0.0

    @property
    def greeted(self) -> bool:
        return bool(self._viewer.player)

    def receive(self, frame: bytes, text: bool) -> None:
        self._pending.append((frame, text, self._parts.clock.seconds()))
        if not self._is_busy:
            # All sockets are read first. Requests run faster with no system calls between them.
            self._is_busy = True
            self._parts.call_soon(self._take_next)
        elif len(self._pending) > MAX_PENDING_REQUESTS:
            self._socket.set_reading(False)

    def end(self) -> None:
        """Note that the connection is gone. What it had already sent is still carried out."""
        self._ended = True
        if not self._is_busy:
            self._clean_up()

    def _take_next(self) -> None:
        if self._parts.tasks.stopping:
            return
        if self._viewer.is_signed_out:
            self._hang_up(*SIGNED_OUT)
            self._is_busy = False
            self._clean_up()
            return
        frame, text, self._arrived = self._pending.pop(0)
        self._number, self._is_move = None, False
        if not self._pending:
            self._socket.set_reading(True)
        try:
            request = self._read(frame, text)
        except Exception as error:
            self._reply(error)
            return
        self._is_move = type(request) is Move
        self._parts.router.start(self._viewer, request, self._reply)

    def _reply(self, result: Message | Exception) -> None:
        parts = self._parts
        try:
            if isinstance(result, Exception):
                raise result
            self._viewer.send({"type": "ok", "id": self._number, **result})
            if self._is_move:
                parts.metrics.move_seconds.observe(parts.clock.seconds() - self._arrived)
        except Exception as error:
            self._refuse(error)
        if self._pending:
            # Not at once, or a pile of requests would hold up other clients.
            parts.call_soon(self._take_next)
            return
        self._is_busy = False
        if self._ended:
            self._clean_up()

    def _refuse(self, error: Exception) -> None:
        if isinstance(error, OutcomeUnknown | Elsewhere):
            # Either reply might be a lie. The client resumes, and sees for itself.
            self._hang_up(*(MOVED if isinstance(error, Elsewhere) else IN_DOUBT))
            return
        refusal = refusal_for(error)
        self._parts.metrics.errors[refusal.code] += 1
        said = str(refusal)[:MAX_ERROR_LENGTH]
        worded = {"message": said, "translations": refusal.translations or translations(said)}
        self._viewer.send(refusal.reply(self._number) | worded)

    def _hang_up(self, code: int, reason: str) -> None:
        self._pending.clear()
        self._socket.close(code, reason)
        self._socket.set_reading(True)
        self._ended = True

    def _clean_up(self) -> None:
        self._parts.lobby.followers.discard(self._viewer)
        self._parts.online.remove(self._viewer)
        self._parts.nights.unfollow(self._viewer)
        self._parts.offers.withdraw(self._viewer)
        self._viewer.get_up()

    def _read(self, frame: bytes, text: bool) -> Request:
        viewer, codec = self._viewer, self._viewer.codec
        # It is paid for before it is read, so that rubbish is not free.
        limited = self._spend(len(frame))
        if text != codec.text:
            kind = "text" if codec.text else "binary"
            raise Refused("bad_request", f"This connection speaks {codec.name}, in {kind} frames.")
        if viewer.player and not limited and (request := common_request(frame, codec.name)):
            self._number = request.id
            return request
        message = codec.decode(frame)
        self._number = request_id(message)
        if limited:
            raise limited
        if not viewer.player and message.get("type") != "hello":
            raise Refused("unauthorized", "Say `hello` first.")
        return parse_request(message)

    def _spend(self, size: int) -> Refused | None:
        now = self._arrived
        try:
            self._bucket.spend(now)
        except Refused as limited:
            # A refusal needs the request's id, so even that costs the reading of the frame.
            self._excess = self._excess or TokenBucket(EXCESS_KIB, "requests past the limit", now)
            try:
                self._excess.spend(now, 1 + size // 1024)
            except Refused as flood:
                self._hang_up(TRY_AGAIN_LATER, str(flood))
            return limited
        return None
