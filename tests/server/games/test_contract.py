from itertools import combinations

import pytest

from tableside_server.kit.contract import check_table, every_table, pairwise_tables
from tableside_server.kit.registry import installed_games

TABLES = [
    pytest.param(game, seats, options, id="-".join(map(str, [game.id, seats, *options.values()])))
    for game in installed_games().values()
    for seats, options in pairwise_tables(game)
]


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_every_game_keeps_the_contract(game, seats, options):
    check_table(game, seats, options, games=1)


@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
def test_any_two_settings_meet_at_one_of_those_tables(game):
    def pairs(tables):
        settings = ([("seats", seats), *options.items()] for seats, options in tables)
        return {pair for each in settings for size in (1, 2) for pair in combinations(each, size)}

    assert pairs(pairwise_tables(game)) == pairs(every_table(game))


def test_pairs_take_fewer_tables_than_every_combination():
    game = installed_games()["petrichor"]
    assert len(list(pairwise_tables(game))) <= len(list(every_table(game))) / 3
