"""A bare client that uses none of our own protocol code, so it can't share a mistake with it."""

import copy
import itertools
import json

import msgpack
from websockets.asyncio.client import connect

UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def apply_op(view, op):
    *parents, last = op[0]
    for step in parents:
        view = view[step]
    if len(op) == 1:
        del view[last]
    elif isinstance(view, list) and last == len(view):
        view.append(copy.deepcopy(op[1]))
    else:
        view[last] = copy.deepcopy(op[1])


class Peer:
    def __init__(self, socket):
        self.socket = socket
        self.is_json = socket.subprotocol == "tableside.v1.json"
        self.ids = itertools.count(1)
        self.requests = []
        self.frames = []
        self.messages = []
        self.view = self.seq = self.token = self.night = self.guest = None

    @classmethod
    async def open(cls, port, encoding="msgpack", **options):
        options.setdefault("subprotocols", [f"tableside.v1.{encoding}"])
        url = f"ws://127.0.0.1:{port}/ws"
        return cls(await connect(url, proxy=None, ping_interval=None, max_queue=None, **options))

    @property
    def prompt(self):
        return self.view["prompt"]

    @property
    def table(self):
        return self.view["table"]

    def pushes(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def events(self, name):
        return [e for patch in self.pushes("patch") for e in patch["events"] if e["event"] == name]

    async def post(self, kind, /, **fields):
        message = {"type": kind, "id": next(self.ids), **fields}
        self.requests.append(message)
        await self.socket.send(json.dumps(message) if self.is_json else msgpack.packb(message))
        return message["id"]

    async def receive(self):
        frame = await self.socket.recv()
        assert isinstance(frame, str) == self.is_json
        message = json.loads(frame) if self.is_json else msgpack.unpackb(frame)
        self.frames.append(frame)
        self.messages.append(message)
        if message["type"] == "snapshot":
            self.view, self.seq = copy.deepcopy(message["view"]), message["seq"]
        elif message["type"] == "patch":
            assert message["seq"] == self.seq + 1
            self.seq += 1
            for op in message["ops"]:
                apply_op(self.view, op)
        elif message["type"] == "night":
            self.night, self.guest = copy.deepcopy(message["view"]), message["you"]
        elif message["type"] == "night_patch":
            for op in message["ops"]:
                apply_op(self.night, op)
        return message

    async def reply(self):
        while (message := await self.receive())["type"] not in ("ok", "error"):
            pass
        return message

    async def ask(self, kind, /, **fields):
        number = await self.post(kind, **fields)
        reply = await self.reply()
        assert reply["id"] == number
        return reply

    async def ok(self, kind, /, **fields):
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def refused(self, kind, /, **fields):
        """The error's code."""
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    async def hello(self, name="Ann", **fields):
        reply = await self.ok("hello", name=name, **fields)
        self.token = reply["token"]
        return reply

    async def catch_up(self):
        """Read all that has been sent so far."""
        await self.ok("ping")

    async def until(self, holds):
        while not holds():
            await self.receive()

    def answer(self, index=0):
        """The fields of a `move` request."""
        return {"prompt": self.prompt["id"], "move": self.prompt["moves"][index]}


async def catch_up(peers):
    for peer in peers:
        await peer.catch_up()


async def step(players, rng, watchers=()):
    """One random move by a seat that is waited for, seen by everyone."""
    mover = players[rng.choice(players[0].table["waiting"])]
    await mover.ok("move", **mover.answer(rng.randrange(len(mover.prompt["moves"]))))
    await catch_up([*players, *watchers])
    return mover


async def finish(players, rng, watchers=()):
    while players[0].table["status"] == "playing":
        await step(players, rng, watchers)
