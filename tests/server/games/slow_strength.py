"""The `easy` bot, and `hard` on a small, counted budget, so that the games are the same each time.

Each test of strength has a control: `normal` in its place, which must fail the same test.
"""

import pytest

from tableside_server.kit.registry import installed_games
from tests.support.simulated import compare_teams, decisions_blind_to_secrets, duel, team_wins


@pytest.mark.parametrize(
    ("game", "playouts", "deals", "last_moves"),
    [("story-of-stories", 60, 20, 12), ("petrichor", 24, 10, 30), ("cryptic-nature", 60, 14, 40)],
)
def test_hard_beats_normal(game, playouts, deals, last_moves):
    def passes(level):
        rules = installed_games()[game]
        return duel(rules, level, "normal", deals, playouts, last_moves).is_stronger

    assert passes("hard")
    assert not passes("normal")


@pytest.mark.parametrize("game", ["story-of-stories", "petrichor", "cryptic-nature"])
def test_easy_loses_to_normal_but_not_always_and_beats_random(game):
    rules = installed_games()[game]

    def passes(level):
        return 0.12 <= duel(rules, level, "normal", deals=30).wins / 60 <= 0.4

    assert passes("easy")
    assert not passes("normal")
    assert duel(rules, "easy", "random", deals=8).wins >= 12


def test_hard_wins_hiizuru_more_often_than_normal():
    game = installed_games()["hiizuru"]
    rival = team_wins(game, "normal", deals=40)

    def passes(level):
        compared = compare_teams(team_wins(game, level, deals=40, playouts=50, luck=1), rival)
        # The game is tuned for its best bot to win at least 45%.
        return compared.is_stronger and compared.wins >= 18

    assert passes("hard")
    assert not passes("normal")


@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
def test_hard_decides_the_same_whatever_its_seat_cannot_see(game):
    assert decisions_blind_to_secrets(game, "hard", up_to=12) == 12
