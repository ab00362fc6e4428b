"""`hard` on a small, counted budget, so that the games are the same each time.

Each test of strength has a control: `normal` in its place, which must fail the same test.
"""

import pytest

from tableside_server.kit.registry import installed_games
from tests.support.simulated import compare_teams, duel, team_wins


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


def test_hard_wins_hiizuru_more_often_than_normal():
    game = installed_games()["hiizuru"]
    rival = team_wins(game, "normal", deals=40)

    def passes(level):
        compared = compare_teams(team_wins(game, level, deals=40, playouts=50, luck=1), rival)
        # The game is tuned for its best bot to win at least 45%.
        return compared.is_stronger and compared.wins >= 18

    assert passes("hard")
    assert not passes("normal")
