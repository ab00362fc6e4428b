"""The top of a table: whose turn it is, and a line for each player."""

import math

from rich.text import Text

from tableside_client import Client
from tableside_client.boards import Board, Scene
from tableside_client.language import tr
from tableside_client.terminal.pictures import absent, lesson_mark

NAME_WIDTH = 12


def status(scene: Scene, client: Client, board: Board) -> str:
    table = scene.table
    if not client.online:
        return tr(" RECONNECTING… The link is down. Your seat is kept.")
    parts = [table["code"], _waiting(scene, client)]
    if "lesson" in table:
        parts.append(lesson_mark())
    if scene.public is not None and board.heading:
        parts.append(board.heading(scene))
    if table["clock"] and table["clock"]["paused"]:
        parts.append(tr("clock paused"))
    if scene.you is None:
        parts.append(tr("watching"))
    return " " + " | ".join(parts)


def player_lines(scene: Scene, client: Client, board: Board) -> Text:
    if scene.public is None:
        return Text()
    away, seats = absent(scene, client.connected), range(len(scene.table["seats"]))
    names = [scene.player(seat, NAME_WIDTH, marked=True) for seat in seats]
    widest, lines = max(name.cell_len for name in names), []
    for seat, name in enumerate(names):
        name.pad_right(widest - name.cell_len)
        notes = [
            _time_left(scene, client, seat).strip(),
            tr("away") * (seat in away),
            tr("bot") * scene.table["seats"][seat]["bot"],
            board.summary(scene, seat) if board.summary else "",
        ]
        lines.append(Text.assemble(name, "  ", "  ".join(filter(None, notes))))
    return Text("\n", no_wrap=True, overflow="ellipsis").join(lines)


def _time_left(scene: Scene, client: Client, seat: int) -> str:
    clock = scene.table["clock"]
    if not (deadline := clock and clock["deadlines"][seat]):
        return ""
    return " " + duration(max(0, math.ceil((deadline - client.now()) / 1000)))


def duration(seconds: int) -> str:
    minutes, hours = seconds // 60, seconds // 3600
    if hours >= 24:
        return tr("{days}d {hours}h", days=hours // 24, hours=hours % 24)
    if hours:
        return tr("{hours}h {minutes}m", hours=hours, minutes=minutes % 60)
    return f"{minutes}:{seconds % 60:02}"


def _waiting(scene: Scene, client: Client) -> str:
    table = scene.table
    if table["status"] != "playing":
        return tr("Not started") if table["status"] == "open" else tr("Game over")
    if scene.you in table["waiting"]:
        return tr("YOUR TURN{time}", time=_time_left(scene, client, scene.you))
    return tr(
        "waiting for {names}", names=", ".join(scene.texts.names[s] for s in table["waiting"])
    )
