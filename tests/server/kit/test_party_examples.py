"""The games that people bring to a party fit the kit, and each fits on a page or two."""

from pathlib import Path

import pytest

from tableside_server.kit.contract import check_table
from tests.support.party import forgers, kites, pearls, tic_tac_toe


@pytest.mark.parametrize(
    ("module", "most"), [(tic_tac_toe, 30), (kites, 80), (pearls, 80), (forgers, 80)]
)
def test_a_game_is_short(module, most):
    assert len(Path(module.__file__).read_text("utf-8").splitlines()) <= most


@pytest.mark.parametrize(
    ("module", "tables"),
    [(tic_tac_toe, [2]), (kites, [2, 3, 5]), (pearls, [4, 5, 16]), (forgers, [4, 8])],
)
def test_a_game_keeps_the_contract(module, tables):
    for seats in tables:
        check_table(module.GAME, seats, {}, games=1)


@pytest.mark.parametrize("module", [kites, pearls, forgers])
def test_a_game_has_every_text_in_japanese(module):
    english, japanese = module.GAME.texts("en"), module.GAME.texts("ja")
    assert {key for key in english if english[key] == japanese[key]} <= {"move.dive"}
