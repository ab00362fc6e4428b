"""A pack's map of spaces and roads, drawn in text."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from rich.text import Text


def draw_map(
    layout: Any, label: Callable[[str], list[Text]], column_width: int, compact: bool = False
) -> Text:
    """Draw roads between spaces that share a row or a column.

    A `compact` map has no lines between its rows: a road south starts a label's last line.
    """
    where = {space["name"]: (space["x"], space["y"]) for space in layout["spaces"]}
    labels = {position: label(name) for name, position in where.items()}
    eastward: set[tuple[int, int]] = set()
    southward: set[tuple[int, int]] = set()
    for road in layout["roads"]:
        for ends in pairwise(road.split()):
            (x, y), (far_x, far_y) = sorted(where[end] for end in ends)
            if y == far_y:
                eastward |= {(step, y) for step in range(x, far_x)}
            elif x == far_x:
                southward |= {(x, step) for step in range(y, far_y)}

    def cell(position: tuple[int, int], line: int) -> Text:
        lines = labels.get(position, [])
        text = lines[line].copy() if line < len(lines) else Text()
        if position in southward and (not text or (compact and line)):
            text = Text("│", "dim") + text
        text.truncate(column_width - (not (compact and line)))
        gap = column_width - text.cell_len
        if line == 0 and position in eastward:
            start, end = " " * bool(text), " " * ((position[0] + 1, position[1]) in labels)
            road = start + "─" * (gap - len(start + end)) + end
            return text + Text(road if gap > 2 else "─" * gap, "dim")
        return text + Text(" " * gap)

    columns, rows = (range(max(position[axis] for position in labels) + 1) for axis in (0, 1))
    drawing = [
        Text().join(cell((x, y), line) for x in columns)
        for y in rows
        for line in range(max(map(len, labels.values())) + (not compact))
    ]
    for line in drawing:
        line.rstrip()
    return Text("\n").join(drawing if compact else drawing[:-1])
