"""The reserve as a grid, and pictures of the ways that a tile could lie on it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text

from tableside_client.boards import Scene, aligned, seat_mark
from tableside_client.language import tr
from tableside_protocol.values import Message

GROUND = {"water": ("~", "blue"), "mountain": ("^", "yellow"), "forest": ("%", "green")}
BONUSES = {"coin": "$", "xp": "x", "step": "s"}


def legend() -> str:
    return tr("~ water  ^ mountain  % forest  $ coin  x XP  s step  w m f start cells")


def _layout(scene: Scene) -> Any:
    return scene.pack["reserves"][str(len(scene.table["seats"]))]


def bonus_marks(bonuses: list[str]) -> str:
    return "".join(BONUSES.get(bonus, "") for bonus in bonuses)


def _cell(scene: Scene, name: str) -> Text:
    reserve = scene.public["reserve"]
    if cell := reserve.get(name):
        symbol, colour = GROUND[cell["terrain"]]
        if cell["covered_by"] is not None:
            return seat_mark(cell["covered_by"], symbol)
        return Text(symbol + BONUSES.get(cell["bonus"], symbol), colour)
    for terrain, starts in _layout(scene)["starts"].items():
        if name in starts and all(cell["terrain"] != terrain for cell in reserve.values()):
            return Text(f"{terrain[0]} ", GROUND[terrain][1])
    return Text(". ", "dim")


def draw_reserve(
    scene: Scene, over: Mapping[str, Text] | None = None, around: Sequence[str] = ()
) -> Text:
    """Draw the reserve with `over` on top. `around` limits it to those cells and those beside."""
    layout, over = _layout(scene), over or {}
    columns = [chr(ord("A") + column) for column in range(layout["columns"])]
    rows = list(range(1, layout["rows"] + 1))
    if around:
        columns = [c for c in columns if any(abs(ord(c) - ord(cell[0])) <= 1 for cell in around)]
        rows = [row for row in rows if any(abs(row - int(cell[1:])) <= 1 for cell in around)]
    lines = [Text("   " + "  ".join(columns), "dim")]
    for row in rows:
        cells = (over.get(f"{column}{row}") or _cell(scene, f"{column}{row}") for column in columns)
        lines.append(Text.assemble((f"{row:2} ", "dim"), Text(" ").join(cells)))
    return Text("\n").join(lines)


def preview(scene: Scene, choices: list[list[Message]]) -> RenderableType | None:
    """Draw a picture of each whole placement, or number each choice of corner on the grid."""
    corners: dict[str, Text] = {}
    pictures = []
    for number, moves in enumerate(choices, 1):
        if "cells" not in moves[0]:
            return None
        if len(moves) == 1:
            cells = moves[0]["cells"].split()
            picture = draw_reserve(scene, _piece(scene, moves[0]), around=cells)
            pictures.append(Text.assemble((f"{number}.\n", "bold cyan"), picture, "\n"))
        elif len({move["cell"] for move in moves}) == 1:
            corners[moves[0]["cell"]] = Text(f"{number:<2}", "bold reverse")
    parts: list[RenderableType] = []
    if corners:
        parts += [
            draw_reserve(scene, corners),
            Text(tr("The numbers show where each choice is.\n"), "dim"),
        ]
    if pictures:
        parts += [Text(tr("# is the new tile."), "dim"), Columns(pictures, padding=(0, 4))]
    return Group(*parts) if parts else None


def spotlight(scene: Scene, moves: list[Message]) -> RenderableType | None:
    """Draw the tile where it would lie, or else the cells that its corner could be on."""
    if "cells" not in moves[0]:
        return None
    corners = {move["cell"]: Text("<>", "bold reverse") for move in moves}
    grid = draw_reserve(scene, _piece(scene, moves[0]) if len(moves) == 1 else corners)
    key = legend().replace("  ", "\n") + tr("\n# the new tile\n<> its corner")
    return aligned([(grid, " ", Text(key, "dim"))])


def _piece(scene: Scene, move: Message) -> dict[str, Text]:
    cells = move["cells"].split()
    if "design" in move:
        bonuses = scene.pack["terrain"]["designs"][move["design"]]["bonuses"]
    else:
        bonuses = [scene.public["reserve"][cell]["bonus"] for cell in cells]
    return {
        cell: Text("#" + BONUSES.get(bonus, "#"), "bold reverse")
        for cell, bonus in zip(cells, bonuses, strict=True)
    }
