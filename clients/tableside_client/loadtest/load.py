"""The players, and what they measure. They are far lighter than the SDK's, and mend nothing."""

import asyncio
import gc
import math
import random
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from tableside_client.address import Address
from tableside_protocol import MSGPACK, Refused, TablesideError, patched
from tableside_protocol.values import Message

TIMEOUT_SECONDS = 30
SEATING_AT_ONCE = 20
ERRORS = (OSError, WebSocketException, TablesideError)


@dataclass(frozen=True)
class Plan:
    addresses: Sequence[Address]
    """A table's connections go to these in turn."""
    game: str
    seats: int
    tables: int
    spectators: int = 0
    pace: float = 0
    """A table waits this many seconds between moves."""
    password: str | None = None


@dataclass
class Stats:
    seconds: list[float] = field(default_factory=list)
    """These are the times that each move took to reach its last viewer."""
    errors: Counter[str] = field(default_factory=Counter)
    rate_limited: int = 0

    def milliseconds(self, percentile: int) -> float | None:
        ranked = sorted(self.seconds)
        rank = math.ceil(len(ranked) * percentile / 100)
        return round(1000 * ranked[rank - 1], 2) if ranked else None


class Player:
    def __init__(self, socket: ClientConnection, stats: Stats, on_patch: Callable[[], None]):
        self.view: Message = {}
        self.seq = -1
        self._socket = socket
        self._stats = stats
        self._on_patch = on_patch
        self._replies: deque[asyncio.Future[Message]] = deque()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def sign_in(
        cls, address: Address, password: str | None, stats: Stats, on_patch: Callable[[], None]
    ) -> "Player":
        try:
            socket = await connect(
                address.websocket, proxy=None, compression=None, ping_interval=None
            )
        except InvalidStatus as refusal:
            said = bytes(refusal.response.body[:200]).decode(errors="replace").strip()
            hint = " Try `serve --no-rate-limits`." * (refusal.response.status_code == 429)
            raise TablesideError(f"{address} turned a connection away: {said}{hint}") from None
        except (OSError, WebSocketException) as error:
            raise TablesideError(f"Can't reach a server at {address}: {error}") from None
        player = cls(socket, stats, on_patch)
        try:
            await player.ask("hello", name="Load", password=password)
        except BaseException:
            await player.close()
            raise
        return player

    async def ask(self, kind: str, **fields: Any) -> Message:
        while True:
            answer: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
            self._replies.append(answer)
            await self._socket.send(MSGPACK.encode({"type": kind, "id": 1, **fields}))
            reply = await answer
            if reply["type"] == "ok":
                return reply
            if reply["code"] != "rate_limited":
                raise Refused(reply["code"], reply["message"])
            self._stats.rate_limited += 1
            await asyncio.sleep(reply["retry_after"] / 1000)

    async def close(self) -> None:
        self._socket.transport.abort()
        await self._reading

    async def _read(self) -> None:
        with suppress(*ERRORS):
            while True:
                self._take(MSGPACK.decode(await self._socket.recv(decode=False)))
        for answer in self._replies:
            if not answer.done():
                answer.set_result({"type": "error", "code": "closed", "message": "It hung up."})

    def _take(self, message: Message) -> None:
        if message["type"] == "patch":
            wanted = [op for op in message["ops"] if op[0][0] in ("prompt", "table")]
            self.seq, self.view = message["seq"], patched(self.view, wanted)
            self._on_patch()
        elif message["type"] == "snapshot":
            view = message["view"]
            self.seq, self.view = message["seq"], {key: view[key] for key in ("prompt", "table")}
        elif message["type"] in ("ok", "error") and not (answer := self._replies.popleft()).done():
            answer.set_result(message)


class LoadTable:
    """One table's players and spectators. When their game ends, they start another."""

    def __init__(self, plan: Plan, stats: Stats) -> None:
        self._plan = plan
        self._stats = stats
        self._everyone: list[Player] = []
        self._unheard = 0
        self._all_heard = asyncio.Event()
        self._heard_at = 0.0

    async def set_up(self) -> None:
        plan = self._plan
        while (number := len(self._everyone)) < plan.seats + plan.spectators:
            address = plan.addresses[number % len(plan.addresses)]
            self._everyone.append(
                await Player.sign_in(address, plan.password, self._stats, self._hear)
            )
        host = self._everyone[0]
        code = (await host.ask("create", game=plan.game, seats=plan.seats, listed=False))["table"]
        for number, guest in enumerate(self._everyone[1:], 1):
            await guest.ask("join" if number < plan.seats else "watch", table=code)
        await asyncio.gather(*(each.ask("ping") for each in self._everyone))
        await self._change(host, "start")

    async def play(self, until: float) -> None:
        pace = self._plan.pace
        due = time.perf_counter() + random.uniform(0, pace)
        while due < until and time.perf_counter() < until:
            await asyncio.sleep(due - time.perf_counter())
            due += pace
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await self._move()
            except ERRORS as error:
                kind = error.code if isinstance(error, Refused) else type(error).__name__
                self._stats.errors[kind] += 1
                await self.disconnect()
                due = time.perf_counter() + max(pace, 1)

    async def tear_down(self) -> None:
        """End the game, so that no unfinished game stays on the server."""
        with suppress(*ERRORS, IndexError):
            await asyncio.wait_for(self._everyone[0].ask("end"), TIMEOUT_SECONDS)
        await self.disconnect()

    async def disconnect(self) -> None:
        while self._everyone:
            await self._everyone.pop().close()

    async def _move(self) -> None:
        if not self._everyone or not self._everyone[0].view["table"]["waiting"]:
            await self.set_up()
        mover = self._everyone[random.choice(self._everyone[0].view["table"]["waiting"])]
        prompt, began = mover.view["prompt"], time.perf_counter()
        await self._change(mover, "move", prompt=prompt["id"], move=random.choice(prompt["moves"]))
        self._stats.seconds.append(self._heard_at - began)

    async def _change(self, asker: Player, kind: str, **fields: Any) -> None:
        self._unheard = len(self._everyone)
        self._all_heard.clear()
        await asker.ask(kind, **fields)
        await self._all_heard.wait()

    def _hear(self) -> None:
        self._unheard -= 1
        if self._unheard == 0:
            self._heard_at = time.perf_counter()
            self._all_heard.set()


class Load:
    """Use it as `async with Load(plan) as load`, which seats every table."""

    def __init__(self, plan: Plan) -> None:
        self.stats = Stats()
        self._tables = [LoadTable(plan, self.stats) for _ in range(plan.tables)]

    async def __aenter__(self) -> "Load":
        try:
            for start in range(0, len(self._tables), SEATING_AT_ONCE):
                some = self._tables[start : start + SEATING_AT_ONCE]
                outcomes = await asyncio.gather(*(p.set_up() for p in some), return_exceptions=True)
                for error in filter(None, outcomes):
                    raise error
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*(table.tear_down() for table in self._tables))

    async def play(self, seconds: float) -> Stats:
        self.stats.seconds.clear()
        until = time.perf_counter() + seconds
        gc.disable()  # Or this process's pauses would be taken for the server's.
        try:
            await asyncio.gather(*(table.play(until) for table in self._tables))
        finally:
            gc.enable()
        return self.stats
