"""A real server inside the test's own event loop: real sockets, a real database, a fake clock."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace

from websockets.protocol import State

from tableside_protocol import TablesideError
from tableside_server.app import App, Cluster
from tableside_server.commands.flags import open_database
from tableside_server.kit.registry import installed_games
from tableside_server.settings import NO_LIMITS, PING_SECONDS, Settings
from tableside_server.storage.store import Store
from tableside_server.tasks import future_and_callback
from tests.support.clock import FakeClock
from tests.support.peer import Peer, catch_up
from tests.support.showdown import SHOWDOWN

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]
GAMES = installed_games() | {SHOWDOWN.id: SHOWDOWN}


class Served:
    def __init__(self, folder=None, database=None):
        self.folder = folder
        self.database = database
        self.games = dict(GAMES)
        self.settings = Settings(bot_delay_ms=0, limits=NO_LIMITS)
        self.clock = FakeClock()
        self.port = 0
        self.peers = []
        self._running = AsyncExitStack()

    @property
    def url(self):
        return f"127.0.0.1:{self.port}"

    @property
    def rooms(self):
        return self.app.rooms.in_memory

    async def start(self):
        store = Store(open_database(self.folder, self.database, to_keep=True), self.clock)
        cluster = Cluster(self.database, ("127.0.0.1", 0)) if self.database else None
        self.app = App(self.games, store, self.settings, self.clock, cluster)
        self.port = await self._running.enter_async_context(
            self.app.serving("127.0.0.1", self.port)
        )

    async def stop(self):
        await self._running.aclose()

    async def restart(self, **settings):
        await self.stop()
        self.settings = replace(self.settings, **settings)
        await self.start()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        for peer in self.peers:
            peer.socket.transport.abort()
            await peer.socket.wait_closed()
        await self.stop()

    def start_from(self, game, state):
        """The next table of that game begins in this position."""
        self.games[game.id] = replace(game, set_up=lambda setup: state)

    async def connect(self, encoding="msgpack", port=None, **options):
        self.peers.append(await Peer.open(port or self.port, encoding, **options))
        return self.peers[-1]

    async def player(self, name="Ann", encoding="msgpack", **fields):
        peer = await self.connect(encoding)
        await peer.hello(name, **fields)
        return peer

    async def resume(self, old):
        """A new connection for the same player, back at their table."""
        peer = await self.player(token=old.token)
        await peer.ok("join", table=old.table["code"])
        return peer

    async def spectator(self, code):
        peer = await self.player("Watcher")
        await peer.ok("watch", table=code)
        return peer

    async def open_table(self, game="showdown", seats=2, people=None, **fields):
        """Its people, in seat order, with the encodings alternating."""
        players = [
            await self.player(name, ["msgpack", "json"][number % 2])
            for number, name in enumerate(NAMES[: people or seats])
        ]
        code = (await players[0].ok("create", game=game, seats=seats, **fields))["table"]
        for player in players[1:]:
            await player.ok("join", table=code, password=fields.get("password"))
        await catch_up(players)
        return players

    async def started_table(self, game="showdown", seats=2, people=None, **fields):
        players = await self.open_table(game, seats, people, **fields)
        for _ in range(seats - len(players)):
            await players[0].ok("add_bot")
        await players[0].ok("start")
        await catch_up(players)
        return players

    async def wait(self, seconds):
        """Let that much time pass, with the clients answering pings and the server keeping up."""
        await self.settle()
        while seconds > 0:
            self.clock.advance(slice_of_time := min(seconds, PING_SECONDS))
            seconds -= slice_of_time
            for peer in self.peers:
                if peer.socket.state is State.OPEN:
                    for _ in range(2):  # The second is sent after the answer to the server's own.
                        await (await peer.socket.ping())
            await self.settle()

    async def settle(self):
        """Wait until the server has nothing to do, even after its timers of no delay have run."""
        calm = 0
        while calm < 3:
            calm = 0 if self.app.is_busy else calm + 1
            await eventually(lambda: not self.app.is_busy)
            await asyncio.sleep(0)

    async def hang_up(self, *peers):
        rooms = list(self.rooms.values())
        viewers = sum(len(room.audience.viewers) for room in rooms) - len(peers)
        for peer in peers:
            await peer.socket.close()
        await eventually(lambda: sum(len(room.audience.viewers) for room in rooms) == viewers)

    async def get(self, path, *headers):
        """The status and the body."""
        return await http_get(self.port, path, *headers)

    def hold_next_save(self, *, after_writing):
        """The next change waits at the store, before or after its commit, until it is released."""
        hold, store = Hold(), self.app.store
        real_commit = store.commit

        async def store_it(commit):
            stored, done = future_and_callback()
            real_commit(commit, done)
            await stored

        async def held(commit, done):
            try:
                if after_writing:
                    await store_it(commit)
                hold.reached.set()
                await hold.released
                if not after_writing:
                    await store_it(commit)
            except TablesideError as error:
                done(error)
            else:
                done(None)

        def commit(commit, done):
            if not (commit.save or commit.removes):
                return real_commit(commit, done)
            store.commit = real_commit
            return self.app.tasks.spawn(held(commit, done))

        store.commit = commit
        return hold


class Hold:
    def __init__(self):
        self.reached = asyncio.Event()
        self.released = asyncio.get_running_loop().create_future()

    def release(self):
        self.released.set_result(None)

    def fail(self, error):
        self.released.set_exception(error)


async def eventually(holds):
    """For a change inside the server that no message announces."""
    async with asyncio.timeout(30):
        while not holds():
            await asyncio.sleep(0)


async def http_get(port, path, *headers):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(
        "\r\n".join(
            [f"GET {path} HTTP/1.1", "Host: x", "Connection: close", *headers, "", ""]
        ).encode()
    )
    head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
    writer.close()
    return int(head[9:12]), body
