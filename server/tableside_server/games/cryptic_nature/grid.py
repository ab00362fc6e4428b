"""The ways that a shape can lie on a grid."""

from functools import cache
from itertools import product

from msgspec import Struct

from tableside_server.games.cryptic_nature.pack import Shape


class Spot(Struct, frozen=True):
    cells: tuple[str, ...]
    """The cells are in the shape's own order."""
    edge: frozenset[str]
    """These cells share a side with it."""


def cell_name(column: int, row: int) -> str:
    return f"{chr(ord('A') + column)}{row + 1}"


@cache
def spots(shape: Shape, columns: int, rows: int) -> list[Spot]:
    """Tiles rotate, but don't flip."""
    turns = [shape]
    for _ in range(3):
        turns.append(tuple((-y, x) for x, y in turns[-1]))
    found = []
    for row, column, turn in product(range(rows), range(columns), turns):
        cells = [(column + x - turn[0][0], row + y - turn[0][1]) for x, y in turn]
        if all(0 <= x < columns and 0 <= y < rows for x, y in cells):
            around = {n for x, y in cells for n in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]}
            edge = frozenset(cell_name(*cell) for cell in around.difference(cells))
            found.append(Spot(tuple(cell_name(*cell) for cell in cells), edge))
    return found
