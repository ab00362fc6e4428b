"""The tuning targets, and the figures on the game's page."""

from statistics import mean

import pytest

from tableside_server.bots.simulation import play_games
from tableside_server.games.cryptic_nature import GAME, scoring
from tableside_server.games.cryptic_nature.pack import ACTIVE_SKILLS
from tests.support.playing import named
from tests.support.simulated import duel, shares_by_place


def test_normal_beats_random():
    wins = duel(GAME, "normal", "random", deals=200).wins
    print(f"normal wins {wins} of 400")
    assert wins >= 0.85 * 400


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_length_discoveries_and_starting_places(seats):
    played = list(play_games(GAME, seats, ["normal"], games=300, seed=1))
    rounds = [each.match.state.round for each in played]
    found, rehomed = (
        mean(len(named(each.events, event)) / seats for each in played)
        for event in ("discovered", "rehomed")
    )
    shares = shares_by_place(played, lambda each: named(each.events, "order")[0]["order_seat"])
    print(f"| {seats} | {min(rounds)}-{max(rounds)} | {found:.1f} | {rehomed:.1f} | {shares} |")
    assert 8 <= min(rounds) <= max(rounds) <= 13
    assert found >= 4
    assert rehomed >= 2
    assert max(shares) <= 1.4
    scored = {line.source for each in played for line in each.result.breakdown if any(line.points)}
    assert len(scored) == 9


def passive_skills_used(event):
    if event["event"] == "collected_nearby":
        yield "reach"
    if event["event"] == "travelled":
        yield from ["pause"] * (event["using"] == "paused_move")
        # Only both together make a move of four steps.
        yield from ["stride", "long_stride"] * (event["steps"] == 4)


def test_1000_games_finish_and_use_every_skill_and_ability():
    skills, abilities = set(), set()
    for seats in (2, 3, 4):
        for each in play_games(GAME, seats, ["normal", "normal", "random"], games=334, seed=2):
            skills |= {event["skill"] for event in named(each.events, "used_skill")}
            skills |= {skill for event in each.events for skill in passive_skills_used(event)}
            abilities |= {event["cryptid"] for event in named(each.events, "ability")}
            for player in each.match.state.players:
                tallies = {name: GAME.pack.cryptids[name].at_end for name in player.cryptids}
                abilities |= {
                    n for n, t in tallies.items() if t and scoring.tally(GAME.pack, player, t)
                }
    assert skills == {*ACTIVE_SKILLS, "stride", "long_stride", "pause", "reach"}
    assert abilities == set(GAME.pack.cryptids)
