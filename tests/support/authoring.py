"""A small game in a folder of its own, and `tableside dev` on it, as its author has them."""

import asyncio
import json
import re
from urllib.parse import urlencode

PROJECT = """
[project]
name = "piles"
[project.entry-points."tableside.games"]
piles = "piles:GAME"
[project.entry-points."tableside.web_boards"]
piles = "piles:BOARD"
"""
RULES = """
from collections import Counter
from importlib.resources import files

from msgspec import Struct

from tableside_server.kit import Game, GameState, Move, Option, PackPart, Prompt, Result, ranked

BOARD = files(__name__) / "board"

class Pack(PackPart, frozen=True):
    stones: int

class State(GameState[Pack], kw_only=True):
    pile: int
    secrets: list[int]
    active: int = 0

class Take(Move, frozen=True):
    count: int

class Public(Struct):
    pile: int

class Private(Struct):
    secret: int

def set_up(setup):
    secrets = [setup.chance.below(10**6) for _ in range(setup.seats)]
    pile = setup.pack.stones + setup.options["extra"]
    return State(pack=setup.pack, chance=setup.chance, pile=pile, secrets=secrets)

def prompt(state, seat):
    return Prompt("take", [Take(1), Take(2)]) if seat == state.active and state.pile > 0 else None

def apply(state, seat, move):
    state.pile -= move.count
    state.active = (seat + 1) % len(state.secrets)

GAME = Game(
    id="piles", title="Piles", min_seats=2, max_seats=12, files=files(__name__),
    options={"extra": Option(0, (0, 100))},
    pack_type=Pack, state_type=State, public_type=Public, private_type=Private,
    set_up=set_up, prompt=prompt, apply=apply,
    result=lambda s: None if s.pile > 0 else Result(ranked(s.secrets), s.secrets),
    public=lambda s: Public(s.pile), private=lambda s, seat: Private(s.secrets[seat]),
    redeal=lambda *_: None, hidden=lambda *_: {}, components=lambda s: Counter(),
)
"""
BOARD = """
import { h } from "../../kit.js";
export default {
  zones(scene) {
    const words = `Pile ${scene.public.pile}, secret ${scene.private?.secret ?? "none"}`;
    return [{ id: "pile", title: "Pile", size: [260, 180], content: h("p", {}, words) }];
  },
};
"""
FILES = {
    "pyproject.toml": PROJECT,
    "piles/__init__.py": RULES,
    "piles/pack.toml": "stones = 20",
    "piles/texts/en.toml": '[prompt]\ntake = "Take some."\n[move]\ntake = "Take {count}"',
    "piles/board/board.js": BOARD,
    "piles/board/board.css": "",
}


class Author:
    def __init__(self, folder):
        self.folder = folder
        for name, body in FILES.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(body)

    def edit(self, old, new, name="piles/__init__.py"):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    async def start(self, processes, game="piles"):
        self.process = await processes.start("dev", game, "--port", 0)
        line = (await self.process.stdout.readline()).decode()
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", line)[1])

    async def http(self, path, method="GET", **headers):
        """The status and the body."""
        headers = {"Host": f"127.0.0.1:{self.port}", "Connection": "close"} | headers
        lines = [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write("\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode())
            head, _, body = (await reader.read()).decode().partition("\r\n\r\n")
        finally:
            writer.close()
        return int(head[9:12] or 0), body

    async def do(self, kind, **fields):
        query = urlencode({"command": json.dumps({"type": kind, **fields})})
        return (await self.http(f"/dev/do?{query}", "POST"))[0]

    async def until(self, holds):
        """What the page is shown, once it is as wanted. Like the page, this keeps asking."""
        async with asyncio.timeout(60):
            while True:
                try:
                    status, body = await self.http("/dev/shown")
                except ConnectionError:  # A reload cut it off.
                    continue
                if status == 200 and holds(shown := json.loads(body)):
                    return shown
                await asyncio.sleep(0.02)
