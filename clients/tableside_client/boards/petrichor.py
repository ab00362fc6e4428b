"""The field as a grid, and below it the votes, the dice and the scores."""

from typing import Any

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tableside_client.boards import Board, Scene, Zone, aligned, seat_mark
from tableside_client.language import tr

ON_THE_FIELD = (
    *("play", "play_pair", "end_turn", "new_cloud", "add_drops", "take_back", "move_cloud"),
    *("let_fall", "blow"),
)
ON_THE_WEATHER = ("vote", "move_vote", "lower_die", "finish_die", "settle_tie")


def draw(scene: Scene) -> RenderableType:
    top = Text.assemble((heading(scene), "bold"), _dice(scene))
    return Group(top, _field(scene), _players(scene))


def heading(scene: Scene) -> str:
    public = scene.public
    return tr("Round {round} of {rounds}", round=public["round"], rounds=public["rounds"])


def _dice(scene: Scene) -> str:
    public = scene.public
    dice = " ".join(f"[{face or tr('H')}]" for face in public["dice"])
    if public["round"] == public["rounds"] or not any(public["dice"]):
        return tr("   Dice {dice}: this round ends in a harvest", dice=dice)
    return tr("   Dice {dice}: a harvest needs [H] [H] [H]", dice=dice)


def zones(scene: Scene) -> list[Zone]:
    term, votes = scene.texts.term, scene.public["votes"]
    ballots = [(Text(term(it), "bold"), _drops(votes[it]), term(f"{it}_weather")) for it in votes]
    crops = {tile["crop"]: tile for tile in scene.public["field"].values()}
    pays = [(term(crop), _pays(scene, tile | {"growth": "none"})) for crop, tile in crops.items()]
    return [
        Zone(tr("Field: (cloud) ground"), _small_field(scene), ON_THE_FIELD),
        Zone(tr("Weather"), Group(aligned(ballots), Text(_dice(scene).strip())), ON_THE_WEATHER),
        Zone(tr("What crops pay"), aligned(pays)),
    ]


def _small_field(scene: Scene) -> Table:
    field = scene.public["field"]
    columns, rows = (sorted({name[part] for name in field}) for part in (0, 1))
    grid = Table.grid()
    for _ in columns:
        grid.add_column(width=80 // len(columns), overflow="fold")
    for row in rows:
        grid.add_row(*(_small_tile(scene, c + row) if c + row in field else "" for c in columns))
    return grid


def _small_tile(scene: Scene, name: str) -> Text:
    tile = scene.public["field"][name]
    cloud, needs = tile["cloud"], scene.pack["crops"][tile["crop"]]["needs"]
    growth = {"sprout": tr("sprout"), "ripe": tr("RIPE")}.get(tile["growth"])
    stage = Text(growth, "green") if growth else Text(f"{sum(tile['drops'])}/{needs}", "dim")

    def marks(counts: list[int]) -> Text:
        return Text().join(seat_mark(seat, str(n)) for seat, n in enumerate(counts) if n)

    sky = Text.assemble("(", "!" * cloud["thunder"], marks(cloud["drops"]), ") ") if cloud else ""
    title = (f"{name} {scene.texts.term(tile['crop'])} ", "bold")
    return Text.assemble(title, stage, "\n ", sky, marks(tile["drops"]))


def summary(scene: Scene, seat: int) -> str:
    player = scene.public["players"][seat]
    held = tr(
        "points {points}+{track}, cards {cards}, drops {drops}, wheat {wheat}",
        points=player["points"],
        track=_track_points(scene, player),
        cards=player["hand"],
        drops=player["supply"],
        wheat=player["wheat"],
    )
    return held + (tr(" 1st") if seat == scene.public["start_player"] else "")


def _track_points(scene: Scene, player: Any) -> int:
    """An older server sends no `track_points`, and nor does the history that it stored."""
    return int(player.get("track_points", scene.pack["voting_track"][player["track"]]))


def _pays(scene: Scene, tile: Any) -> str:
    crop = scene.pack["crops"][tile["crop"]]
    pays = "/".join(map(str, crop["points"]))
    if crop["token"]:
        pays = tr("{points} +token", points=pays)
    if crop["ripens_in"] and tile["growth"] != "ripe":
        pays += f" ({'/'.join(map(str, crop['sprout_points']))})"
    return pays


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
    sky = Text()
    if cloud:
        label = (tr("THUNDER"), "bold") if cloud["thunder"] else (tr("cloud"), "")
        sky = Text.assemble(label, _drops(cloud["drops"]))
    ground = Text()
    if any(tile["drops"]):
        growth = {"sprout": (tr("sprout"), "green"), "ripe": (tr("RIPE"), "bold green")}
        ground = Text.assemble(growth.get(tile["growth"], tr("ground")), _drops(tile["drops"]))
    return Text("\n").join([title, Text(_pays(scene, tile), "dim"), sky, ground])


def _drops(counts: list[int]) -> Text:
    groups = [seat_mark(seat, str(count)) for seat, count in enumerate(counts) if count]
    return Text(" ") + Text(" ").join(groups)


def _players(scene: Scene) -> Table:
    public = scene.public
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
        on_track = f"+{_track_points(scene, player)}"
        held = [
            f"│{player['points']:7}",
            on_track,
            player["wheat"],
            player["supply"],
            player["hand"],
        ]
        table.add_row(name, *map(str, votes + held))
    return table


BOARD = Board(
    draw,
    hand,
    zones=zones,
    summary=summary,
    heading=heading,
    score=lambda scene, seat: scene.public["players"][seat]["points"],
)
