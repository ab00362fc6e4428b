"""A WebSocket between two nodes, which carries many clients' traffic."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from websockets.asyncio.connection import Connection, broadcast
from websockets.exceptions import ConnectionClosed

from tableside_protocol.errors import ErrorCode
from tableside_protocol.values import Message

HANDSHAKE_SECONDS = 2
NONCE_BYTES = 16
MAX_BATCH = 1024 * 1024
MAX_UNSENT = 64 * 1024 * 1024
OPTIONS: dict[str, Any] = {
    "compression": None,
    "max_size": 16 * MAX_BATCH,
    "open_timeout": HANDSHAKE_SECONDS,
    # So that a frozen node is noticed as its lease runs out.
    "ping_interval": 1,
    "ping_timeout": 3,
    "close_timeout": 0.1,
    "logger": logging.Logger("websockets", logging.CRITICAL),
}


class Packet(Struct, array_like=True):
    """Nodes of two versions meet during an upgrade, so only ever add fields, with defaults."""

    channel: int


class Ask(Packet, tag=1):
    player: int
    name: str
    address: str
    subprotocol: str
    request: Message


class Close(Packet, tag=2):
    pass


class Push(Packet, tag=3):
    frame: bytes


class Reply(Packet, tag=4):
    at_table: bool
    fields: Message
    refusal: tuple[ErrorCode, str, int | None, dict[str, str]] | None = None


class HangUp(Packet, tag=5):
    code: int
    reason: str


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[Ask | Close | Push | Reply | HangUp]).decode


class NotANode(Exception):
    pass


class Line:
    def __init__(self, socket: Connection) -> None:
        self._socket = socket
        self._loop = asyncio.get_running_loop()
        self._unsent: list[msgspec.Raw] = []
        self._size = 0

    async def prove(self, secret: bytes, owner: int, calling: bool) -> None:
        """Check that both ends have the cluster's secret, and agree on who is called."""
        ours, roles = secrets.token_bytes(NONCE_BYTES), [b"caller", b"called"]
        own_role, other_role = roles if calling else reversed(roles)
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            await self._socket.send(ours)
            theirs = await self._socket.recv(decode=False)
            if len(theirs) != NONCE_BYTES:
                raise NotANode
            called = b"%d" % owner
            await self._socket.send(
                hmac.digest(secret, own_role + ours + theirs + called, "sha256")
            )
            due = hmac.digest(secret, other_role + theirs + ours + called, "sha256")
            if not hmac.compare_digest(await self._socket.recv(decode=False), due):
                raise NotANode

    def send(self, packet: Packet) -> None:
        """Gather all that one turn of the event loop has to say into one frame."""
        if not self._unsent:
            self._loop.call_soon(self.flush)
        encoded = _encode(packet)
        self._unsent.append(msgspec.Raw(encoded))
        self._size += len(encoded)
        if self._size > MAX_BATCH:
            self.flush()

    def flush(self) -> None:
        unsent, transport = self._unsent, self._socket.transport
        self._unsent, self._size = [], 0
        if unsent and not transport.is_closing():
            broadcast([self._socket], _encode(unsent))
            if transport.get_write_buffer_size() > MAX_UNSENT:
                self.cut()

    async def batches(self) -> AsyncIterator[list[Ask | Close | Push | Reply | HangUp]]:
        with suppress(ConnectionClosed):
            while True:
                yield _decode(await self._socket.recv(decode=False))

    def cut(self) -> None:
        self._socket.transport.abort()
