"""What has been done and said at a table, newest last."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from tableside_client.terminal import pictures
from tableside_client.terminal.description import Description
from tableside_client.terminal.journal import Entry
from tableside_client.terminal.screen import Printable

LOG_LINES = 60
"""The log shows this many lines beside the board. On a screen of its own, it is whole."""


class Log(VerticalScroll, can_focus=False):
    def compose(self) -> ComposeResult:
        yield Static(id="story")

    def show(self, entries: list[Entry], game: Description, whole: bool) -> None:
        shown = entries if whole else entries[-LOG_LINES:]
        lines = [Text(game.texts.get("help.goal", ""))] * (shown == entries)
        lines += (text for entry in shown for text in _told(entry, game))
        self.query_one(Static).update(Printable(Text("\n").join(lines)))


def _told(entry: Entry, game: Description) -> list[Text]:
    scene = game.scene(entry.view)
    if entry.is_bookmark:
        return [pictures.since_line()]
    if entry.presence:
        return [Text(it, "dim") for it in pictures.presence_changes(scene, *entry.presence)]
    if entry.chat:
        return [pictures.chat_line(scene, entry.chat)]
    return [Text(pictures.event_line(scene, entry.event or {}))]
