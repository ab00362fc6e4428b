"""Requests, over a connection that mends itself."""

import asyncio
import itertools
import random
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode
from websockets.typing import Subprotocol

from tableside_client.address import Address
from tableside_client.errors import ConnectionLost, SignedOut, accepted, failure_reason, hung_up
from tableside_client.following import Follower, Update, code_of
from tableside_client.language import tr
from tableside_protocol import JSON, MSGPACK, BadPatch, Refused, TablesideError
from tableside_protocol.requests import CHANGING, REQUEST_TYPES
from tableside_protocol.values import Message

# Together these notice a dead link within 9 s.
PING_SECONDS = 3
PONG_SECONDS = 5
CLOSE_SECONDS = 1

CONNECT_SECONDS = 10
FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 3
# A server remembers a `once` for 10 minutes.
RESEND_SECONDS = 9 * 60

# Doing any of these twice is the same as doing it once.
_READS = {"ping", "games", "describe", "tables", "history", "hint", "standing", "sync"}
_SETTINGS = {"join", "watch", "detach", "pause", "lobby", "wave_on", "end_lesson"}
_OF_A_PLAYER = {"devices", "notifications", "seen", "follow_mine"}
_OF_A_NIGHT = {"nights", "attend", "unfollow_night", "plan_tables", "export_night"}
_SAFE_TO_RESEND = (
    _READS | _SETTINGS | _OF_A_PLAYER | _OF_A_NIGHT | {"move", "spectators", "offer_bot"}
)
_NEEDS_ONCE = {kind for kind, cls in REQUEST_TYPES.items() if cls in CHANGING} - _SAFE_TO_RESEND
_REFUSED_FOR_GOOD = (CloseCode.POLICY_VIOLATION, CloseCode.MESSAGE_TOO_BIG)
_PASSING = ("unavailable", "rate_limited")
_LINK_ERRORS = (OSError, EOFError, WebSocketException)


class Connection(Follower):
    """It reconnects, resumes its table, and resends whatever is safe to resend."""

    def __init__(
        self,
        url: str,
        name: str,
        *,
        token: str | None = None,
        password: str | None = None,
        encoding: Literal["msgpack", "json"] = "msgpack",
        device_code: str | None = None,
        recovery_key: str | None = None,
        device: str | None = None,
        take_back: bool = True,
    ) -> None:
        super().__init__()
        self._takes_back = take_back
        self.name = name
        self.token = token
        self.seated: list[str] = []
        self.features: list[str] = []
        self.public_url: str | None = None
        self._passwords: dict[str, str | None] = {}
        self._chosen_seats: dict[str, int | None] = {}
        self._asked_for_seat_at: object = None
        self._follows = {"lobby": False, "follow_mine": False}
        self._offer: Message | None = None
        self._codes = given(device_code=device_code, recovery_key=recovery_key)
        self._device = given(device=device)
        self._server_is_ahead_by = 0
        self._address = Address.parse(url)
        self._greeting = {"name": name, "password": password}
        self._codec = {"msgpack": MSGPACK, "json": JSON}[encoding]
        self._ids = itertools.count(1)
        self._replies: dict[int, asyncio.Future[Message | None]] = {}
        self._in_doubt: dict[str, str] = {}
        """This maps the `once` of each request that is waiting to be resent to its type."""
        self._ready = asyncio.Event()

    async def __aenter__(self) -> Self:
        try:
            is_new = self.token is None
            await self._connect()
            if is_new and self._device and "devices" in self.features:
                # Only now is it known that `hello` may describe the device.
                await self._socket.close()
                await self._connect()
        except _LINK_ERRORS as error:
            cause = failure_reason(error)
            raise ConnectionLost(
                tr(
                    "Can't reach a server at {address}: {cause}.",
                    address=self._address,
                    cause=cause,
                )
            ) from None
        self._reader = asyncio.create_task(self._stay_connected())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._end(ConnectionLost(tr("The client has been closed.")))
        self._reader.cancel()
        await asyncio.wait([self._reader])
        await self._socket.close()

    @property
    def online(self) -> bool:
        return self._ready.is_set() and not self._ended

    @property
    def ended(self) -> TablesideError | None:
        """Give the error that every call now raises, if the client has stopped for good."""
        return self._ended

    def twin(self) -> Self:
        """Make another client for the same player, which has yet to be entered."""
        password = self._greeting["password"]
        return type(self)(str(self._address), self.name, token=self.token, password=password)

    def now(self) -> int:
        """Return the server's time in Unix milliseconds, to compare deadlines with."""
        return time.time_ns() // 1_000_000 + self._server_is_ahead_by

    async def request(self, kind: str, /, **fields: Any) -> Message:
        """Send any request and return its `ok`. Wait out a rate limit, or else raise `Refused`."""
        while True:
            await self._ready.wait()
            if self._ended:
                raise self._ended
            if kind in _NEEDS_ONCE and "once" in self.features:
                reply = await self._send_with_once(kind, fields)
            else:
                reply = await self._send_and_wait(kind, fields)
            if reply and reply.get("code") == "rate_limited":
                await asyncio.sleep(reply["retry_after"] / 1000)
            elif reply:
                if kind in ("leave", "detach") and reply["type"] == "ok":
                    self._leave_table("left")
                if kind == "unfollow_night" and reply["type"] == "ok":
                    self._set_night(None, None)
                if kind == "propose" and fields.get("kind") == "seat" and reply["type"] == "ok":
                    self._asked_for_seat_at = code_of(self.view)
                return accepted(reply)
            elif isinstance(self.ended, SignedOut):
                raise self.ended
            elif kind not in _SAFE_TO_RESEND:
                raise ConnectionLost(
                    tr("The link broke, so `{kind}` may or may not have happened.", kind=kind)
                )

    async def _send_and_wait(self, kind: str, fields: Message) -> Message | None:
        """Return the reply, or None if the link breaks first."""
        number = next(self._ids)
        self._replies[number] = asyncio.get_running_loop().create_future()
        answer = self._replies[number]
        with suppress(ConnectionClosed):  # The reader sees it too, and settles the answer.
            await self._send(kind, number, fields)
        return await answer

    async def _send_with_once(self, kind: str, fields: Message) -> Message | None:
        """Send a request, and resend it after a break. Return None if it stays in doubt."""
        once, table = fields.get("once") or _new_once(), code_of(self.view)
        # By the wall clock, because the monotonic one stops while a laptop sleeps.
        deadline = time.time() + RESEND_SECONDS
        if reply := await self._send_and_wait(kind, {**fields, "once": once}):
            return reply
        while await self._wait_to_resend(kind, once, deadline):
            if kind == "leave":
                if code_of(self.view) != table:
                    return {"type": "ok"}
                # Resuming has taken the seat again, and a mere repeat would not give it up.
                once = _new_once()
            reply = await self._send_and_wait(kind, {**fields, "once": once})
            if reply and reply.get("code") in _PASSING:
                # Such a refusal says nothing about what became of the first request.
                pause = (reply.get("retry_after") or 1000 * LONGEST_RETRY_SECONDS) / 1000
                await asyncio.sleep(pause)
            elif reply:
                return {"type": "ok"} if kind == "leave" and self.view is None else reply
        return None

    async def _wait_to_resend(self, kind: str, once: str, deadline: float) -> bool:
        """Wait for the link, and say whether the server would still recognise a repeat."""
        self._in_doubt[once] = kind
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(deadline - time.time()):
                    await self._ready.wait()
        finally:
            self._in_doubt.pop(once, None)
        return self.online and "once" in self.features and time.time() < deadline

    async def _connect(self) -> None:
        """Open a socket, say hello, and go back to the night and the table."""
        self._socket: ClientConnection = await connect(
            self._address.websocket,
            subprotocols=[Subprotocol(self._codec.subprotocol)],
            compression=None,
            proxy=None,
            open_timeout=CONNECT_SECONDS,
            ping_interval=PING_SECONDS,
            ping_timeout=PONG_SECONDS,
            close_timeout=CLOSE_SECONDS,
        )
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                await self._say_hello()
                self._server_is_ahead_by += (await self._exchange("ping"))["time"] - self.now()
                if self._follows["lobby"]:
                    await self._exchange("lobby", follow=True)
                if self._follows["follow_mine"] and "home" in self.features:
                    await self._exchange("follow_mine", follow=True)
                if self._offer is not None:
                    await self._exchange("offer_bot", **self._offer)
                await self._attend_again()
                await self._resume()
        except BaseException:
            await self._socket.close()
            raise
        self._ready.set()

    async def _say_hello(self) -> None:
        # An older server refuses a field that it does not know.
        device = self._device if self._codes or "devices" in self.features else {}
        hello = await self._exchange(
            "hello", token=self.token, **self._greeting, **self._codes, **device
        )
        self._codes, self._device = {}, {} if device else self._device
        self.token, self.seated = hello["token"], hello["seated"]
        self.features = hello.get("features", [])
        self.public_url, self.guest_url = hello.get("public_url"), hello.get("address")

    async def _attend_again(self) -> None:
        if self.night is None:
            return
        is_screen = self.night["guests"][self.guest]["status"] == "screen"
        try:
            await self._exchange("attend", night=self.night["code"], screen=is_screen)
        except Refused as refusal:
            if refusal.code in _PASSING:
                raise
            self._set_night(None, None)

    async def _resume(self) -> None:
        if self.view is None:
            return
        if await self._has_left():
            self._leave_table("left")
            return
        code, is_open = self.view["table"]["code"], self.view["table"]["status"] == "open"
        was_granted = code == self._asked_for_seat_at and code in self.seated
        watching = self.view["you"] is None and self.held is None and not was_granted
        if not watching and is_open and code not in self.seated:
            # The seat was freed while we were away, and to join would be to take another.
            self._leave_table("closed" if "end" in self._in_doubt.values() else "removed")
            return
        fields: Message = {"table": code, "password": self._passwords.get(code)}
        if not watching and "proposals" in self.features:
            takes_back = self._takes_back and self.held is None
            seat = None if is_open else self._chosen_seats.get(code)
            fields |= given(take_back=None if takes_back else False, seat=seat)
        try:
            self.held = (await self._exchange("watch" if watching else "join", **fields)).get(
                "held"
            )
        except Refused as refusal:
            if refusal.code in _PASSING:
                raise
            self._leave_table("closed" if refusal.code == "not_found" else "")

    async def _has_left(self) -> bool:
        """Ask whether a `leave` in doubt took effect, since `join` would undo it."""
        once = next((once for once, kind in self._in_doubt.items() if kind == "leave"), None)
        if once is None or "once" not in self.features:
            return False
        try:
            # This connection is at no table yet, so only a repeat can succeed.
            await self._exchange("leave", once=once)
        except Refused as refusal:
            if refusal.code in _PASSING:
                raise
            return False
        return True

    async def _exchange(self, kind: str, **fields: Any) -> Message:
        """Make a request before the reader task has taken over the socket."""
        number = next(self._ids)
        await self._send(kind, number, fields)
        while (message := await self._receive()).get("id") != number:
            pass
        return accepted(message)

    async def _stay_connected(self) -> None:
        try:
            while True:
                try:
                    await self._receive()
                except ConnectionClosed as closed:
                    if closed.rcvd and closed.rcvd.code in _REFUSED_FOR_GOOD:
                        raise hung_up(closed.rcvd) from None
                    await self._reconnect()
                except BadPatch:  # It was a night's, and attending again brings the whole view.
                    await self._socket.close()
                    await self._reconnect()
        except TablesideError as error:
            self._end(error)
        except Exception as error:
            self._end(
                ConnectionLost(tr("The server broke the protocol: {error}", error=repr(error)))
            )

    async def _reconnect(self) -> None:
        self._ready.clear()
        self._abandon_replies()
        self._tell(Update("reconnecting", self.view))
        pause: float = FIRST_RETRY_SECONDS
        while not self._ready.is_set():
            # With jitter, so that a restarted server is not met by everyone at once.
            await asyncio.sleep(random.uniform(pause / 2, pause))
            pause = min(2 * pause, LONGEST_RETRY_SECONDS)
            try:
                with suppress(*_LINK_ERRORS):
                    await self._connect()
            except Refused as refusal:
                if refusal.code not in _PASSING:
                    raise
        self._tell(Update("reconnected", self.view))

    async def _send(self, kind: str, number: int, fields: Mapping[str, Any]) -> None:
        try:
            frame = self._codec.encode({**fields, "type": kind, "id": number})
        except (TypeError, ValueError, OverflowError) as error:
            raise Refused("bad_request", f"That `{kind}` can't be sent: {error}") from None
        await self._socket.send(frame, text=self._codec.text)

    async def _receive(self) -> Message:
        message = self._codec.decode(await self._socket.recv(decode=False))
        match message:
            case {"type": "ok" | "error", "id": number}:
                answer = self._replies.pop(number, None)
                if answer and not answer.done():
                    answer.set_result(message)
            case _:
                self._take_push(message)
        return message

    async def _ask_for_snapshot(self) -> None:
        try:
            await self.request("sync")
        except TablesideError:
            await self._socket.close()  # Resuming brings a snapshot too.

    def _abandon_replies(self) -> None:
        for answer in self._replies.values():
            if not answer.done():
                answer.set_result(None)
        self._replies.clear()

    def _end(self, reason: TablesideError) -> None:
        self._ended = self._ended or reason
        self._stop_resync()
        self._abandon_replies()
        self._ready.set()
        self._tell(None)


def given(**fields: object) -> Message:
    """Keep the fields that have a value, since an older server refuses even a nil that is new."""
    return {name: value for name, value in fields.items() if value is not None}


def _new_once() -> str:
    return secrets.token_hex(16)
