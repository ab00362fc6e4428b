"""The TypeScript declarations: `tsc` takes what real games send, and refuses wrong fields."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from random import Random
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

import msgspec
import pytest
from msgspec import UNSET, Meta, Struct, UnsetType

import tableside_web
from tableside_protocol.game_declarations import game_declarations, sent_schema
from tableside_server.commands import schema as command
from tableside_server.kit.match import Match
from tests.support.peer import catch_up, step
from tests.support.playing import seed
from tests.support.served import GAMES
from tests.support.tools import needs

WEB = Path(tableside_web.__file__).parent
DOCS = Path(__file__).parents[2] / "docs"
WRONG = "// @ts-expect-error\n"


def examples(page, heading):
    return re.findall(rf"```{heading}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture
def complaints(tmp_path, monkeypatch):
    """Run `tsc` on some files, in a plug-in's folder that is set up as docs/boards.md says."""
    needs(shutil.which("node"), "Node.js")
    tsc = needs(shutil.which("tsc", path=WEB / "node_modules" / ".bin"), "tsc")
    monkeypatch.setattr(command, "installed_games", lambda: GAMES)
    command.schema(tmp_path / "schema")
    (settings,) = examples("boards.md", "json")
    (tmp_path / "tsconfig.json").write_text(settings.replace("WEB", WEB.as_posix()))

    def check(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        done = subprocess.run([tsc], cwd=tmp_path, capture_output=True, text=True, check=False)
        assert bool(done.returncode) == bool(done.stdout), done.stderr
        return done.stdout

    return check


def fits(kind, value):
    return f"({json.dumps(value)}) satisfies {kind};\n"


def samples(game):
    """Play a whole game, and keep one of each kind of move, event and prompt."""
    match, rng = Match.start(game, game.pack, game.max_seats, {}, seed(1)), Random(1)
    found = {}
    while match.waiting:
        seat = rng.choice(match.waiting)
        prompt = match.prompts[seat]
        move = rng.choice(prompt.moves)
        fields = {"key": prompt.key, "args": prompt.args, "optional": False, "moves": [move]}
        found["Prompt", prompt.key] = msgspec.to_builtins({"id": 1, **fields})
        found["Move", type(move)] = msgspec.to_builtins(move)
        for event in match.play(seat, move).events:
            body = msgspec.to_builtins(event.body)
            found["Event", body["event"]] = body
    return [("Public", match.public()), *((kind, it) for (kind, _), it in found.items())]


async def traffic(served, game):
    """Type all that two players send and are sent at the start of a game."""
    players = ann, _ = await served.started_table(game)
    described = await ann.ok("describe", game=game)
    lines = [fits("game.Pack", described["pack"])]
    for number in range(6):
        if ann.table["waiting"]:
            await step(players, Random(number))
        lines += [fits("game.View", player.view) for player in players]
    await catch_up(players)
    asked = {request["id"]: request["type"] for request in ann.requests}
    lines += [fits("protocol.Request", request) for request in ann.requests]
    for message in ann.messages:
        kind = message["type"]
        name = f'Replies["{asked[message["id"]]}"]' if kind == "ok" else f'Pushes["{kind}"]'
        lines.append(fits(f"protocol.{name}", message))
        lines += [fits("game.Event", event) for event in message.get("events", ())]
    return lines


async def test_real_games_fit_and_a_wrong_field_does_not(served, use_seed, complaints):
    use_seed(1)
    files = {}
    for game in GAMES.values():
        lines = [f'import type * as game from "types/{game.id}";\n']
        lines += ['import type * as protocol from "types/protocol";\n']
        lines += await traffic(served, game.id)
        for kind, value in samples(game):
            lines.append(fits(f"game.{kind}", value))
            # Showdown is written as released plug-ins are, so its events may have any field.
            if (game.id, kind) != ("showdown", "Event"):
                lines.append(WRONG + fits(f"game.{kind}", value | {"misspelt": 1}))
        files[f"checks/board/{game.id}.ts"] = "".join(lines)
    assert complaints(files) == ""


BOT = """
import type { Bot } from "types/hiizuru";
import type { Replies, Requests } from "types/protocol";

export const bot: Bot = ({ prompt, public: { players }, you }) => {
  if (prompt.key === "die" && prompt.args.kb > players[you].kb) return null;
  // @ts-expect-error
  if (prompt.key === "hero") prompt.args.kb;
  return prompt.moves.find((move) => move.action === "recruit" && move.cost < 2) ?? prompt.moves[0];
};
// @ts-expect-error
export const careless: Bot = () => ({ action: "walk", to: "A1" });
({ game: "hiizuru", seats: 2 }) satisfies Requests["create"];
// @ts-expect-error
({ game: "hiizuru" }) satisfies Requests["create"];
export const code = (reply: Replies["create"]): string => reply.table;
"""

BOARD = """
import { h } from "../../kit.js";

/** @import { Game } from "types/petrichor" */

/** @type {Board<Game>} */
export default {
  zones: () => [],
  hand: (scene) => h("p", {}, scene.private.hand, scene.pack.die, scene.preview?.weather),
  round: (scene) => `${scene.public.round} ${scene.table.code}`,
  move: ({ action, tile: at }) => ({ touch: action === "new_cloud" ? [[at]] : [] }),
  where: (event) => [`${event.crop}`],
};
"""


def test_bots_and_boards_are_checked_and_an_untyped_board_still_passes(complaints):
    (untyped,) = examples("writing-a-game.md", "js lanterns/board/board.js")
    files = {"bot/board/bot.ts": BOT, "untyped/board/board.js": untyped, "a/board/a.js": BOARD}
    fields = [".hand", ".die", ".weather", ".round", ".code", " tile", ".crop"]
    for number, field in enumerate(fields):
        files[f"wrong/board/{number}.js"] = BOARD.replace(field, f"{field}x")
    found = re.findall(r"^(\S+)\(.*Property '(\w+)x' does not exist|^\S", complaints(files), re.M)
    assert set(found) == {(f"wrong/board/{n}.js", field[1:]) for n, field in enumerate(fields)}


T = TypeVar("T")


class Pile(Struct, Generic[T]):
    items: list[T] = []


class Colour(Enum):
    RED = "red"
    BLUE = 'bl"ue'


class Point(NamedTuple):
    x: int
    y: int | None = 0


@dataclass
class Note:
    text: str


class Sparse(Struct, omit_defaults=True):
    count: int = 0


class Move(Struct, rename="kebab"):
    """A docstring with */ in it.

    It has a second paragraph.
    """

    next_one: "Move | None" = None
    hint: Annotated[str, Meta(description="A field's own words.")] | UnsetType = UNSET


class Odd(Struct):
    by_colour: dict[Colour, float]
    by_seat: dict[int, set[str]]
    whole: Annotated[dict[Literal["a", "b"], int], Meta(min_length=2)]
    point: Point
    note: Note
    sparse: Sparse
    move: Move
    pile: Pile[int]
    anything: Any


def test_a_plug_ins_unusual_types_are_declared_truly(complaints):
    schemas = {name: {"type": "object"} for name in ("Move", "Event", "Prompt")}
    schemas |= {"Public": sent_schema(Odd), "Private": sent_schema(None), "Pack": sent_schema(list)}
    declared = game_declarations(schemas)
    assert " * It has a second paragraph.\n" in declared
    assert "/** A field's own words. */" in declared
    parts = {Colour.BLUE: 0.5}, {1: {"a"}}, {"a": 1, "b": 2}, Point(1), Note(""), Sparse()
    odd = json.loads(msgspec.json.encode(Odd(*parts, Move(Move(hint="")), Pile(), [])))
    changes = {
        "by_colour": {"green": 1},
        "by_seat": {"1": [1]},
        "whole": {"a": 1},
        "point": [1, 2, 3],
        "note": {},
        "sparse": {"count": ""},
        "move": {},
        "pile": {},
    }
    lines = ['import type { Public } from "types/odd";\n', fits("Public", odd)]
    lines += [WRONG + fits("Public", odd | {name: value}) for name, value in changes.items()]
    assert complaints({"schema/types/odd.d.ts": declared, "a/board/a.ts": "".join(lines)}) == ""
