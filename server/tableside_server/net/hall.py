"""Everything that the connections share: the games, the store, and the rooms in memory."""

import asyncio
import hashlib
import secrets
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from typing import Any

import msgspec
import structlog

from tableside_protocol import codes
from tableside_protocol.view import Listing
from tableside_server.bots.pool import Pool
from tableside_server.kit import Game
from tableside_server.kit.chance import SEED_BYTES
from tableside_server.net.caretaker import Caretaker
from tableside_server.net.clock import Clock
from tableside_server.net.gate import Gate
from tableside_server.net.metrics import Metrics
from tableside_server.net.ownership import Ownership, Owning
from tableside_server.net.patience import Patience
from tableside_server.net.room import Room, no_such_table
from tableside_server.net.settings import LOADING_AT_ONCE, STOP_SECONDS, Settings
from tableside_server.net.tasks import start_soon
from tableside_server.net.viewer import Link, Viewer
from tableside_server.storage.store import CodeTaken, Store
from tableside_server.tables import hosting
from tableside_server.tables.record import Index, Record
from tableside_server.tables.table import Table

log = structlog.get_logger()


def new_code() -> str:
    return "".join(secrets.choice(codes.ALPHABET) for _ in range(codes.LENGTH))


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def _hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


class Hall:
    def __init__(
        self,
        games: Mapping[str, Game[Any]],
        store: Store,
        settings: Settings,
        clock: Clock,
        owning: Owning = Ownership,
    ) -> None:
        self.games = games
        self.store = store
        self.settings = settings
        self.clock = clock
        self.closing = False
        self.address: str | None = None
        """Where guests on the local network reach this server."""
        self.rooms: dict[str, Room] = {}
        self.lobby: set[Viewer] = set()
        """The connections that follow it."""
        self.links: set[Link] = set()
        """Every connection."""
        self.gate = Gate(settings, clock)
        self.caretaker = Caretaker(self)
        self.thinkers = Pool(settings.bot_workers)
        self.tasks: set[asyncio.Task[None]] = set()
        """Those that are at work."""
        self.metrics = Metrics(self.links, self.rooms)
        store.worker.on_commit = self.metrics.commit_seconds.observe
        self.loading = asyncio.Semaphore(LOADING_AT_ONCE)
        self._patience = Patience(clock)
        self.in_time = self._patience.in_time
        self.ownership = owning(self)

    def room(self, typed_code: str) -> Room:
        """Enter its `alone()` straight away: a room that nobody uses leaves memory."""
        code = codes.normal_code(typed_code)
        if not codes.could_be_code(code):
            raise no_such_table(code)
        if code not in self.rooms:
            self.rooms[code] = Room(self, code)
        return self.rooms[code]

    def forget(self, room: Room) -> None:
        if self.rooms.get(room.code) is room:
            del self.rooms[room.code]

    async def new_player(self) -> tuple[int, str]:
        token = secrets.token_urlsafe(24)
        return await self.in_time(self.store.add_player(_hashed(token))), token

    async def find_player(self, token: str) -> int | None:
        return await self.in_time(self.store.find_player(_hashed(token)))

    async def add_table(self, record: Record, pack: Any) -> str:
        while True:
            seed = record.seed if record.lesson else new_seed()
            fresh = msgspec.structs.replace(record, code=new_code(), seed=seed)
            table = Table(self.games[record.game], pack, fresh, self.clock.unix_ms())
            save = (hosting.start(table, fresh.host) if record.lesson else table.announce()).save
            with suppress(CodeTaken):
                await self.in_time(self.store.add_table(save, msgspec.msgpack.encode(pack)))
                log.info(
                    "table created", table=save.code, game=record.game, seats=len(record.seats)
                )
                assert save.index
                self.tell_lobby(save.index)
                return save.code

    def tell_lobby(self, index: Index) -> None:
        if index.listed:
            listing = index.listing
            self.push_to_lobby(listing.code, listing if listing.status != "finished" else None)

    def push_to_lobby(self, code: str, listing: Listing | None) -> None:
        message = {"type": "lobby", "code": code, "table": listing}
        for viewer in self.lobby:
            viewer.send(message)

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        task = start_soon(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def open_up(self) -> None:
        await self.ownership.take_up()
        self.caretaker.open_up()

    async def close(self) -> None:
        """Start nothing new, and let the changes under way be stored and answered."""
        self.closing = True
        self.caretaker.close()
        for room in self.rooms.values():
            room.steward.dismiss()
        await self.thinkers.close()
        if self.tasks:
            _, late = await asyncio.wait(self.tasks, timeout=STOP_SECONDS)
            for task in late:
                task.cancel()
        await self.ownership.give_up()
        self._patience.close()
