"""The tuning targets, and the figures on the game's page."""

import pytest

from tableside_server.bots.simulation import play_games
from tableside_server.games.petrichor import GAME
from tableside_server.kit import clockwise
from tableside_server.kit.contract import every_table
from tests.support.playing import named
from tests.support.simulated import duel, shares_by_place


def test_normal_beats_random():
    wins = duel(GAME, "normal", "random", deals=200).wins
    print(f"normal wins {wins} of 400")
    assert wins >= 0.85 * 400


def test_2000_games_finish_at_every_table():
    finished = 0
    for seats, options in every_table(GAME):
        finished += len(list(play_games(GAME, seats, ["random", "normal"], 63, 1, options)))
    assert finished >= 2000


@pytest.mark.parametrize("length", ["short", "long"])
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_every_crop_is_harvested_and_no_place_wins_too_often(seats, length):
    played = list(play_games(GAME, seats, ["normal"], 800, 1, {"length": length}))
    shares = shares_by_place(
        played, lambda each: clockwise(named(each.events, "round")[0]["seat"], seats)
    )
    reaped = [{event["crop"] for event in named(each.events, "reaped")} for each in played]
    harvested = {crop: sum(crop in crops for crops in reaped) for crop in GAME.pack.crops}
    print(f"{seats}, {length}: shares {shares}, games with a harvest of each crop {harvested}")
    assert max(shares) <= 1.3
    left_out = GAME.pack.left_out_with_two if seats == 2 else []
    assert [crop for crop, games in harvested.items() if not games] == left_out
