"""The server behind `tableside play --bots`: in the client's own process, and gone with it."""

import atexit
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tableside_server.app import App
from tableside_server.commands.logs import set_up_logging
from tableside_server.faults import shown_in_full
from tableside_server.kit.registry import installed_games
from tableside_server.settings import NO_LIMITS, Settings
from tableside_server.storage.sqlite import Sqlite
from tableside_server.storage.store import Store
from tableside_server.timers import Clock


def _show(fault: str) -> None:
    if sys.stderr is sys.__stderr__:
        print(fault, end="", file=sys.stderr, flush=True)
    else:  # The full-screen client has the terminal, and would swallow it.
        atexit.register(print, fault, end="", file=sys.__stderr__)


@asynccontextmanager
async def private_server(bot_delay_ms: int) -> AsyncIterator[str]:
    """Serve until the block ends, and give the address."""
    set_up_logging(logging.ERROR)
    settings = Settings(bot_delay_ms, NO_LIMITS, stops_at_any_fault=True)
    with TemporaryDirectory(prefix="tableside-") as folder, shown_in_full(_show):
        clock = Clock()
        app = App(installed_games(), Store(Sqlite.held(Path(folder)), clock), settings, clock)
        async with app.serving("127.0.0.1", 0) as port:
            yield f"127.0.0.1:{port}"
