"""Showing as many of a board's zones as fit, and naming the rest in a line of tabs."""

from collections.abc import Sequence
from dataclasses import replace

from rich.console import Console, Group, RenderableType
from rich.text import Text

from tableside_client.boards import Zone
from tableside_client.terminal.changes import Changes
from tableside_client.terminal.screen import Printable

_measuring = Console()


def height_of(drawing: RenderableType, width: int) -> int:
    options = _measuring.options.update(width=width, height=None)
    return len(_measuring.render_lines(Printable(drawing), options, pad=False))


def page_of(
    zones: Sequence[Zone], first: int, width: int, room: int
) -> tuple[Text, RenderableType, int]:
    """Give the tabs, the drawing and its height, for that zone and those that fit after it."""
    shown, height = [first], height_of(zones[first].drawing, width)
    for index in [*range(first + 1, len(zones)), *range(first)]:
        if height + (more := 1 + height_of(zones[index].drawing, width)) > room:
            break
        shown.append(index)
        height += more
    shown.sort()
    tabs = Text(" ").join(_tab(zone, index in shown, width) for index, zone in enumerate(zones))
    drawings = [part for index in shown for part in (Text(), zones[index].drawing)]
    return tabs, Group(*drawings[1:]), height


def with_changes(zones: list[Zone], before: list[Zone]) -> list[Zone]:
    earlier = {zone.title: zone.drawing for zone in before}
    return [
        replace(zone, drawing=Changes(zone.drawing, earlier[zone.title]))
        if zone.title in earlier
        else zone
        for zone in zones
    ]


def _tab(zone: Zone, is_shown: bool, width: int) -> Text:
    tab = Text(f"[{zone.title}]", "bold") if is_shown else Text(f" {zone.title} ", "dim")
    if isinstance(zone.drawing, Changes) and zone.drawing.differs(width):
        tab.stylize("underline", 1, -1)
    return tab
