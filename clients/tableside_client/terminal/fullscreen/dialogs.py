"""Small windows for one question or one page. Escape closes each with None."""

import time
from collections.abc import Collection, Sequence
from typing import TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from tableside_client.boards import aligned
from tableside_client.language import tr
from tableside_client.terminal.screen import Printable, printable

T = TypeVar("T")
DEAF_SECONDS = 0.5


def line(text: str, style: str = "") -> Text:
    """Widgets read a plain string as markup, so every string goes through here."""
    return Text(printable(text), style)


class Choices(OptionList):
    """A numbered list: the arrows and Enter work, and so do the keys 1 to 9."""

    _labels: Sequence[str] = ()
    urgent: Collection[int] = ()
    """The second line of each of these choices stands out."""
    _pointed_at: int | None = None
    _deaf_until = 0.0

    def offer(self, labels: Sequence[str], highlighted: int | None = 0) -> None:
        """Show the choices. With none highlighted, a key pressed too early chooses nothing."""
        self._deaf_until = time.monotonic() + DEAF_SECONDS * (highlighted is None)
        self._labels, self._pointed_at = labels, None
        self.set_options(self._row(index) for index in range(len(labels)))
        self.highlighted = highlighted if labels else None

    def watch_highlighted(self, highlighted: int | None) -> None:
        # A pointer and reversed text, since with NO_COLOR a highlight in colour would not show.
        before, self._pointed_at = self._pointed_at, highlighted
        for index in {before, highlighted}:
            if index is not None and index < self.option_count:
                self.replace_option_prompt_at_index(index, self._row(index))
        super().watch_highlighted(highlighted)

    def _row(self, index: int) -> RenderableType:
        pointed = index == self._pointed_at
        number = (">" if pointed else " ") + (f"{index + 1}." if index < 9 else "  ")
        first, newline, rest = self._labels[index].partition("\n")
        style = "bold yellow" if index in self.urgent else "dim"
        label = Text.assemble(line(first, "reverse" * pointed), line(newline + rest, style))
        return aligned([(Text(number), label)])

    def on_key(self, event: events.Key) -> None:
        if (
            event.key in list("123456789")[: self.option_count]
            and time.monotonic() >= self._deaf_until
        ):
            event.stop()
            self.highlighted = int(event.key) - 1
            self.action_select()


class Dialog(ModalScreen[T | None]):
    BINDINGS = [("escape", "close")]

    def action_close(self) -> None:
        self.finish(None)

    def finish(self, answer: T | None) -> None:
        # Two quick keys must not close two screens.
        if self.is_active:
            self.dismiss(answer)


class Pick(Dialog[int]):
    def __init__(self, question: str, choices: Sequence[str]) -> None:
        super().__init__()
        self.question = question
        self.choices = choices

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(line(self.question), classes="question")
            yield Choices()
            yield Static(tr("Enter chooses. Esc goes back."), classes="hint")

    def on_mount(self) -> None:
        self.query_one(Choices).offer(self.choices)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(event.option_index)


class Ask(Dialog[str]):
    def __init__(self, question: str, secret: bool, draft: str) -> None:
        super().__init__()
        self._draft = draft
        self.question = question
        self._secret = secret

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(line(self.question), classes="question")
            yield Input(self._draft, password=self._secret, compact=True, select_on_focus=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.finish(event.value.strip())


class Page(Dialog[None]):
    BINDINGS = [("enter,question_mark,q", "close")]

    def __init__(self, content: RenderableType) -> None:
        super().__init__()
        self._content = content

    def compose(self) -> ComposeResult:
        with Vertical():
            with VerticalScroll():
                yield Static(Printable(self._content))
            yield Static(tr("Arrows and PgDn scroll. Enter closes."), classes="hint")
