"""The `easy` bot's targets, on deals that are played from both seats."""

import pytest

from tableside_server.kit.registry import installed_games
from tests.support.simulated import duel


@pytest.mark.parametrize("game", ["story-of-stories", "petrichor", "cryptic-nature"])
@pytest.mark.parametrize(("rival", "least", "most"), [("normal", 0.2, 0.35), ("random", 0.75, 1)])
def test_easy_wins_its_share(game, rival, least, most):
    played = duel(installed_games()[game], "easy", rival, deals=200)
    ties = played.games - played.wins - played.rival_wins
    print(f"{game}: easy won {played.wins} of {played.games} against {rival}, and tied {ties}")
    assert least <= played.wins / played.games <= most
