"""A WebSocket after its handshake: a thin shell around websockets' sans-I/O protocol.

That library's own server would give each connection a task, and would make a sender wait for a
client that has stopped reading. Here such a client is cut off instead.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol, cast

from websockets.frames import CTRL_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from tableside_protocol import Codec, Refused
from tableside_server.limits.token_buckets import TokenBucket
from tableside_server.settings import HELLO_SECONDS, MAX_FRAME, OTHER_FRAMES, PING_SECONDS
from tableside_server.transport.connection import Connection, Connections
from tableside_server.transport.frames import (
    PING,
    PONG,
    SHORT_HEADER,
    WHOLE_BINARY,
    WHOLE_TEXT,
    framed,
    short_payload,
)

# At DEBUG the library prints whole frames, and so tokens and hands.
SILENT = logging.Logger("websockets", logging.CRITICAL)
_SLICE = 4096


class Receiver(Protocol):
    @property
    def greeted(self) -> bool: ...

    def receive(self, frame: bytes, text: bool) -> None: ...

    def end(self) -> None: ...


OpenSession = Callable[["WebSocket", Codec, str], Receiver]


class WebSocket(Connection):
    __slots__ = (
        "_fragments",
        "_heard_from",
        "_is_paused",
        "_is_text",
        "_kind",
        "_other_frames",
        "_parser",
        "_pings",
        "_session",
        "_unparsed",
    )

    def __init__(
        self, connections: Connections, address: str, codec: Codec, open_session: OpenSession
    ) -> None:
        super().__init__(connections)
        self._address = address
        self._kind = WHOLE_TEXT if codec.text else WHOLE_BINARY
        self._parser: ServerProtocol | None = None
        """There is none between messages, since it would be most of an idle player's memory."""
        self._unparsed = 0
        """The parser has this many bytes of a frame that is not yet whole."""
        self._fragments: bytearray | None = None
        self._other_frames = TokenBucket(OTHER_FRAMES, "frames", connections.clock.seconds())
        self._pings = 0
        self._heard_from = True
        self._is_text = self._is_paused = False
        self._session = open_session(self, codec, address)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._wait_to_ping()

    def data_received(self, data: bytes) -> None:
        self._heard_from = True
        if self._parser is None and (message := short_payload(data, self._kind)) is not None:
            self._pass_on(message, self._kind == WHOLE_TEXT)
            return
        if self._parser is None and self._take_ping_or_pong(data):
            return
        # In slices, so that a flood of empty frames is stopped early.
        for start in range(0, len(data), _SLICE):
            if not self._transport.is_closing():
                self._parse(data[start : start + _SLICE])

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        self._session.end()

    def send(self, frame: bytes) -> None:
        if not self._is_closing:
            self._write_soon(framed(self._kind, frame))

    def close(self, code: int, reason: str) -> None:
        if not self._is_closing and (parser := self._need_parser()).state is State.OPEN:
            parser.send_close(code, reason)
            self._send_for(parser)

    def set_reading(self, reading: bool) -> None:
        if reading == self._is_paused and not self._transport.is_closing():
            self._is_paused = not reading
            (self._transport.resume_reading if reading else self._transport.pause_reading)()

    def _pass_on(self, message: bytes, is_text: bool) -> None:
        if is_text:
            try:
                message.decode()
            except UnicodeDecodeError:
                self._fail(CloseCode.INVALID_DATA, "A text frame must be UTF-8.")
                return
        self._session.receive(message, is_text)

    def _need_parser(self) -> ServerProtocol:
        if self._parser is None:
            self._parser = ServerProtocol(state=State.OPEN, max_size=MAX_FRAME, logger=SILENT)
        return self._parser

    def _parse(self, data: bytes) -> None:
        parser = self._need_parser()
        parser.receive_data(data)
        self._unparsed += len(data)
        for frame in cast(list[Frame], parser.events_received()):
            size = len(frame.data)
            self._unparsed -= SHORT_HEADER + size + (size > 125) * (2 if size < 2**16 else 8)
            if self._is_closing or not frame.fin or frame.opcode in CTRL_OPCODES:
                self._count_other_frame()
            if self._transport.is_closing():
                return
            if frame.opcode not in CTRL_OPCODES and not self._is_closing:
                self._take_part(frame)
        self._send_for(parser)
        if not (self._is_closing or self._unparsed or self._fragments is not None):
            parser.parser.close()  # It refers to itself, and would wait for the collector.
            self._parser = None

    def _take_ping_or_pong(self, data: bytes) -> bool:
        if (ping := short_payload(data, PING)) is not None:
            self._write_soon(framed(PONG, ping))
        elif short_payload(data, PONG) is None:
            return False
        self._count_other_frame()
        return True

    def _count_other_frame(self) -> None:
        try:
            self._other_frames.spend(self._all.clock.seconds())
        except Refused:
            self.abort()

    def _take_part(self, frame: Frame) -> None:
        if frame.opcode is not Opcode.CONT:
            self._is_text, self._fragments = frame.opcode is Opcode.TEXT, bytearray()
        assert self._fragments is not None
        self._fragments += frame.data
        if frame.fin:
            message, self._fragments = bytes(self._fragments), None
            self._pass_on(message, self._is_text)

    def _fail(self, code: int, reason: str) -> None:
        parser = self._need_parser()
        parser.fail(code, reason)
        self._send_for(parser)

    def _send_for(self, parser: ServerProtocol) -> None:
        for data in parser.data_to_send():
            if data:
                self._write_soon(data)
            else:
                self._hang_up()
        if parser.state is not State.OPEN:
            self.flush()
            self._close_soon()

    def _wait_to_ping(self) -> None:
        # On a sixteenth of a second, so that an idle server wakes once for several connections.
        now = self._all.clock.seconds()
        self._set_timer(round(16 * now) / 16 + PING_SECONDS - now, self._keep_alive)

    def _keep_alive(self) -> None:
        if self._is_closing or self._transport.is_closing():
            return
        self._pings += 1
        if not self._heard_from:
            self._fail(CloseCode.INTERNAL_ERROR, "No answer to a ping.")
        elif not self._session.greeted and self._pings * PING_SECONDS >= HELLO_SECONDS:
            self.close(CloseCode.TRY_AGAIN_LATER, f"No `hello` succeeded in {HELLO_SECONDS} s.")
        else:
            self._heard_from = False
            self._wait_to_ping()
            self._write_soon(framed(PING, b""))
