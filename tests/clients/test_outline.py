"""The terminal's words for the view of a game that has no board."""

import pytest

from tableside_client.boards.outline import outline
from tableside_protocol import Texts

TEXTS = Texts({}, ["Ann", "Bo"])


@pytest.mark.parametrize(
    ("public", "rows"),
    [
        ({"ready": [False, True]}, [("ready", "Bo")]),
        ({"sales": [{"seat": 0, "price": 0}]}, [("sales", "(seat: Ann; price: 0)")]),
        ({"roles": [None, None], "pile": [], "top": None, "clues": {"red": None}}, []),
        ({"row": [3, 18], "board": [None, None]}, [("row", "3, 18"), ("board", "-, -")]),
    ],
)
def test_a_public_view(public, rows):
    assert outline(TEXTS, public, None) == rows


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("hands", [None, [17, 15]], "Bo (17, 15)"),
        ("roles", ["collector", None], "Ann (collector)"),
        ("roles", ["forger", "forger"], "Ann (forger), Bo (forger)"),
        ("hand", [4, 9], "4, 9"),
    ],
)
def test_a_private_view(name, value, words):
    assert outline(TEXTS, {name: value}, {"roles": [None, None]}, 0) == [(name, words)]
