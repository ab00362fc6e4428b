"""Underlining what differs between two drawings. It works for any game's board."""

import re
from difflib import SequenceMatcher

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from tableside_client.terminal.screen import Printable

# Anything but spaces and the lines of boxes, which move when a column widens.
_WORD = re.compile(r"[^\s\u2500-\u257f]+")
_measuring = Console()


class Changes:
    def __init__(self, now: RenderableType, before: RenderableType) -> None:
        self._now = now
        self._before = before
        self._by_width: dict[int, tuple[Text, bool]] = {}

    def differs(self, width: int) -> bool:
        return self._marked(width)[1]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self._marked(options.max_width)[0]

    def _marked(self, width: int) -> tuple[Text, bool]:
        if width not in self._by_width:
            now, before = _as_text(self._now, width), _as_text(self._before, width)
            words = list(_WORD.finditer(now.plain))
            matcher = SequenceMatcher(
                None, _WORD.findall(before.plain), [word[0] for word in words], autojunk=False
            )
            edits = [edit for edit in matcher.get_opcodes() if edit[0] != "equal"]
            for *_, first, end in edits:
                for word in words[first:end]:
                    now.stylize("bold underline", *word.span())
            self._by_width[width] = now, bool(edits)
        return self._by_width[width]


def _as_text(drawing: RenderableType, width: int) -> Text:
    options = _measuring.options.update(width=width, height=None)
    lines = _measuring.render_lines(Printable(drawing), options, pad=False)
    return Text("\n", no_wrap=True).join(
        Text.assemble(*((part.text, part.style or "") for part in line)) for line in lines
    )
