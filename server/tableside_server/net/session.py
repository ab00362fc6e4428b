"""One client's conversation: frames in, exactly one reply each, in order."""

import asyncio
from typing import Protocol

from websockets.frames import CloseCode

from tableside_protocol import Codec, Refused
from tableside_protocol.requests import Move, Request, common_request, parse_request, request_id
from tableside_protocol.values import Message
from tableside_server.net.allowance import Allowance
from tableside_server.net.faults import refusal_for
from tableside_server.net.guest import Guest
from tableside_server.net.hall import Hall
from tableside_server.net.refusals import translations
from tableside_server.net.requests import carry_out
from tableside_server.net.requests.quotas import WITHIN_QUOTA
from tableside_server.net.room import IN_DOUBT
from tableside_server.net.settings import EXCESS_KIB, MAX_PENDING_REQUESTS
from tableside_server.net.tasks import start_soon
from tableside_server.net.viewer import Link, Viewer
from tableside_server.storage.database import OutcomeUnknown

# An error may quote the request, which may be huge.
MAX_ERROR_LENGTH = 300


class Socket(Link, Protocol):
    def set_reading(self, reading: bool) -> None: ...


class Session:
    def __init__(self, hall: Hall, socket: Socket, codec: Codec, address: str) -> None:
        self._socket = socket
        self._guest = Guest(hall, Viewer(socket, codec), address)
        self._allowance = Allowance(hall.settings.limits.requests, "requests", hall.clock.seconds())
        self._excess: Allowance | None = None
        self._pending: list[tuple[bytes, bool, float]] = []
        self._ended = False
        self._waking: asyncio.Future[None] | None = None
        # One task for the whole conversation, since starting one costs more than waking one.
        self._task = start_soon(self._converse())
        hall.tasks.add(self._task)

    @property
    def greeted(self) -> bool:
        return bool(self._guest.player)

    def receive(self, frame: bytes, text: bool) -> None:
        self._pending.append((frame, text, self._guest.hall.clock.seconds()))
        if len(self._pending) > MAX_PENDING_REQUESTS:
            self._socket.set_reading(False)
        self._wake()

    def end(self) -> None:
        """The connection is gone. What it had already sent is still carried out."""
        self._ended = True
        self._wake()

    def _wake(self) -> None:
        if waking := self._waking:
            self._waking = None
            self._guest.hall.tasks.add(self._task)
            waking.set_result(None)

    async def _converse(self) -> None:
        hall, viewer, pending = self._guest.hall, self._guest.viewer, self._pending
        loop = asyncio.get_running_loop()
        try:
            while not hall.closing and (pending or not self._ended):
                if pending:
                    viewer.send(await self._reply_to(*pending.pop(0)))
                if pending:
                    await asyncio.sleep(0)  # A pile of requests must not hold up other clients.
                elif not (self._ended or hall.closing):
                    self._socket.set_reading(True)
                    hall.tasks.discard(self._task)
                    self._waking = loop.create_future()
                    await self._waking
        except OutcomeUnknown:
            # Either reply might be a lie. The client resumes, and sees for itself.
            self._socket.close(*IN_DOUBT)
        finally:
            hall.tasks.discard(self._task)
            self._waking = None
            self._socket.set_reading(True)
            hall.lobby.discard(viewer)
            if viewer.room:
                viewer.room.detach(viewer)

    async def _reply_to(self, frame: bytes, text: bool, arrived: float) -> Message:
        guest, number = self._guest, None
        hall, codec = guest.hall, guest.viewer.codec
        try:
            # Paid for before it is read, so that rubbish is not free.
            limited = self._spend(len(frame), arrived)
            request = common_request(frame, codec.name) if text == codec.text else None
            if request and guest.player and not limited:
                number = request.id
            else:
                message = self._decode(frame, text)
                number = request_id(message)
                request = self._check(message, limited)
            fields = await WITHIN_QUOTA.get(type(request), carry_out)(guest, request)
            if type(request) is Move:
                hall.metrics.move_seconds.observe(hall.clock.seconds() - arrived)
            return {"type": "ok", "id": number, **fields}
        except Exception as error:
            refusal = refusal_for(error)
        hall.metrics.errors[refusal.code] += 1
        said = str(refusal)[:MAX_ERROR_LENGTH]
        return refusal.reply(number) | {"message": said, "translations": translations(said)}

    def _decode(self, frame: bytes, text: bool) -> Message:
        codec = self._guest.viewer.codec
        if text != codec.text:
            kind = "text" if codec.text else "binary"
            raise Refused("bad_request", f"This connection speaks {codec.name}, in {kind} frames.")
        return codec.decode(frame)

    def _spend(self, size: int, now: float) -> Refused | None:
        try:
            self._allowance.spend(now)
        except Refused as limited:
            self._count_excess(size, now)
            return limited
        return None

    def _count_excess(self, size: int, now: float) -> None:
        """A refusal needs the request's id, so even that costs the reading of the frame."""
        self._excess = self._excess or Allowance(EXCESS_KIB, "requests past the limit", now)
        try:
            self._excess.spend(now, 1 + size // 1024)
        except Refused as flood:
            self._pending.clear()
            self._socket.close(CloseCode.TRY_AGAIN_LATER, str(flood))

    def _check(self, message: Message, limited: Refused | None) -> Request:
        if limited:
            raise limited
        if not self._guest.player and message.get("type") != "hello":
            raise Refused("unauthorized", "Say `hello` first.")
        return parse_request(message)
