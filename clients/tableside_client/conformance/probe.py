"""A strict client. Where the SDK would mend things, this reports them."""

import asyncio
import itertools
from collections.abc import Callable
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection

from tableside_client.conformance.results import CheckFailed, require
from tableside_protocol import JSON, MSGPACK, patched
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
    def code(self) -> str:
        return str(self.table["code"])

    @property
    def events(self) -> list[Message]:
        return [event for push in self.pushes for event in push.get("events", [])]

    def has(self, feature: str) -> bool:
        return feature in self.greeting["features"]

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

    async def until(self, holds: Callable[[], object], otherwise: str) -> None:
        try:
            while not holds():
                await self.receive()
        except TimeoutError:
            raise CheckFailed(f"{otherwise} (Waited {TIMEOUT_SECONDS} s.)") from None

    async def pushed(self, kind: str, /, **fields: Any) -> Message:
        """Return the latest push with those fields, and wait for one if none has come."""
        wanted = {"type": kind, **fields}

        def found() -> list[Message]:
            return [push for push in self.pushes if wanted.items() <= push.items()]

        await self.until(found, f"No `{kind}` push came{f' with {fields}' if fields else ''}.")
        return found()[-1]

    def heard(self, event: str, /, **fields: Any) -> None:
        wanted = {"event": event, **fields}
        require(any(wanted.items() <= it.items() for it in self.events), f"{wanted} did not come.")

    async def check_view(self) -> None:
        seq, view, self.view = self.seq, self.view, {}
        await self.ok("sync")
        require(self.view, "`sync` brought no snapshot.")
        require(self.seq == seq, "`sync` changed `seq`.")
        require(same(self.view, view), "A snapshot plus its patches is not a fresh snapshot.")


def same(one: Any, other: Any) -> bool:
    """Compare two values as the protocol does, where 1 is neither `true` nor 1.0."""
    return msgspec.json.encode(one, order="sorted") == msgspec.json.encode(other, order="sorted")


async def caught_up(probes: list[Probe]) -> list[Probe]:
    latest = max(probe.seq for probe in probes)
    for probe in probes:
        await probe.reach(latest)
    return probes


def mover_among(players: list[Probe]) -> Probe:
    waiting = players[0].table["waiting"]
    require(waiting, "The game waits for nobody.")
    return players[int(waiting[0])]
