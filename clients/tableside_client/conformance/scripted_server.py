"""A scripted server with one table, for a client that is being checked.

A script can see a client's view only through its moves. So it builds each prompt in such a way
that a client which has gone wrong can only answer wrongly.
"""

import asyncio
import itertools
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from tableside_client.conformance import fixtures
from tableside_client.conformance.results import CheckFailed, require
from tableside_protocol import JSON, MSGPACK, Refused, patched
from tableside_protocol.patch import Op
from tableside_protocol.requests import parse_request, request_id
from tableside_protocol.values import Message, portable, same_move


class ScriptedServer:
    def __init__(self, timeout: float, view: Message, features: list[str]) -> None:
        self.timeout = timeout
        self.view = view
        self.features = features
        self.seq = 5
        self.syncs = 0
        self.connection_attempts = 0
        """This counts the attempts to connect."""
        self.is_up = True
        self.is_held = False
        """A bot has the client's seat, until a plain `join` takes it back."""
        self.is_signed_out = False
        self.extras: Message = {}
        """Every reply gets these fields."""
        self.seated = asyncio.Event()
        self.synced = asyncio.Event()
        self.turned_away = asyncio.Event()
        self.failure: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._socket: ServerConnection | None = None
        self._moves: asyncio.Queue[Message] = asyncio.Queue()
        self._prompt_ids = itertools.count(1)
        self._requests: list[Message] = []
        self._has_token = False
        self._unacknowledged: Message | None = None

    # What a script does.

    async def push(self, message: Message) -> None:
        if socket := self._socket:
            await _send(socket, message)

    async def patch(self, *ops: Op, lost: bool = False, events: Sequence[Message] = ()) -> Message:
        self.seq, self.view = self.seq + 1, patched(self.view, ops)
        message = {"type": "patch", "seq": self.seq, "ops": list(ops), "events": list(events)}
        if not lost:
            await self.push(message)
        return message

    async def snapshot(self) -> None:
        view = self.view | ({"you": None, "private": None} if self.is_held else {})
        await self.push({"type": "snapshot", "seq": self.seq, "view": view})
        await self.push({"type": "presence", "connected": [view["you"] == it for it in (0, 1)]})

    def sent(self, kind: str) -> list[Message]:
        return [request for request in self._requests if request["type"] == kind]

    @staticmethod
    def now() -> int:
        return time.time_ns() // 1_000_000

    def prompt_ops(self, *moves: Message) -> list[Op]:
        """Return the ops that give the client a new prompt."""
        number = next(self._prompt_ids)
        listed = list(moves) or [{"action": "take", "stone": number}]
        prompt = {"id": number, "key": "take", "args": {}, "optional": False, "moves": listed}
        return [[["table", "waiting"], [self.view["you"]]], [["prompt"], prompt]]

    async def move(self, otherwise: str = "It did not answer its prompt.") -> Message:
        """Wait for the client's next `move`, which must be one of the present prompt's."""
        request = await self.within(self._moves.get(), otherwise)
        prompt, move = self.view["prompt"], request["move"]
        require(
            prompt and request["prompt"] == prompt["id"],
            f"It answered prompt {request['prompt']}, which is not its present one.",
        )
        require(
            any(same_move(listed, move) for listed in prompt["moves"]),
            f"It sent {move}, but its prompt lists {prompt['moves']}.",
        )
        return dict(request)

    async def apply(self, request: Message, *, acknowledged: bool = True) -> None:
        seat = self.view["you"]
        ops: list[Op] = [[["table", "waiting"], [1 - seat]], [["prompt"], None]]
        await self.patch(*ops, lost=not acknowledged, events=[{"event": "took", "seat": seat}])
        if acknowledged:
            await self.push({"type": "ok", "id": request["id"], "seq": self.seq} | self.extras)
        else:
            self._unacknowledged = request | {"seq": self.seq}

    async def refuse(self, request: Message, code: str) -> None:
        await self.push(_error(request, code))

    async def turn(self, *ops: Op) -> None:
        await self.patch(*(ops or self.prompt_ops()))
        await self.apply(await self.move())

    async def drop(self, code: int | None = None) -> None:
        """Close the connection. With no code, the link just breaks."""
        socket, self._socket = self._socket, None
        self.seated.clear()
        if socket and code:
            await socket.close(code)
        elif socket:
            socket.transport.abort()

    async def finish(self) -> None:
        result = {"winners": [0], "scores": [1, 0]}
        if resigned := self.view["table"].get("resigned"):
            result = {"winners": [1], "scores": [0, 0], "resigned": resigned}
        await self.patch(
            [["table", "status"], "finished"],
            [["table", "waiting"], []],
            [["table", "result"], result],
        )

    async def within(self, expected: Any, otherwise: str) -> Any:
        try:
            return await asyncio.wait_for(expected, self.timeout)
        except TimeoutError:
            raise CheckFailed(f"{otherwise} (Waited {self.timeout:g} s.)") from None

    def fail(self, failure: str) -> None:
        if not self.failure.done():
            self.failure.set_result(failure)

    # What happens by itself.

    def on_handshake(self, socket: ServerConnection, request: Request) -> Response | None:
        self.connection_attempts += 1
        if request.path != "/ws":
            self.fail(f"It connected to {request.path}, not /ws.")
        return None if self.is_up else socket.respond(503, "Restarting.\n")

    async def serve(self, socket: ServerConnection) -> None:
        codec, greeted = JSON if socket.subprotocol == JSON.subprotocol else MSGPACK, False
        try:
            async for frame in socket:
                text = isinstance(frame, str)
                require(text == codec.text, f"It sent a frame of the wrong kind for {codec.name}.")
                request = portable(
                    codec.decode(frame.encode() if isinstance(frame, str) else frame)
                )
                request_id(request)
                parse_request(request)
                self._requests.append(request)
                if self.is_signed_out:
                    await self._turn_away(socket, request)
                    continue
                require(greeted != (request["type"] == "hello"), "`hello` must be first, and once.")
                greeted = True
                if (reply := await self._reply(socket, request)) is not None:
                    await _send(socket, {"type": "ok", "id": request["id"]} | reply | self.extras)
        except Refused as refusal:
            self.fail(f"It sent a bad request. {refusal}")
        except CheckFailed as failure:
            self.fail(str(failure))
        except ConnectionClosed:
            pass

    async def _turn_away(self, socket: ServerConnection, request: Message) -> None:
        is_new = request["type"] == "hello" and request.get("token") != fixtures.TOKEN
        require(not is_new, "It came back as a new player, without asking anyone.")
        await _send(socket, _error(request, "unauthorized"))
        if request["type"] == "hello":
            self.turned_away.set()

    async def _reply(self, socket: ServerConnection, request: Message) -> Message | None:
        match request["type"]:
            case "hello":
                expected = fixtures.TOKEN if self._has_token else request.get("token")
                require(request.get("token") == expected, "It came back without its token.")
                return fixtures.greeting(self._has_token, self.features)
            case "join":
                require(
                    request["table"].upper() == fixtures.CODE, f"It did not join {fixtures.CODE}."
                )
                await self._seat(socket, request)
                return None
            case "move" | "sync" if socket is not self._socket:
                raise CheckFailed(f"It sent `{request['type']}` before `join`.")
            case "sync":
                self.syncs += 1
                await self.snapshot()
                self.synced.set()
                return {}
            case "move" if self.is_held:
                await self.refuse(request, "not_allowed")
                return None
            case "move":
                return self._take_move(request)
            case "ping":
                return {"time": self.now()}
            case kind:
                require(
                    kind in fixtures.REPLIES, f"It sent `{kind}`. It should only join and play."
                )
                return fixtures.REPLIES[kind]

    async def _seat(self, socket: ServerConnection, request: Message) -> None:
        if self.is_held and request.get("take_back") is not False:
            self.is_held = False
            await self.patch([["table", "seats", self.view["you"], "bot"], False], lost=True)
        self._socket, self._has_token, seat = socket, True, self.view["you"]
        await self.snapshot()
        place = {"seat": None, "held": seat} if self.is_held else {"seat": seat}
        await _send(socket, {"type": "ok", "id": request["id"]} | place | self.extras)
        self.seated.set()

    def _take_move(self, request: Message) -> Message | None:
        last = self._unacknowledged
        if last and request["prompt"] == last["prompt"]:
            require(same_move(request["move"], last["move"]), "It resent another move than it had.")
            return {"seq": last["seq"]}
        self._moves.put_nowait(request)
        return None


def _error(request: Message, code: str) -> Message:
    return {"type": "error", "id": request["id"], "code": code, "message": f"Refused: {code}."}


async def _send(socket: ServerConnection, message: Message) -> None:
    codec = JSON if socket.subprotocol == JSON.subprotocol else MSGPACK
    with suppress(ConnectionClosed):
        await socket.send(codec.encode(message), text=codec.text)
