"""The `easy` bot's strength, and the `hard` one's honesty.

Each test of strength has a control: `normal` in its place, which must fail the same test.
"""

import pytest

from tableside_server.kit.registry import installed_games
from tests.support.simulated import decisions_blind_to_secrets, duel


@pytest.mark.parametrize("game", ["story-of-stories", "petrichor", "cryptic-nature"])
def test_easy_loses_to_normal_but_not_always_and_beats_random(game):
    rules = installed_games()[game]

    def passes(level):
        return 0.12 <= duel(rules, level, "normal", deals=30).wins / 60 <= 0.4

    assert passes("easy")
    assert not passes("normal")
    assert duel(rules, "easy", "random", deals=8).wins >= 12


@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
def test_hard_decides_the_same_whatever_its_seat_cannot_see(game):
    assert decisions_blind_to_secrets(game, "hard", up_to=12) == 12
