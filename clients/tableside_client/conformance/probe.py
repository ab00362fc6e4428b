"""A strict client. Where the SDK would mend things, this reports them."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Subprotocol

from tableside_client.address import Address
from tableside_client.conformance.results import CheckFailed, require
from tableside_protocol import JSON, MSGPACK, BadPatch, Codec, Refused, patched
from tableside_protocol.values import Message, portable

TIMEOUT_SECONDS = 10


class Probe:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.codec = JSON if socket.subprotocol == JSON.subprotocol else MSGPACK
        self.pushes: list[Message] = []
        self.greeting: Message = {}
        self.view: Message = {}
        self.seq = -1
        self._ids = itertools.count(1)

    @property
    def table(self) -> Message:
        require(self.view, "No snapshot came before the `ok`.")
        return dict(self.view["table"])

    @property
    def first_move(self) -> Message:
        """Return the fields of a `move` request for the prompt's first move."""
        prompt = self.view["prompt"]
        require(prompt, "A seat is waited for, but has no prompt.")
        return {"prompt": prompt["id"], "move": prompt["moves"][0]}

    async def post(self, message: Message) -> None:
        await self.socket.send(self.codec.encode(message), text=self.codec.text)

    async def receive(self) -> Message:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            frame = await self.socket.recv()
        require(
            isinstance(frame, str) == self.codec.text, "A frame is of the other encoding's kind."
        )
        message = self.codec.decode(frame.encode() if isinstance(frame, str) else frame)
        require(same(portable(message), message), "A message holds a float.")
        if message["type"] not in ("ok", "error"):
            self.pushes.append(message)
        if message["type"] == "snapshot":
            self.seq, self.view = message["seq"], message["view"]
        elif message["type"] == "patch":
            require(message["seq"] == self.seq + 1, f"Patch {message['seq']} follows {self.seq}.")
            self.seq, self.view = message["seq"], patched(self.view, message["ops"])
        return message

    async def reply(self) -> Message:
        while (message := await self.receive())["type"] not in ("ok", "error"):
            pass
        return message

    async def ask(self, kind: str, /, **fields: Any) -> Message:
        number = next(self._ids)
        await self.post({"type": kind, "id": number, **fields})
        reply = await self.reply()
        require(reply["id"] == number, f"The reply to request {number} has the id {reply['id']}.")
        if reply.get("code") == "rate_limited":
            await asyncio.sleep(reply["retry_after"] / 1000)
            return await self.ask(kind, **fields)
        return reply

    async def ok(self, kind: str, /, **fields: Any) -> Message:
        reply = await self.ask(kind, **fields)
        refusal = f"{reply.get('code')}: {reply.get('message')}"
        require(reply["type"] == "ok", f"`{kind}` was refused with {refusal}")
        return reply

    async def refused(self, code: str, kind: str, /, **fields: Any) -> Message:
        reply = await self.ask(kind, **fields)
        got = reply.get("code", "ok")
        require(got == code, f"`{kind}` with {fields} got `{got}` rather than `{code}`.")
        require(isinstance(reply["message"], str), "An error has no `message`.")
        return reply

    async def until_closed(self) -> None:
        await asyncio.wait_for(self.socket.wait_closed(), TIMEOUT_SECONDS)

    async def reach(self, seq: int) -> None:
        while self.seq < seq:
            await self.receive()

    async def check_view(self) -> None:
        seq, view, self.view = self.seq, self.view, {}
        await self.ok("sync")
        require(self.view, "`sync` brought no snapshot.")
        require(self.seq == seq, "`sync` changed `seq`.")
        require(same(self.view, view), "A snapshot plus its patches is not a fresh snapshot.")


def same(one: Any, other: Any) -> bool:
    """Compare two values as the protocol does, where 1 is neither `true` nor 1.0."""
    return msgspec.json.encode(one, order="sorted") == msgspec.json.encode(other, order="sorted")


class CheckSession:
    """One check's connections to the server, which are closed after it."""

    def __init__(self, address: Address, password: str | None, stack: AsyncExitStack) -> None:
        self.address = address
        self.password = {"password": password} if password else {}
        self._stack = stack

    async def connect(self, offers: Sequence[str] = (MSGPACK.subprotocol,)) -> Probe:
        opening = connect(
            self.address.websocket,
            subprotocols=[Subprotocol(offer) for offer in offers] or None,
            proxy=None,
            max_queue=None,
            close_timeout=1,
        )
        return Probe(await self._stack.enter_async_context(opening))

    async def player(self, codec: Codec = MSGPACK, name: str = "Conform", **fields: Any) -> Probe:
        probe = await self.connect([codec.subprotocol])
        probe.greeting = await probe.ok("hello", name=name, **self.password, **fields)
        return probe

    async def open_table(self, game: Message | None = None, **fields: Any) -> list[Probe]:
        """Open a table, unlisted by default. List its players by seat, in alternate encodings."""
        host = await self.player()
        game = game or await self.game_for_two(host)
        seats = min(max(2, game["min_seats"]), game["max_seats"])
        await host.ok("create", game=game["id"], seats=seats, **{"listed": False} | fields)
        self._stack.push_async_callback(self._clean_up, host.greeting["token"], host.table["code"])
        players = [host]
        for seat in range(1, seats):
            players.append(await self.player([MSGPACK, JSON][seat % 2]))
            joined = await players[-1].ok("join", table=host.table["code"])
            require(joined["seat"] == seat, "`join` did not give the first free seat.")
        return await caught_up(players)

    async def started_table(self, game: Message | None = None) -> list[Probe]:
        players = await self.open_table(game)
        await players[0].ok("start")
        return await caught_up(players)

    @staticmethod
    async def game_for_two(probe: Probe) -> Message:
        games: list[Message] = (await probe.ok("games"))["games"]
        suitable = [game for game in games if game["min_seats"] <= 2 <= game["max_seats"]]
        require(suitable, "This check needs a game that two can play.")
        return suitable[0]

    async def _clean_up(self, token: str, code: str) -> None:
        """End the table if the server lets a host do so. A game in progress would stay for ever."""
        host = await self.player(token=token)
        if "hosting" in host.greeting["features"] and code in host.greeting["seated"]:
            await host.ask("join", table=code)
            await host.ask("end")


async def caught_up(probes: list[Probe]) -> list[Probe]:
    latest = max(probe.seq for probe in probes)
    for probe in probes:
        await probe.reach(latest)
    return probes


@asynccontextmanager
async def open_session(address: Address, password: str | None) -> AsyncIterator[CheckSession]:
    """Connect for one check, and turn any error that the server causes into a `CheckFailed`."""
    try:
        async with AsyncExitStack() as stack:
            yield CheckSession(address, password, stack)
    except TimeoutError:
        raise CheckFailed(f"An expected message had not come after {TIMEOUT_SECONDS} s.") from None
    except ConnectionClosed as closed:
        raise CheckFailed(f"The connection was closed: {closed}") from None
    except (OSError, EOFError, WebSocketException) as error:
        raise CheckFailed(f"Connecting failed: {error}") from None
    except (Refused, BadPatch) as error:
        raise CheckFailed(f"The server sent something unreadable. {error}") from None
    except KeyError as error:
        raise CheckFailed(f"A message lacks the field {error}.") from None
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise CheckFailed(f"A message has the wrong shape: {error}") from None
