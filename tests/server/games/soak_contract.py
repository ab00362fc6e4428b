"""`make test` tries each pair of settings. This tries every combination."""

import pytest

from tableside_server.kit.contract import check_game
from tableside_server.kit.registry import installed_games


@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
def test_every_game_keeps_the_contract_at_every_table(game):
    check_game(game, games=1, every_combination=True)
