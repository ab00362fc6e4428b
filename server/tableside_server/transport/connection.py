"""What every connection has, whether it speaks HTTP or WebSocket."""

import asyncio
from collections.abc import Callable

from tableside_server.limits.admission import Admission
from tableside_server.limits.backlogs import Backlogs
from tableside_server.settings import CLOSE_SECONDS
from tableside_server.timers import Clock, Scheduled

# Below this, a connection's unread bytes are not worth counting.
UNCOUNTED_BACKLOG = 4096


class Connections:
    """All of a server's. A turn of the event loop writes to each socket once."""

    def __init__(self, admission: Admission, clock: Clock) -> None:
        self.admission = admission
        self.clock = clock
        self.backlogs = Backlogs()
        self.open: set[Connection] = set()
        self.unflushed: list[Connection] = []
        self._loop = asyncio.get_running_loop()

    def flush_soon(self) -> None:
        self._loop.call_soon(self._flush_all)

    def _flush_all(self) -> None:
        unflushed, self.unflushed = self.unflushed, []
        for connection in unflushed:
            connection.flush()


class Connection(asyncio.Protocol):
    __slots__ = ("_address", "_all", "_is_behind", "_is_closing", "_timer", "_transport", "_unsent")

    def __init__(self, connections: Connections) -> None:
        self._all = connections
        self._address = ""
        """It is set once the connection has been admitted."""
        self._unsent = b""
        self._timer: Scheduled | None = None
        self._is_behind = self._is_closing = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport: asyncio.Transport = transport  # type: ignore[assignment]
        self._transport.set_write_buffer_limits(UNCOUNTED_BACKLOG)
        self._all.open.add(self)

    def connection_lost(self, error: Exception | None) -> None:
        self._is_closing = True
        self._retire()
        if self._address:
            self._all.admission.leave(self._address)

    def pause_writing(self) -> None:
        self._is_behind = True

    def resume_writing(self) -> None:
        self._is_behind = False
        self._all.backlogs.forget(self._address, self._transport)

    def close(self, code: int, reason: str) -> None:
        self.abort()

    def abort(self) -> None:
        self._is_closing = True
        self._transport.abort()

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, b""
        if unsent and not self._transport.is_closing():
            self._transport.write(unsent)
            if self._is_behind:
                self._all.backlogs.note(self._address, self._transport)

    def _write_soon(self, data: bytes) -> None:
        """Gather the data, so that a patch and the `ok` after it share one system call."""
        if not self._unsent:
            if not self._all.unflushed:
                self._all.flush_soon()
            self._all.unflushed.append(self)
        self._unsent += data
        if len(self._unsent) > 16 * UNCOUNTED_BACKLOG:
            self.flush()

    def _hang_up(self) -> None:
        """Close only our half. Closing with input unread could lose our last words."""
        self.flush()
        self._close_soon()
        transport = self._transport
        try:
            if not transport.is_closing():
                (transport.write_eof if transport.can_write_eof() else transport.close)()
        except OSError:
            self.abort()

    def _close_soon(self) -> None:
        if not self._is_closing:
            self._is_closing = True
            self._set_timer(CLOSE_SECONDS, self.abort)

    def _set_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._all.clock.call_later(seconds, callback)

    def _retire(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._all.open.discard(self)
        self._all.backlogs.forget(self._address, self._transport)
