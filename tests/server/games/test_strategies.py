"""Each test of strength has a control: the rival itself, which must fail the same test."""

import pytest

from tableside_server.kit.registry import installed_games
from tests.support.showdown import SHOWDOWN
from tests.support.simulated import decisions_blind_to_secrets, duel


@pytest.mark.parametrize("game", ["story-of-stories", "petrichor", "cryptic-nature"])
def test_normal_beats_random(game):
    def passes(level):
        played = duel(installed_games()[game], level, "random", deals=10)
        return played.is_stronger and played.wins >= 17

    assert passes("normal")
    assert not passes("random")


@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
def test_normal_decides_the_same_whatever_its_seat_cannot_see(game):
    assert decisions_blind_to_secrets(game, "normal", up_to=1000) >= 21


@pytest.mark.parametrize("strong", ["easy", "hard"])
def test_a_bot_needs_nothing_from_a_game_but_its_rules(strong):
    def passes(level):
        return duel(SHOWDOWN, level, "random", deals=200, playouts=20).is_stronger

    assert passes(strong)
    assert not passes("random")
