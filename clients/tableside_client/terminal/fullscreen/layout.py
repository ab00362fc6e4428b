"""The parts of a table's screen, and how its rows are shared out among them."""

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from tableside_client.boards import Zone
from tableside_client.terminal.fullscreen.answer import AnswerLine
from tableside_client.terminal.fullscreen.dialogs import line
from tableside_client.terminal.fullscreen.log import Log
from tableside_client.terminal.fullscreen.menu import Menu
from tableside_client.terminal.fullscreen.zones import height_of, page_of
from tableside_client.terminal.screen import Printable

BOARD_WIDTH = 80


class TableLayout(Screen[None]):
    BINDINGS = [
        Binding("pageup", "scroll_page(-1)", priority=True),
        Binding("pagedown", "scroll_page(1)", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._menu = Menu()
        self._line = AnswerLine()
        self._story = Log(id="log")
        self._zones: list[Zone] = []
        self._zone = ""

    def compose(self) -> ComposeResult:
        yield Static(id="status", classes="bar")
        yield Static(id="notice")
        yield Static(id="players")
        with Container(id="middle"):
            with Vertical(id="stage"):
                yield Static(id="tabs")
                with VerticalScroll(id="board", can_focus=False):
                    yield Static(id="picture")
            with Vertical(id="side"):
                yield self._story
                yield Static(id="hand")
                yield Static(id="note")
                yield Static(id="question", classes="question")
                yield self._menu
                yield self._line
                yield Static(id="detail")
        yield Static(id="keys", classes="bar")

    def action_scroll_page(self, direction: int) -> None:
        page = self.query_one("#log" if self.has_class("only-log") else "#board")
        page.scroll_relative(y=direction * max(1, page.size.height - 2), animate=False)

    def _put(self, where: str, text: Text) -> None:
        widget = self.query_one(where, Static)
        widget.display = bool(text)
        widget.update(Printable(text))

    def _lay_out(
        self,
        *,
        players: int,
        notice: Text,
        hand: Text,
        note: Text,
        question: str,
        instead: RenderableType | None,
        most_menu_rows: int,
    ) -> None:
        """Give the decision the rows that it needs, the board what it can use, the log the rest."""
        menu, (width, height), is_wide = self._menu, self.app.size, self.has_class("wide")
        side, width = (width - BOARD_WIDTH - 2, BOARD_WIDTH) if is_wide else (width, width)
        stacked = not (is_wide or self.has_class("only-board"))
        menu.fit(side, 12 if is_wide or height >= 40 else most_menu_rows)
        menu.display = not (is_typing := self._line.display)
        item = None if is_typing else menu.pointed
        detail = line(item.label if item and not menu.is_in_full(item) else "", "dim")
        self._put("#notice", notice)
        notice_rows = height_of(notice, self.app.size.width) if notice else 0
        room = height - 2 - players - notice_rows - stacked * (1 if is_typing else menu.rows)
        parts = {"#hand": hand, "#note": note, "#question": line(question), "#detail": detail}
        for where, text in parts.items():
            self._put(where, text)
            rows = height_of(text, side) if text and stacked else 0
            room -= rows if text is note else min(2, rows)

        zones = [Zone("", instead)] if instead else self._zones
        first = next((at for at, zone in enumerate(zones) if zone.title == self._zone), 0)
        has_tabs = len(zones) > 1
        # A second zone is shown only if that leaves the log a few lines.
        tabs, drawing, needed = page_of(zones, first, width, room - has_tabs - 3 * stacked)
        # A note must hide neither the board nor the players, so the lesser parts make way.
        is_crowded = bool(note) and stacked and not is_typing and needed + has_tabs > room
        for where in ("#detail", "#question") if is_crowded else ():
            if parts[where] and needed + has_tabs > room:
                self._put(where, Text())
                room += min(2, height_of(parts[where], side))
        if is_crowded and (short := min(needed + has_tabs - room, menu.rows - 1)) > 0:
            room += menu.rows
            menu.fit(side, menu.rows - short)
            room -= menu.rows
        self.query_one("#players").display = bool(players)
        self._put("#tabs", tabs if has_tabs else Text())
        self.query_one("#picture", Static).update(Printable(drawing))
        height = min(room, needed + has_tabs) if stacked else room
        self.query_one("#stage").styles.height = height
        self._story.display = not stacked or height < room or self.has_class("only-log")
        self._story.set_class(stacked and room - height > 2, "ruled")
