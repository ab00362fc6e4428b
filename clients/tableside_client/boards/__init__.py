"""Drawings of the games. They only show a view: a game without one is still playable."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import entry_points
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tableside_client.boards.outline import outline
from tableside_client.language import tr
from tableside_client.names import seat_names
from tableside_protocol import Texts
from tableside_protocol.values import Message

SEAT_COLOURS = ["cyan", "yellow", "magenta", "green", "red", "bright_blue"]
SEAT_MARKS = "●▲■◆★○△□◇☆▼▽◎♠♣♥"
CROWD = 6
"""With more seats than this, a line or a column for each no longer fits 80x24."""


@dataclass(frozen=True)
class Scene:
    """A view, with the texts and the pack that `describe` gave for its table."""

    view: Message
    templates: Mapping[str, str]
    pack: Any

    @property
    def table(self) -> Any:
        return self.view["table"]

    @property
    def public(self) -> Any:
        return self.view["public"]

    @property
    def private(self) -> Any:
        return self.view["private"]

    @property
    def you(self) -> Any:
        return self.view["you"]

    @property
    def is_crowded(self) -> bool:
        return len(self.table["seats"]) > CROWD

    @cached_property
    def texts(self) -> Texts:
        seats = enumerate(seat_names(self.table["seats"]), 1)
        names = [name or tr("Seat {number}", number=number) for number, name in seats]
        return Texts(self.templates, names)

    def player(self, seat: int, width: int = 12, marked: bool = False) -> Text:
        """Draw a name, marked `>` while the game waits for it and `(you)` if it is the viewer's."""
        name = Text(self.texts.names[seat], seat_colour(seat))
        name.truncate(width, overflow="ellipsis")
        turn = "> " if seat in self.table["waiting"] else "  "
        mark = seat_mark(seat, " ") if marked else ""
        return Text.assemble((turn, "bold"), mark, name, tr(" (you)") * (seat == self.you))


def seat_colour(seat: int) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


def seat_mark(seat: int, then: str = "") -> Text:
    """Draw a player's piece, which differs in shape as well as in colour."""
    return Text(SEAT_MARKS[seat % len(SEAT_MARKS)] + then, seat_colour(seat))


def aligned(rows: Sequence[Sequence[RenderableType]]) -> Table:
    """Align rows in columns. What is too wide wraps, and is never cut."""
    grid = Table.grid(padding=(0, 1))
    for _ in rows[0] if rows else []:
        grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


@dataclass(frozen=True)
class Zone:
    """A part of the table that fits a small terminal."""

    title: str
    drawing: RenderableType
    actions: tuple[str, ...] = ()
    """The screen goes here while a move with one of these actions is pointed at."""


@dataclass(frozen=True)
class Board:
    draw: Callable[[Scene], RenderableType]
    hand: Callable[[Scene], Text]
    """It draws what the viewer holds, in a line or two that stay in sight as the board scrolls."""
    preview: Callable[[Scene, list[list[Message]]], RenderableType | None] | None = None
    """It draws a picture to go with a numbered list, given the moves behind each number."""
    spotlight: Callable[[Scene, list[Message]], RenderableType | None] | None = None
    """It draws one choice. The picture replaces the board while that choice is highlighted."""
    reads_from_the_end: bool = False
    """It has no effect. Boards that were written before there were zones may still give it."""
    zones: Callable[[Scene], list[Zone]] | None = None
    """It lists the parts of the full screen. Without it, the screen shows `draw` and the hand."""
    summary: Callable[[Scene, int], str] | None = None
    """It gives what is always in sight about a player."""
    heading: Callable[[Scene], str] | None = None
    """It names the round, in a few words."""
    score: Callable[[Scene, int], int] | None = None
    """It gives a seat's points that everyone can see, for the graph at the end."""
    hand_title: str | None = None
    """It heads `hand`, where that may show more than what the viewer holds."""


def hand_line(board: Board, scene: Scene) -> Text:
    title = f"{board.hand_title}: " if board.hand_title else tr("You hold: ")
    return Text.assemble((title, "bold"), board.hand(scene))


def zones_of(board: Board, scene: Scene) -> list[Zone]:
    if board.zones:
        return board.zones(scene)
    # The line that is kept for the hand may be too short for it.
    own = [Zone(board.hand_title or tr("Yours"), board.hand(scene))] if scene.private else []
    return [Zone(tr("The table"), board.draw(scene)), *own]


def board_for(game: str) -> Board:
    for entry in entry_points(group="tableside.boards", name=game):
        board: Board = entry.load()
        return board
    return Board(_any_game, _any_secrets, hand_title=tr("Secrets you know"))


def _any_game(scene: Scene) -> RenderableType:
    rows = outline(scene.texts, scene.public, scene.private)
    return aligned([[Text(label, "bold"), Text(words)] for label, words in rows])


def _any_secrets(scene: Scene) -> Text:
    rows = outline(scene.texts, scene.private, scene.public, scene.you)
    return Text("; ".join(f"{label}: {words}" for label, words in rows) or "-")
