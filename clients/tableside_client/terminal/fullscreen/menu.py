"""The moves on offer, as a grid that never needs scrolling."""

import math
import time
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.message import Message as Notice
from textual.widget import Widget

from tableside_client.terminal.fullscreen.dialogs import DEAF_SECONDS, line
from tableside_protocol import Texts
from tableside_protocol.values import Message

MOST_SENTENCES = 4
DOUBLE_SECONDS = 0.4
WIDEST_SHORT = 21
CROWD = 18


@dataclass(frozen=True)
class Item:
    label: str
    """This is the full label. It is shown if it fits."""
    short: str = ""
    moves: list[Message] = field(default_factory=list)
    word: str = ""
    """For an item that is not a move, this says what choosing it does."""


def items_for(moves: list[Message], texts: Texts) -> list[Item]:
    """List a few moves in full, and narrow more by the first field in which they differ."""
    fields = dict.fromkeys(["action", *(name for move in moves for name in move)])
    differing = (name for name in fields if len({repr(move.get(name)) for move in moves}) > 1)
    name = next(differing, "action")
    groups: dict[object, list[Message]] = {}
    for number, move in enumerate(moves):
        key = number if len(moves) <= MOST_SENTENCES else repr(move.get(name))
        groups.setdefault(key, []).append(move)
    return [_item(group, name, texts, len(moves) <= MOST_SENTENCES) for group in groups.values()]


def _item(moves: list[Message], name: str, texts: Texts, in_full: bool) -> Item:
    first, action = moves[0], moves[0]["action"]
    if name == "action":
        summary = texts.say(f"action.{action}", {})
        short = texts.say(f"button.{action}", first) or summary or texts.term(action)
    else:
        short = summary = texts.field(name, first.get(name))
    if len(moves) > 1:
        return Item(f"{summary or short} …", f"{short} …", moves)
    if name == "action" and f"button.{action}" not in texts.templates:
        short = texts.move(first)
    return Item(texts.move(first), "" if in_full else short, moves)


def _number(index: int, pointed: bool) -> str:
    return (">" if pointed else " ") + (f"{index + 1}. " if index < 9 else "")


class Menu(Widget, can_focus=True):
    """The arrows and Enter work, and so do the keys 1 to 9."""

    class Pointed(Notice):
        pass

    @dataclass
    class Chosen(Notice):
        item: Item
        was_read_in_full: bool

    def __init__(self) -> None:
        super().__init__(id="choices")
        self.items: Sequence[Item] = ()
        self.index: int | None = None
        self.rows = 0
        self._widths = [80]
        self._deaf_until = self._entered_at = -math.inf

    @property
    def pointed(self) -> Item | None:
        return None if self.index is None else self.items[self.index]

    def offer(self, items: Sequence[Item], ready: bool, at: int = 0) -> None:
        """Unless it is `ready`, a key that was already on its way chooses nothing."""
        self.items, self.index = items, at if ready and items else None
        self.rows, self._widths = len(items), [self.size.width]
        self._deaf_until = time.monotonic() + DEAF_SECONDS * (not ready)

    def fit(self, width: int, most_rows: int) -> None:
        """Use more rows than that only if the short labels would be cut."""
        needs = [
            len(_number(index, False)) + min(cell_len(self._short(item)), WIDEST_SHORT) + 1
            for index, item in enumerate(self.items)
        ]
        self.rows, least = 0, [width]
        for rows in range(min(len(needs), most_rows) or 1, len(needs) + 1):
            self.rows = rows
            least = [max(needs[at : at + rows]) for at in range(0, len(needs), rows)]
            if sum(least) <= width:
                break
        self._widths = [each + (width - sum(least)) // len(least) for each in least]
        self.styles.height = self.rows
        self.refresh()

    def is_in_full(self, item: Item) -> bool:
        index = self.items.index(item)
        return cell_len(_number(index, False) + item.label) <= self._widths[index // self.rows]

    def _short(self, item: Item) -> str:
        short = item.short or item.label
        return short.removesuffix(" …") if len(self.items) > CROWD else short

    def render(self) -> Text:
        lines = [Text(no_wrap=True) for _ in range(self.rows)]
        for index, item in enumerate(self.items):
            # A pointer and reversed text, since with NO_COLOR a colour would not show.
            pointed = index == self.index
            label = item.label if self.is_in_full(item) else self._short(item)
            cell = Text.assemble(_number(index, pointed), line(label, "reverse" * pointed))
            cell.truncate(self._widths[index // self.rows], overflow="ellipsis", pad=True)
            lines[index % self.rows].append_text(cell)
        return Text("\n").join(lines)

    def on_key(self, event: events.Key) -> None:
        count, now = len(self.items), time.monotonic()
        steps = {"up": -1, "down": 1, "left": -self.rows, "right": self.rows}
        is_second = now - self._entered_at < DOUBLE_SECONDS
        self._entered_at = now if event.key == "enter" and not is_second else -math.inf
        if event.key in steps and count:
            self.index = 0 if self.index is None else (self.index + steps[event.key]) % count
            self.refresh()
            self.post_message(self.Pointed())
        elif event.key == "enter" and self.pointed and not is_second:
            # The whole sentence of the one that is pointed at is always on the screen.
            self.post_message(self.Chosen(self.pointed, was_read_in_full=True))
        elif event.key in list("123456789")[:count] and now >= self._deaf_until:
            self._choose(int(event.key) - 1)

    def on_click(self, event: events.Click) -> None:
        index = bisect(list(accumulate(self._widths)), event.x) * self.rows + event.y
        if index < len(self.items) and event.chain == 1:
            self._choose(index)

    def _choose(self, index: int) -> None:
        item = self.items[index]
        self.post_message(self.Chosen(item, index == self.index or self.is_in_full(item)))
