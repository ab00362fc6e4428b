"""Output. Whatever passes through here is text: never markup, never an escape code."""

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

# Control characters but the newline, and those that reorder or break the text around them.
_UNPRINTABLE = dict.fromkeys(
    [
        *range(0x0A),
        *range(0x0B, 0x20),
        *range(0x7F, 0xA0),
        *range(0x2028, 0x202F),
        *range(0x2066, 0x206A),
    ]
)


def printable(text: str) -> str:
    return text.translate(_UNPRINTABLE)


class Printable:
    """A drawing that is safe to hand to any console, even one that reads strings as markup."""

    _literal = Console(markup=False, emoji=False, highlight=False)

    def __init__(self, drawing: RenderableType) -> None:
        self._drawing = drawing

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        literally = options.update(markup=False, highlight=False)
        for segment in self._literal.render(self._drawing, literally):
            yield Segment(printable(segment.text), segment.style)


class Screen:
    def __init__(self, console: Console | None = None) -> None:
        self._console = console or Console(markup=False, emoji=False, highlight=False)
        self._asking = False
        self._cursor_shown = False

    def say(self, text: str = "", style: str = "") -> None:
        self.show(Text(text, style))

    def show(self, drawing: RenderableType) -> None:
        if self._cursor_shown:
            self._console.print()
            self._cursor_shown = False
        self._console.print(Printable(drawing))

    def ring(self) -> None:
        self._console.bell()

    def set_title(self, title: str) -> None:
        self._console.set_window_title(title)

    def show_cursor(self) -> None:
        self._asking = True
        self.restore_cursor()

    def restore_cursor(self) -> None:
        """Show the cursor again after news has been printed under a question that still stands."""
        if self._asking and not self._cursor_shown:
            self._console.print("> ", end="")
            self._cursor_shown = True

    def withdraw_question(self) -> bool:
        """Withdraw the question, and say whether there was one."""
        asking, self._asking = self._asking, False
        return asking

    def note_typed(self, echoed: bool) -> None:
        """A terminal echoes the Enter key, which ends the cursor's line. A pipe does not."""
        self._asking = False
        self._cursor_shown = self._cursor_shown and not echoed
