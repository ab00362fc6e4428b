"""The real server that commands play at: one for each game, on loopback, with one table."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import structlog

from tableside_protocol.request_base import Request
from tableside_protocol.values import Message
from tableside_server.app import App
from tableside_server.arena.bout import Bout
from tableside_server.handlers.router import Router
from tableside_server.kit import Chance
from tableside_server.offline.game import CODE, blank_record, shuffle_key
from tableside_server.rooms.jobs import Done, Job, Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.sessions.session import Session
from tableside_server.settings import NO_LIMITS, Settings
from tableside_server.storage.commits import Commit, NewTable
from tableside_server.storage.sqlite import Sqlite
from tableside_server.storage.store import Store
from tableside_server.tables.change import Change
from tableside_server.tables.table import Table
from tableside_server.tasks import future_and_callback
from tableside_server.timers import Clock

Gate = Callable[[Viewer, Request, Done], None]


class Server(Router):
    """Every request goes to `gate`, which may hold it back, refuse it or `let_through`."""

    def __init__(self, app: App) -> None:
        super().__init__(app.services, app.tasks)
        self.url = ""
        self.gate: Gate = self.let_through
        self._rooms = app.rooms
        sessions = partial(Session, replace(app.open_session.args[0], router=self))
        usual = app.new_connection
        app.new_connection = partial(usual.func, *usual.args[:-1], sessions)

    def start(self, viewer: Viewer, request: Request, done: Done, relayed: bool = False) -> None:
        self.gate(viewer, request, done)

    def let_through(self, viewer: Viewer, request: Request, done: Done) -> None:
        super().start(viewer, request, done)

    async def change(self, make: Callable[[Table], Change]) -> Message:
        """Change the table, and give the reply that a move would get."""

        def step(table: Table, _: object) -> Outcome:
            change = make(table)
            return Outcome(change, {"seq": change.save.seq})

        return await self._rooms.run(CODE, Job(step))


@asynccontextmanager
async def serving(bout: Bout, scratch: Path | None) -> AsyncIterator[Server]:
    """Its table is open and full. It gets the bout's deal, whatever its seed and entropy."""
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.CRITICAL))
    rules, key = bout.match.game, shuffle_key(bout.seed, bout.seats)
    game = replace(rules, set_up=lambda setup: rules.set_up(replace(setup, chance=Chance(key))))
    with TemporaryDirectory(dir=scratch) as folder:
        clock = Clock()
        store = Store(Sqlite.held(Path(folder)), clock)
        app = App({game.id: game}, store, Settings(0, NO_LIMITS), clock)
        server = Server(app)
        async with app.serving("127.0.0.1", 0) as port:
            record = blank_record(game, bout.seats, bout.options)
            opening = Table(game, game.pack, record, clock.unix_ms()).announce()
            stored, done = future_and_callback()
            new = NewTable(opening.save, msgspec.msgpack.encode(game.pack))
            store.commit(Commit(new_table=new), done)
            await stored
            server.url = f"ws://127.0.0.1:{port}/ws"
            yield server
