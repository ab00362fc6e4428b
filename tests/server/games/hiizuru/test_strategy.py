"""Both teams play the same deals, and each test has a weaker control that must fail it."""

from functools import cache

from tableside_server.games.hiizuru import GAME
from tests.support.simulated import compare_teams, team_wins


@cache
def wins(level, **options):
    return team_wins(GAME, level, deals=40, **options)


def test_normal_wins_a_game_that_random_loses():
    # The game is tuned for `hard` to win 45%, which slow_strength.py holds it to.
    def passes(level):
        compared = compare_teams(wins(level), wins("random"))
        return compared.is_stronger and compared.wins >= 10 and compared.rival_wins < 4

    assert passes("normal")
    assert not passes("random")


def test_the_bot_wins_by_what_the_table_remembers():
    # The effect of notes shows best below the difficulty that is tuned for `hard`.
    def passes(notes):
        forgetful = wins("normal", difficulty="easy", notes=False)
        compared = compare_teams(wins("normal", difficulty="easy", notes=notes), forgetful)
        return compared.is_stronger and compared.wins >= max(26, compared.rival_wins + 8)

    assert passes(notes=True)
    assert not passes(notes=False)
