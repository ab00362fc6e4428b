"""The field as a grid, and below it the votes, the dice and the scores."""

from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tableside_client.boards import Board, Scene, seat_mark
from tableside_client.language import tr


def draw(scene: Scene) -> RenderableType:
    public = scene.public
    dice = " ".join(f"[{face or tr('H')}]" for face in public["dice"])
    due = public["round"] == public["rounds"] or not any(public["dice"])
    harvest = (
        tr("   Dice {dice}: this round ends in a harvest", dice=dice)
        if due
        else tr("   Dice {dice}: a harvest needs [H] [H] [H]", dice=dice)
    )
    heading = Text.assemble(
        (tr("Round {round} of {rounds}", round=public["round"], rounds=public["rounds"]), "bold"),
        harvest,
    )
    return Group(heading, _field(scene), _players(scene))


def hand(scene: Scene) -> Text:
    cards, pack = (scene.texts.field("", scene.private[pile]) for pile in ("hand", "draft"))
    cards = cards or tr("nothing")
    return Text(tr("{cards}. To draft from: {pack}", cards=cards, pack=pack) if pack else cards)


def _field(scene: Scene) -> Table:
    field = scene.public["field"]
    columns, rows = (sorted({name[part] for name in field}) for part in (0, 1))
    grid = Table(box=box.SQUARE, show_header=False, show_lines=True, padding=0)
    for _ in columns:
        grid.add_column(width=75 // len(columns))
    for row in rows:
        names = [column + row for column in columns]
        grid.add_row(*(_tile(scene, name, field[name]) if name in field else "" for name in names))
    return grid


def _tile(scene: Scene, name: str, tile: Any) -> Text:
    crop, cloud = scene.pack["crops"][tile["crop"]], tile["cloud"]
    title = Text.assemble(
        (f"{name} {scene.texts.term(tile['crop'])}", "bold"),
        tr(" needs {drops}", drops=crop["needs"]),
    )
    pays = "/".join(map(str, crop["points"]))
    if crop["token"]:
        pays = tr("{points} +token", points=pays)
    if crop["ripens_in"] and tile["growth"] != "ripe":
        pays += f" ({'/'.join(map(str, crop['sprout_points']))})"

    sky = Text()
    if cloud:
        label = (tr("THUNDER"), "bold") if cloud["thunder"] else (tr("cloud"), "")
        sky = Text.assemble(label, _drops(cloud["drops"]))
    ground = Text()
    if any(tile["drops"]):
        growth = {"sprout": (tr("sprout"), "green"), "ripe": (tr("RIPE"), "bold green")}
        ground = Text.assemble(growth.get(tile["growth"], tr("ground")), _drops(tile["drops"]))
    return Text("\n").join([title, Text(pays, "dim"), sky, ground])


def _drops(counts: list[int]) -> Text:
    groups = [seat_mark(seat, str(count)) for seat, count in enumerate(counts) if count]
    return Text(" ") + Text(" ").join(groups)


def _players(scene: Scene) -> Table:
    public, track = scene.public, scene.pack["voting_track"]
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), show_footer=True)
    table.add_column("", tr("  Votes in all"), no_wrap=True)
    for weather, votes in public["votes"].items():
        table.add_column(scene.texts.term(weather), str(sum(votes)), justify="right")
    for heading in ("│ " + tr("Points"), tr("Track"), tr("Wheat"), tr("Drops"), tr("Cards")):
        table.add_column(heading, justify="right")
    for seat, player in enumerate(public["players"]):
        starts = tr(" 1st") * (seat == public["start_player"])
        name = Text.assemble(scene.player(seat, width=10, marked=True), (starts, "dim"))
        votes = [count[seat] or "-" for count in public["votes"].values()]
        # An older server sends no `track_points`, and nor does the history that it stored.
        on_track = f"+{player.get('track_points', track[player['track']])}"
        held = [
            f"│{player['points']:7}",
            on_track,
            player["wheat"],
            player["supply"],
            player["hand"],
        ]
        table.add_row(name, *map(str, votes + held))
    return table


BOARD = Board(draw, hand)
