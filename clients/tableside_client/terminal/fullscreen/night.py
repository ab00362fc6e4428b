"""A game night, kept up to date: what to do now, its zones, and its menu."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from tableside_client import TablesideError
from tableside_client.language import tr
from tableside_client.terminal.fullscreen.dialogs import line
from tableside_client.terminal.fullscreen.menu import Item, Menu
from tableside_client.terminal.fullscreen.zones import height_of, page_of
from tableside_client.terminal.screen import Printable
from tableside_client.terminal.ui import Entry, NightMenu

MENU_ROWS = 4


class NightScreen(Screen[Entry]):
    BINDINGS = [
        Binding("tab", "next_zone(1)", priority=True),
        Binding("shift+tab", "next_zone(-1)", priority=True),
        Binding("pageup", "scroll_page(-1)", priority=True),
        Binding("pagedown", "scroll_page(1)", priority=True),
        Binding("q", "choose('lobby')"),
    ]

    def __init__(self, night: NightMenu) -> None:
        super().__init__()
        self._night = night
        self._menu = Menu()
        self._entries: dict[str, Entry] = {}
        self._zone = 0

    def compose(self) -> ComposeResult:
        yield Static(id="status", classes="bar")
        yield Static(id="notice")
        yield Static(id="tabs")
        with VerticalScroll(id="board", can_focus=False):
            yield Static(id="picture")
        yield self._menu
        yield Static(tr(" Arrows Enter choose   Tab/PgDn see more   q lobby"), classes="bar")

    def on_mount(self) -> None:
        self._menu.focus()
        self.run_worker(self._follow())

    def on_resize(self) -> None:
        self._show()

    async def _follow(self) -> None:
        client = self._night.client
        updates = client.updates()
        self._show()
        with suppress(TablesideError):
            async for update in updates:
                if update.kind != "night" or update.night is client.night:
                    self._show()
        if self.is_active:  # Any request now raises the reason, which ends the session.
            self.dismiss(Entry("ended", "", client.games))

    def _show(self) -> None:
        night, (width, height) = self._night, self.app.size
        if night.client.night is None:
            return
        heading = f" {night.heading()}"
        if not night.client.online:
            heading = tr(" RECONNECTING… The link is down.")
        self.query_one("#status", Static).update(line(heading))
        self.query_one("#notice", Static).update(Printable(notices := night.notices()))
        self._offer(night.entries())
        self._menu.fit(width, MENU_ROWS)
        room = height - 4 - height_of(notices, width) - self._menu.rows
        zones = night.zones()
        tabs, drawing, _ = page_of(zones, self._zone % len(zones), width, room)
        self.query_one("#tabs", Static).update(Printable(tabs))
        self.query_one("#picture", Static).update(Printable(drawing))

    def _offer(self, entries: list[Entry]) -> None:
        """Keep the pointer on its entry. If that has gone, a key on its way chooses nothing."""
        before, pointed = list(self._entries), self._menu.pointed
        self._entries = {entry.key: entry for entry in entries}
        keys = list(self._entries)
        if keys != before:
            at = pointed.word if pointed else "" if before else keys[0]
            items = [Item(entry.label, word=entry.key) for entry in entries]
            self._menu.offer(items, ready=not before)
            self._menu.index = keys.index(at) if at in keys else None

    def on_menu_chosen(self, chosen: Menu.Chosen) -> None:
        self.action_choose(chosen.item.word)

    def action_choose(self, key: str) -> None:
        if self.is_active and key in self._entries:
            self.dismiss(self._entries[key])

    def action_next_zone(self, direction: int) -> None:
        self._zone += direction
        self.query_one("#board").scroll_home(animate=False)
        self._show()

    def action_scroll_page(self, direction: int) -> None:
        page = self.query_one("#board")
        page.scroll_relative(y=direction * max(1, page.size.height - 2), animate=False)
