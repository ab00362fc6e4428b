"""Each game's terminal board, all through a game, in English and in Japanese."""

import re

import pytest
from rich.cells import cell_len

from tableside_client.boards import Scene, board_for
from tableside_client.language import set_language
from tests.clients.test_drawing import every_game, reachable, scenes, shown
from tests.clients.test_language import english_in


@every_game
@pytest.mark.parametrize("size", ["min_seats", "max_seats"])
def test_a_board_fits_80_columns_and_shows_names_as_text(game, size):
    board = board_for(game.id)
    for scene in scenes(game, getattr(game, size))[::-7]:
        picture = shown(board.draw(scene))
        assert "[red]A:sm" in picture
        assert not {"\x1b", "\u202e"} & set(picture)
        assert max(map(cell_len, picture.splitlines())) <= 80
        # Only names may be cut short.
        assert picture.count("…") == shown(board.draw(scene), width=300).count("…")


def grid_lines(line):
    return [cell_len(line[:at]) for at, mark in enumerate(line) if mark in "│┌┬┐├┼┤└┴┘"]


def japanese_scenes(game):
    texts = game.texts("ja")
    for scene in scenes(game, game.max_seats):
        seats = [
            seat | dict.fromkeys(("name", "label"), mark * 32)
            for seat, mark in zip(scene.table["seats"], "桃犬猿雉鬼", strict=False)
        ]
        yield Scene(scene.view | {"table": scene.table | {"seats": seats}}, texts, scene.pack)


@every_game
def test_a_board_in_japanese_fits_lines_up_and_has_no_english(game):
    board = board_for(game.id)
    for scene in list(japanese_scenes(game))[::-7]:
        set_language("en")
        english = shown(board.draw(Scene(scene.view, game.texts(), scene.pack)))
        set_language("ja")
        picture = shown(board.draw(scene))
        assert max(map(cell_len, picture.splitlines())) <= 80
        assert picture.count("…") == shown(board.draw(scene), width=300).count("…")
        # On the map, letters such as (ce) point to the cryptids on display.
        assert not english_in(re.sub(r"\([a-f]+\)", "", picture)), picture
        if scene.you is not None:
            assert not english_in(board.hand(scene).plain)
        # Each upright stands in a column that it shares with the others, as in English.
        uprights = [
            {tuple(columns) for line in text.splitlines() if (columns := grid_lines(line))}
            for text in (picture, english)
        ]
        assert len(uprights[0]) == len(uprights[1]), picture
        assert [picture.count(mark) for mark in "●▲■◆"] == [english.count(m) for m in "●▲■◆"]
        if prompt := scene.view["prompt"]:
            assert len(list(reachable(prompt["moves"], scene.texts))) == len(prompt["moves"])
