"""How everyone stands, and how a game ended."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from tableside_client import Client, TablesideError
from tableside_client.boards import Board, Scene, Zone, aligned, seat_colour
from tableside_client.language import tr
from tableside_client.terminal.journal import STOPS, history
from tableside_client.terminal.teams import team_of
from tableside_protocol import patched
from tableside_protocol.values import Message

BARS = "▁▂▃▄▅▆▇█"
GRAPH_WIDTH = 48
NAME_WIDTH = 12
SEATS_ABREAST = 4


@dataclass
class _Sheet:
    """A table with a column for each seat. A crowd's is cut into blocks, one under another."""

    scene: Scene
    heading: str
    rows: list[tuple[RenderableType, tuple[str, ...], str]] = field(default_factory=list)

    def add_row(self, label: RenderableType, *cells: str, style: str = "") -> None:
        self.rows.append((label, cells, style))

    def __rich__(self) -> RenderableType:
        seats = range(len(self.scene.table["seats"]))
        step = len(seats) if len(seats) <= SEATS_ABREAST + 1 else SEATS_ABREAST
        blocks = [self._block(seats[at : at + step]) for at in seats[::step]]
        return Group(*[part for block in blocks for part in (Text(), block)][1:])

    def _block(self, seats: range) -> Table:
        names = (Column(_name(self.scene, it), justify="right", overflow="fold") for it in seats)
        table = Table(Column(self.heading, overflow="fold"), *names, box=None, pad_edge=False)
        for label, cells, style in self.rows:
            table.add_row(label, *(cells[seat] for seat in seats), style=style)
        return table


@dataclass
class Ending:
    was_stopped: bool = False
    earnings: list[Message] = field(default_factory=list)
    course: list[list[int]] = field(default_factory=list)
    """These are everyone's scores at each step of the game, if its board can read them."""


async def fetch_ending(client: Client, scene: Scene, board: Board) -> Ending:
    """The result can be shown without whatever the server fails to give."""
    ending, seats = Ending(), range(len(scene.table["seats"]))
    result = scene.table["result"]
    may_be_stopped = not (result["winners"] or any(result["scores"]))
    with suppress(TablesideError):
        view: Message = {}
        for step in (await history(client))[0] if board.score or may_be_stopped else []:
            view = patched(view, step["ops"])
            ending.was_stopped |= any(event["event"] in STOPS for event in step["events"])
            if board.score and view["public"] is not None:
                then = Scene(view, scene.templates, scene.pack)
                ending.course.append([board.score(then, seat) for seat in seats])
    if "standing" in client.features:
        with suppress(TablesideError):
            ending.earnings = await client.standing()
    return ending


def standing(scene: Scene, earnings: list[Message]) -> RenderableType:
    if not earnings:
        return Text(tr("There are no points to show yet."))
    table = _Sheet(scene, tr("Points so far"))
    for source, lines in _by_source(earnings).items():
        table.add_row(scene.texts.term(source), *_cells(scene, lines))
    table.add_row(tr("Total"), *_cells(scene, earnings), style="bold")
    parts: list[RenderableType] = [table]
    if any(it["pending"] for it in earnings):
        parts.append(Text(tr("(+) is what scoring now would add, and ? is a secret."), "dim"))
    if reasons := _reasons(scene, earnings):
        parts += [Text(), reasons]
    return Group(*parts)


def ending_zones(scene: Scene, ending: Ending) -> list[Zone]:
    """Make the zones of the ending. The first has the winner, and is enough by itself."""
    if ending.was_stopped:
        return [Zone(tr("Result"), _stopped())]
    parts: list[RenderableType | None] = [_winners(scene), _sum(scene), _final_scores(scene)]
    if scene.is_crowded:  # The sum would push the scores out of sight.
        heading, *places = _final_scores(scene).split()
        parts = [
            _winners(scene),
            heading,
            Columns(places, padding=0, column_first=True),
            _sum(scene),
        ]
    drawings = {
        tr("Result"): Group(*filter(None, parts)),
        tr("Points"): _reasons(scene, ending.earnings),
        tr("Graph"): _graph(scene, ending.course),
    }
    return [Zone(title, drawing) for title, drawing in drawings.items() if drawing]


def whole_ending(scene: Scene, ending: Ending) -> RenderableType:
    """The final scores come last, where a script looks for them."""
    if ending.was_stopped:
        return _stopped()
    account = [_reasons(scene, ending.earnings), _sum(scene), _graph(scene, ending.course)]
    parts = filter(None, [_winners(scene), *account, _final_scores(scene)])
    return Group(*(each for part in parts for each in (Text(), part)))


def _stopped() -> Text:
    return Text(tr("The game was stopped, so there are no scores."), "bold")


def _winners(scene: Scene) -> Text:
    names = [scene.texts.names[seat] for seat in scene.table["result"]["winners"]]
    if not names:
        return Text(tr("Nobody wins this time."), "bold")
    if teams := [*map(scene.texts.term, scene.table["result"].get("teams", []))]:
        cheer = tr("*** Team {team} wins! ***", team=teams[0])
        if teams[1:]:
            cheer = tr("*** Teams {teams} share the win! ***", teams=", ".join(teams))
        return Text(cheer, "bold yellow")
    if len(names) == 1:
        return Text(tr("*** {name} wins! ***", name=names[0]), "bold yellow")
    return Text(tr("*** {names} win together! ***", names=", ".join(names)), "bold yellow")


def _sum(scene: Scene) -> _Sheet | None:
    """Add the result's lines up one by one, with the total so far beside each."""
    if not (lines := scene.table["result"].get("breakdown")):
        return None
    table = _Sheet(scene, "")
    totals = [list(accumulate(own)) for own in zip(*(it["points"] for it in lines), strict=True)]
    digits = max(len(str(total)) for own in totals for total in own)
    for number, line in enumerate(lines):
        pairs = zip(line["points"], totals, strict=True)
        cells = (f"{points:+} = {own[number]:{digits}}" for points, own in pairs)
        table.add_row(scene.texts.term(line["source"]), *cells)
    return table


def _final_scores(scene: Scene) -> Text:
    result, names = scene.table["result"], scene.texts.names
    lines = [Text(tr("Final scores"), "bold")]
    places = [(seat in result["winners"], n, seat) for seat, n in enumerate(result["scores"])]
    for won, score, seat in sorted(places, key=lambda place: place[:2], reverse=True):
        place = (
            tr("  {name}: {score} (wins)", name=names[seat], score=score)
            if won
            else f"  {names[seat]}: {score}"
        )
        if team := team_of(scene, seat):
            place += f" [{scene.texts.term(team)}]"
        place += tr(" (resigned)") * (seat in result.get("resigned", []))
        lines.append(Text(place, "bold" * won))
    return Text("\n").join(lines)


def _reasons(scene: Scene, earnings: list[Message]) -> _Sheet | None:
    table = _Sheet(scene, tr("What earned them"))
    for source, lines in _by_source(earnings).items():
        by_reason: dict[str, list[Message]] = {}
        for line in lines:
            if reason := scene.texts.say(f"earned.{line['reason']}", line["args"]):
                by_reason.setdefault(reason, []).append(line)
        if by_reason:
            table.add_row(scene.texts.term(source), *_cells(scene, lines), style="bold")
        for reason, alike in by_reason.items():
            table.add_row(Padding(Text(reason), (0, 0, 0, 2)), *_cells(scene, alike, none=""))
    return table if table.rows else None


def _graph(scene: Scene, course: list[list[int]]) -> RenderableType | None:
    """Draw a row of bars for each player, all to one scale."""
    final = scene.table["result"]["scores"]
    if not any(map(any, course)):
        return None
    columns = [course[at * len(course) // GRAPH_WIDTH] for at in range(GRAPH_WIDTH)] + [final]
    least, most = min(0, *map(min, columns)), max(1, *map(max, columns))
    rows: list[list[Text | str]] = []
    for seat, score in enumerate(final):
        heights = ((column[seat] - least) * (len(BARS) - 1) / (most - least) for column in columns)
        bars = Text("".join(BARS[round(height)] for height in heights), seat_colour(seat))
        rows.append([_name(scene, seat), bars, str(score)])
    return Group(Text(tr("The scores from start to end"), "bold"), aligned(rows))


def _by_source(earnings: list[Message]) -> dict[str, list[Message]]:
    sources: dict[str, list[Message]] = {}
    for earning in earnings:
        sources.setdefault(earning["source"], []).append(earning)
    return sources


def _name(scene: Scene, seat: int) -> Text:
    name = Text(scene.texts.names[seat], seat_colour(seat))
    name.truncate(NAME_WIDTH, overflow="ellipsis")
    return name


def _cells(scene: Scene, earnings: list[Message], none: str = "0") -> list[str]:
    """Give each seat's sum, with what is pending in brackets."""
    cells = []
    for seat in range(len(scene.table["seats"])):
        own = [it for it in earnings if it["seat"] == seat]
        scored = _added([it["points"] for it in own if not it["pending"]], "")
        pending = _added([it["points"] for it in own if it["pending"]], "+")
        cell = f"{scored or none} ({pending})".lstrip() if pending else scored
        cells.append(cell or ("0" if own else none))
    return cells


def _added(points: list[int | None], sign: str) -> str:
    known = sum(filter(None, points))
    return (f"{known:{sign}}" * bool(known) + "+?" * (None in points)).removeprefix(
        "+" * (not sign)
    )
