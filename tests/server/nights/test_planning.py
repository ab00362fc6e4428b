"""The split that the server proposes."""

from itertools import combinations
from random import Random

import pytest

from tableside_protocol.night_view import NightSeat, NightTable
from tableside_server.kit.registry import installed_games
from tableside_server.nights.planning import plan_tables
from tableside_server.nights.record import Guest, Night

GAMES = installed_games()


def night_of(count):
    return Night("", "", b"", {str(number): Guest("", [number]) for number in range(count)})


def planned(night, played=(), seed=0, games=GAMES):
    tables = {
        str(number): NightTable(
            *(1, "", 1, plan.game, "finished", [NightSeat("", it, False) for it in plan.guests]),
            *([], False, None, None, None, [], None, None),
        )
        for number, plan in enumerate(played)
    }
    return plan_tables(night, tables, [GAMES[game] for game in games], Random(seed))


def pairs(plans):
    return {pair for plan in plans for pair in combinations(sorted(plan.guests), 2)}


@pytest.mark.parametrize("count", [0, 1, 2, 5, 6, 9, 14, 31])
def test_everyone_gets_one_seat_at_a_table_that_its_game_takes(count):
    night, rng = night_of(count), Random(count)
    for guest in night.guests.values():
        guest.wishes = rng.sample(sorted(GAMES), rng.randrange(3))
    plans = planned(night)
    assert sorted(key for plan in plans for key in plan.guests) == sorted(night.guests)
    for plan in plans:
        GAMES[plan.game].check_seats(len(plan.guests) + plan.bots)
        assert len(plan.guests) > 1 or count == 1


def test_a_gap_is_filled_by_a_bot():
    (plan,) = planned(night_of(1), games=["petrichor"])
    assert plan.bots == 1


@pytest.mark.parametrize("seed", range(3))
def test_wishes_that_can_all_be_met_are_met(seed):
    night = night_of(14)
    wishes = ["petrichor"] * 5 + ["hiizuru"] * 3 + ["cryptic-nature"] * 2 + ["story-of-stories"] * 4
    for guest, wish in zip(night.guests.values(), wishes, strict=True):
        guest.wishes = [wish]
    plans = planned(night, seed=seed)
    assert all(wishes[int(key)] == plan.game for plan in plans for key in plan.guests)


@pytest.mark.parametrize("seed", range(3))
def test_fourteen_play_all_four_games_and_then_meet_new_people(seed):
    night = night_of(14)
    first = planned(night, seed=seed)
    assert sorted(len(plan.guests) for plan in first) == [3, 3, 4, 4]
    assert {plan.game for plan in first} == GAMES.keys()
    assert not pairs(first) & pairs(planned(night, first, seed))


@pytest.mark.parametrize("seed", range(3))
def test_two_who_share_a_phone_sit_together_again_and_those_who_rest_sit_nowhere(seed):
    night = night_of(14)
    night.guests["0"].shares, night.guests["2"].status = "1", "resting"
    first = planned(night, seed=seed)
    assert ("0", "1") in pairs(first) & pairs(planned(night, first, seed))
    assert all("2" not in plan.guests for plan in first)
