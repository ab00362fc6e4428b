"""One version of the game, on an ordinary server with the author's page in front of it."""

import asyncio
import os
import socket
import sys
import threading
import traceback
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from tableside_protocol import TablesideError
from tableside_server.app import App
from tableside_server.dev.finding import find
from tableside_server.dev.orders import Orders
from tableside_server.dev.routes import DevRoutes
from tableside_server.dev.workbench import Workbench
from tableside_server.faults import shown_in_full
from tableside_server.kit import Game
from tableside_server.settings import NO_LIMITS, Settings
from tableside_server.storage.sqlite import Sqlite
from tableside_server.storage.store import Store
from tableside_server.timers import Clock
from tableside_server.transport.http import HttpConnection


def work() -> None:
    orders = msgspec.json.decode(sys.stdin.buffer.readline(), type=Orders)
    threading.Thread(target=_end_with_the_supervisor, daemon=True).start()
    game, fault = None, ""
    try:
        game = _load(orders)
    except TablesideError as error:
        fault = f"{error}\n"
    except (Exception, SystemExit):
        fault = traceback.format_exc()
    asyncio.run(_serve(orders, game, fault))


def _end_with_the_supervisor() -> None:
    """Its end of the pipe closes even if it is killed."""
    os.read(0, 1)
    os._exit(0)


def _load(orders: Orders) -> Game[Any]:
    source = find(orders.game)
    source.make_importable(Path(orders.scratch))
    game = source.game.load()
    if not isinstance(game, Game):
        raise TablesideError(f"{source.game.value} is not a Game.")
    if game.id != orders.game:
        raise TablesideError(f"The entry point is {orders.game!r}, but the id is {game.id!r}.")
    _ = game.pack, game.lesson, game.texts(), game.rulebook(game.pack)
    if source.board:
        source.board.load()
    return game


async def _serve(orders: Orders, game: Game[Any] | None, fault: str) -> None:
    clock, scratch = Clock(), Path(orders.scratch)
    database = Sqlite.held(scratch)
    database.select("PRAGMA synchronous = OFF")  # None of it need outlast the machine.
    # A search's process would find only the installed game, and could outlive this one.
    settings = Settings(limits=NO_LIMITS, bot_workers=0)
    app = App({game.id: game} if game else {}, Store(database, clock), settings, clock)
    bench = Workbench(app, game, scratch, orders.changed)
    listener = _listener(orders.listener)
    app.services.listening_address = "http://{}:{}/".format(*listener.getsockname())
    with shown_in_full(bench.show_fault):
        if fault:
            bench.show_fault(fault)
        await app.start()
        await bench.open()
        connect = partial(HttpConnection, app.connections, DevRoutes(app, bench), app.open_session)
        await asyncio.get_running_loop().create_server(connect, sock=listener, backlog=1024)
        await bench.run()


def _listener(handle: int | bytes) -> socket.socket:
    if sys.platform == "win32":
        assert isinstance(handle, bytes)
        return socket.fromshare(handle)
    assert isinstance(handle, int)
    return socket.socket(fileno=handle)
