"""Tracking, challenges, rehoming and abilities (C11-C15, C19)."""

from random import Random

import pytest

from tableside_server.games.cryptic_nature import GAME
from tableside_server.games.cryptic_nature.plans import Plans
from tests.server.games.cryptic_nature.positions import (
    DISPLAY,
    NEEDS,
    actions,
    always_roll,
    home,
    kinds,
    moves,
    offered,
    pack,
    play,
    position,
    reward,
    shown,
    terrain,
    tokens,
)

THREE_NEEDS = [*NEEDS, "bones"]


def test_c11_two_rumours_stand_in_for_any_token():
    assert not moves(position(holding=["footprint", "rumour"]), "track")
    for holding in (["footprint", "rumour", "rumour"], ["rumour"] * 4):
        state = position(holding=holding)
        play(state, "track")
        assert (state.player.cryptids, state.player.evidence) == ({"yeti": "held"}, [])


def test_c11_rumours_may_stand_in_for_a_token_that_you_hold():
    state = position(holding=[*NEEDS, "rumour", "rumour"])
    assert offered(state, "track", "pairs") == {0}
    assert offered(state, "track_keeping", "keep") == set(NEEDS)
    play(state, "track_keeping", keep="shadow")
    assert (state.player.cryptids, state.player.evidence) == ({"yeti": "held"}, ["shadow"])


def test_c11_a_needed_rumour_is_not_also_half_of_a_pair():
    assert not moves(position(holding=["rumour"] * 2, evidence=["rumour", "sky"]), "track")
    assert moves(position(holding=["rumour"] * 3, evidence=["rumour", "sky"]), "track")


def test_c12_pay_take_the_card_and_return_its_markers():
    state = position(holding=[*NEEDS, "sky"])
    state.display[0].markers = [0, 1]
    play(state, "track", using="main_action")
    assert (state.player.cryptids, state.player.evidence) == ({"yeti": "held"}, ["sky"])
    assert (kinds(state.spent), shown(state)) == (NEEDS, ["two_a", *"abcde"])
    assert [card.markers for card in state.display] == [[], [0], [], [], [], []]


@pytest.mark.parametrize("holding", [NEEDS, ["shadow"]])
@pytest.mark.parametrize(("at", "markers"), [("S2", [0]), ("S1", [1])])
def test_c12_needs_your_marker_and_the_habitat(at, markers, holding):
    state = position(at=at, holding=holding, skills=["reach"])
    state.display[0].markers = markers
    assert not actions(state) & {"track", "challenge"}


@pytest.mark.parametrize(
    ("level", "empty", "new"),
    [
        (2, [], ["three_a"]),
        (3, [], ["three_a"]),
        (1, [2], ["three_a"]),
        (2, [3], ["two_a"]),
        (3, [3], ["two_a"]),
        (1, [2, 3], ["f"]),
        (1, [1, 2, 3], []),
    ],
)
def test_c12_the_deck_that_fills_the_place(level, empty, new):
    state = position(holding=NEEDS, level=level)
    state.decks |= {each: [] for each in empty}
    play(state, "track")
    assert shown(state) == [*new, *"abcde"]


@pytest.mark.parametrize(
    ("holding", "ways"),
    [
        ([], set()),
        (["sky"], {(0, 3)}),
        (["sky", "rumour"], {(0, 3)}),
        (THREE_NEEDS, set()),
        (["shadow"], {(0, 2)}),
        (["rumour"] * 2, {(0, 3), (1, 2)}),
        (["rumour"] * 4, {(0, 3), (1, 2), (2, 1)}),
        (["shadow", "rumour", "rumour"], {(0, 2), (1, 1)}),
        ([*NEEDS, "rumour", "rumour"], {(0, 1)}),
    ],
)
def test_c13_hold_any_token_and_roll_for_what_is_missing(holding, ways):
    state = position(holding=holding, evidence=THREE_NEEDS)
    assert offered(state, "challenge", "pairs", "dice") == ways


def test_c13_all_green_spends_all_that_was_put_up():
    holding = ["shadow", "rumour", "rumour", "sky"]
    state = position(holding=holding, evidence=THREE_NEEDS, on_failure=reward("coins"))
    always_roll(state, "green")
    play(state, "challenge", pairs=1)
    assert (state.player.cryptids, state.player.evidence) == ({"yeti": "held"}, ["sky"])
    assert (state.player.xp, state.player.coins) == (0, 0)


@pytest.mark.parametrize("colour", ["red", "yellow"])
def test_c13_failure_costs_one_chosen_token_and_gives_one_xp(colour):
    holding = ["shadow", "rumour", "rumour", "sky"]
    state = position(holding=holding, evidence=THREE_NEEDS, on_discovery=reward("coins"))
    always_roll(state, colour)
    play(state, "challenge", pairs=1)
    assert actions(state) == {"fail"}
    assert offered(state, "fail", "evidence") == {"shadow", "rumour", "sky"}
    play(state, "fail", evidence="rumour")
    assert state.player.evidence == ["rumour", "shadow", "sky"]
    assert (state.player.xp, state.player.coins, state.player.cryptids) == (1, 0, {})
    assert (shown(state), state.display[0].markers) == (DISPLAY, [0])
    assert not moves(state, "challenge")


def test_c13_success_with_nothing_put_up_spends_nothing():
    state = position(holding=["sky", "rumour", "rumour"])
    always_roll(state, "green")
    events = play(state, "challenge", pairs=0)
    assert events[:2] == [
        {"event": "challenged_without_stake", "seat": 0, "cryptid": "yeti"},
        {"event": "rolled", "dice": ["green", "green"]},
    ]
    assert state.player.cryptids == {"yeti": "held"}
    assert (state.player.evidence, state.spent) == (["rumour", "rumour", "sky"], [])


@pytest.mark.parametrize("put_up", [[], ["shadow"]])
def test_c13_the_token_lost_need_not_have_been_put_up(put_up):
    state = position(holding=[*put_up, "sky"], on_failure=reward("coins", 4))
    play(state, "challenge")
    assert state.challenge.put_up == put_up
    play(state, "fail", evidence="sky")
    assert (state.player.evidence, kinds(state.spent)) == (put_up, ["sky"])
    assert (state.player.xp, state.player.coins, state.display[0].markers) == (1, 4, [0])


def test_c13_the_bot_keeps_what_it_needs_for_another_try():
    state = position(holding=["shadow", "bones"])
    play(state, "challenge")
    assert GAME.strategy(state, 0, GAME.prompt(state, 0), Random(1)).evidence == "bones"


def test_c13_the_bot_counts_on_a_challenge_with_any_token():
    plans = Plans(position())
    yeti = plans.state.display[0]
    plans.a_die = 0.5
    assert plans.hunt(yeti, ["sky"]) == plans.hunt(yeti, NEEDS) / 4
    assert plans.hunt(yeti, []) == 0


def test_c13_tracking_by_skill_may_be_a_challenge():
    state = position(holding=["shadow"], skills=["track"])
    always_roll(state, "green")
    play(state, "challenge", using="a_skill")
    assert (state.player.cryptids, state.player.spent_skills) == ({"yeti": "held"}, ["track"])
    assert not state.turn.acted


def rolled(*dice):
    state = position(holding=["sky"], skills=["reroll", "keen_eye"], evidence=[*NEEDS, "sky"])
    assert not actions(state) & {"reroll", "count_yellow"}
    play(state, "challenge")
    assert state.challenge.dice == ["red", "red"]
    state.challenge.dice = list(dice)
    return state


def test_c19_reroll_any_of_the_dice_once():
    state = rolled("green", "red")
    assert offered(state, "reroll", "green", "red") == {(0, 1), (1, 0), (1, 1)}
    always_roll(state, "yellow")
    play(state, "reroll", green=0)
    assert sorted(state.challenge.dice) == ["green", "yellow"]
    assert actions(state) == {"count_yellow", "fail"}


def test_c19_every_yellow_counts_as_green():
    state = rolled("yellow", "yellow")
    play(state, "count_yellow")
    assert (state.player.cryptids, state.player.spent_skills) == ({"yeti": "held"}, ["keen_eye"])


def test_c19_yellow_as_green_leaves_red_alone_and_covers_a_reroll():
    state = rolled("yellow", "red")
    play(state, "count_yellow")
    assert actions(state) == {"reroll", "fail"}
    always_roll(state, "yellow")
    play(state, "reroll", red=1, yellow=0)
    assert state.player.cryptids == {"yeti": "held"}


def rehoming(at="Bern", **how):
    state = position(at=at, **how)
    state.player.cryptids = {"yeti": "held"}
    terrain(state, "water", "A1 B1")
    return state


def areas(state):
    return {" ".join(sorted(cells.split())) for cells in offered(state, "settle", "cells")}


def test_c14_a_tile_goes_wholly_on_uncovered_terrain_of_its_colour():
    state = rehoming()
    terrain(state, "water", "A2 C1")
    terrain(state, "forest", "B2")
    state.reserve["C1"].covered_by = 1
    play(state, "rehome", using="main_action")
    assert areas(state) == {"A1 B1", "A1 A2"}


def test_c14_only_in_a_city_with_room_and_only_once():
    assert not moves(rehoming(at="S1"), "rehome")
    assert not moves(rehoming(home=home(shape="corner")), "rehome")
    for fate in ("rehomed", "given"):
        state = rehoming()
        state.player.cryptids["yeti"] = fate
        assert not moves(state, "rehome")


def test_c14_every_covered_bonus_is_gained():
    state = rehoming(home=home(shape="corner"))
    terrain(state, "water", "A1 B1 A2 D4", A1="coin", B1="xp", A2="step", D4="coin")
    play(state, "rehome")
    play(state, "settle")
    assert (state.player.coins, state.player.xp) == (1, 1)
    assert state.player.cryptids == {"yeti": "rehomed"}
    assert [cell.covered_by for cell in state.reserve.values()] == [0, 0, 0, None]
    assert offered(state, "shift", "row") == {1, 5}
    play(state, "decline")
    assert state.player.row == 2


def test_c28_cryptid_tiles_rotate_but_do_not_flip():
    state = rehoming(home=home(terrain="forest", shape="zigzag"))
    terrain(state, "forest", "A4 B4 B3 C3")
    assert not moves(state, "rehome")
    terrain(state, "forest", "F3 F4 E4 E5")
    play(state, "rehome")
    assert areas(state) == {"E4 E5 F3 F4"}


def test_c15_two_cryptids_fill_a_request_that_is_never_replaced():
    state = rehoming(on_rehoming=reward("coins"))
    state.player.cryptids |= {"two_a": "held", "two_b": "rehomed", "f": "given"}
    assert offered(state, "fill_request", "request") == {"zoo"}
    play(state, "fill_request")
    assert (state.player.requests, state.requests) == (["zoo"], ["farm", "opera_0", "opera_1"])
    assert [state.player.cryptids[name] for name in ("yeti", "two_a")] == ["given"] * 2
    assert (state.player.coins, state.turn.acted) == (0, True)


def test_c15_any_fitting_pair_but_only_in_a_city():
    state = rehoming()
    state.player.cryptids |= {"f": "held", "g": "held"}
    assert [move["request"] for move in moves(state, "fill_request")] == ["farm"] * 3
    state.player.space = "S1"
    assert not moves(state, "fill_request")


@pytest.mark.parametrize("action", ["rehome", "fill_request"])
def test_c19_rehome_by_skill(action):
    state = rehoming(skills=["rehome"], home=home())
    state.player.cryptids["three_a"] = "held"
    play(state, action, using="a_skill")
    assert (state.player.spent_skills, state.turn.acted) == (["rehome"], False)


@pytest.mark.parametrize("timing", ["on_discovery", "on_failure", "on_rehoming"])
def test_an_ability_fires_only_at_its_own_time(timing):
    state = position(holding=["shadow"], skills=["track", "rehome"])
    state.pack = pack({timing: reward("coins", 4)})
    terrain(state, "water", "A1 B1")
    purse = []
    play(state, "challenge", using="a_skill")
    play(state, "fail")
    purse.append(state.player.coins)
    state.player.tokens = tokens(*NEEDS)
    play(state, "track")
    purse.append(state.player.coins)
    play(state, "travel", to="Aachen")
    play(state, "rehome")
    play(state, "settle")
    purse.append(state.player.coins)
    expected = {"on_failure": [4, 4, 4], "on_discovery": [0, 4, 4], "on_rehoming": [0, 0, 4]}
    assert purse == expected[timing]


def rewarded(gives, amount):
    state = position(holding=NEEDS, skills=["collect"], on_discovery=reward(gives, amount))
    state.player.spent_skills, state.spent = ["fly", "collect"], tokens("rumour", "rumour")
    play(state, "track")
    return state


def test_rewards_of_xp_rumours_and_evidence():
    assert rewarded("xp", 3).player.xp == 3
    assert rewarded("rumour", 2).player.evidence == ["rumour"] * 2
    assert rewarded("evidence", 2).player.evidence == ["victim"] * 2
    assert rewarded("evidence", 5).player.evidence == ["victim"] * 4


def test_rewards_of_steps_and_restored_skills():
    assert offered(rewarded("steps", 3), "shift", "row") == {0, 1, 5, 6, 7}
    state = rewarded("restore", 1)
    play(state, "restore", skill="collect")
    assert (state.player.spent_skills, state.tasks) == (["fly"], [])
