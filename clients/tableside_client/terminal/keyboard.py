"""Input, a line at a time, without blocking the connection."""

import asyncio
import getpass
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from rich.columns import Columns
from rich.table import Table
from rich.text import Text

from tableside_client.language import tr
from tableside_client.terminal.screen import Screen
from tableside_protocol import TablesideError

if sys.platform == "win32":
    import msvcrt
else:
    import termios

MAX_LINE = 4096


class InputEnded(TablesideError):
    def __init__(self) -> None:
        super().__init__(tr("The input ended before the game did."))


class Keyboard:
    def __init__(self, screen: Screen, descriptor: int = 0) -> None:
        self.interactive = os.isatty(descriptor)
        self._screen = screen
        self._descriptor = descriptor
        self._unread = b""
        self._ended = False
        self._read: Callable[[], bytes] = self._read_echoed
        self._reading: asyncio.Future[bytes] | None = None

    async def peek(self) -> str | None:
        """Return the next line but leave it in place, or return None if there will be no more."""
        while b"\n" not in self._unread and len(self._unread) < MAX_LINE and not self._ended:
            self._reading = self._reading or self._read_in_thread()
            # Shielded, so that a question which is withdrawn swallows no input.
            chunk = await asyncio.shield(self._reading)
            self._reading, self._ended = None, not chunk
            self._unread += chunk
        if not self._unread:
            return None
        return self._unread.partition(b"\n")[0].decode("utf-8-sig", errors="replace").strip()

    async def take(self) -> str:
        line = await self.peek()
        if line is None:
            raise InputEnded
        self._unread = self._unread.partition(b"\n")[2]
        self._screen.note_typed(echoed=self.interactive)
        return line

    def forget_typing(self) -> None:
        """A number typed for one list must not be taken as the answer to the next."""
        if self.interactive:
            self._unread = b""
            if sys.platform == "win32":
                while msvcrt.kbhit():
                    msvcrt.getwch()
            else:
                termios.tcflush(self._descriptor, termios.TCIFLUSH)

    @contextmanager
    def unechoed(self, wanted: bool) -> Iterator[None]:
        """Hide what is typed, for a password."""
        if not (wanted and self.interactive):
            yield
        elif sys.platform == "win32":
            self._read = lambda: f"{getpass.getpass('')}\n".encode(errors="replace")
            try:
                yield
            finally:
                self._read = self._read_echoed
        else:
            # Not `getpass`, whose thread would leave the echo off after Ctrl-C.
            usual = termios.tcgetattr(self._descriptor)
            quiet = [*usual[:3], usual[3] & ~termios.ECHO | termios.ECHONL, *usual[4:]]
            termios.tcsetattr(self._descriptor, termios.TCSANOW, quiet)
            try:
                yield
            finally:
                termios.tcsetattr(self._descriptor, termios.TCSANOW, usual)

    def _read_echoed(self) -> bytes:
        # Unlike `os.read`, `open` gets UTF-8 from a Windows console, whatever its code page.
        with open(self._descriptor, "rb", buffering=0, closefd=False) as raw:
            return raw.read(MAX_LINE) or b""

    def _read_in_thread(self) -> asyncio.Future[bytes]:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[bytes] = loop.create_future()

        def read() -> None:
            try:
                chunk = self._read()
            except (OSError, KeyboardInterrupt):  # On Windows, `getpass` raises it for Ctrl-C.
                chunk = b""
            with suppress(RuntimeError):  # The game is over, and the loop with it.
                loop.call_soon_threadsafe(future.set_result, chunk)

        # Not the loop's executor, which would wait for Enter before letting the program end.
        threading.Thread(target=read, daemon=True).start()
        return future


def numbered(choices: Sequence[str]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="bold cyan", min_width=4)
    table.add_column(overflow="fold")  # Japanese has no spaces to wrap at.
    for number, choice in enumerate(choices, 1):
        table.add_row(f"{number}.", choice)
    return table


def numbered_in_columns(choices: Sequence[str]) -> Columns:
    """Number many short choices in a few rows, so that what they are about stays in sight."""
    cells = (Text.assemble((f"{at:3}. ", "bold cyan"), it) for at, it in enumerate(choices, 1))
    return Columns(cells, padding=0, equal=True, column_first=True)


def chosen_index(line: str, count: int) -> int | None:
    digits = line.removesuffix(".")
    chosen = digits.isdecimal() and len(digits) < 6 and 1 <= int(digits) <= count
    return int(digits) - 1 if chosen else None
