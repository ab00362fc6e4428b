"""P22: the long game's own voting track."""

import pytest
from msgspec.structs import replace

from tableside_server.games.petrichor import GAME
from tableside_server.games.petrichor.strategy import lead
from tests.server.games.petrichor.positions import (
    FROST,
    PACK,
    RAIN,
    all_pass,
    bring,
    bring_alone,
    each,
    position,
    start,
    votes,
)
from tests.support.playing import named

# The short track of these tests is 0, 2, 5, 9.
TWO_TRACKS = replace(PACK, long_voting_track=[0, 1, 3, 6, 10, 15, 21])


def on_spaces(*spaces, length="long", pack=TWO_TRACKS):
    state = position(options={"length": length, "pack": pack})
    for player, space in zip(state.players, spaces, strict=False):
        player.track = space
    return state


@pytest.mark.parametrize(
    ("length", "pack", "space", "paid"),
    [("long", TWO_TRACKS, 4, [6, 10]), ("short", TWO_TRACKS, 3, [9, 9]), ("long", PACK, 3, [9, 9])],
)
def test_p22_only_a_long_game_whose_pack_has_a_long_track_uses_it(length, pack, space, paid):
    state = on_spaces(2, length=length, pack=pack)
    events = bring(state, RAIN)
    assert [event["points"] for event in named(events, "advanced")] == paid
    assert each(state, "track_space") == [space, 0, 0]
    assert each(state, "track_points") == [paid[-1], 0, 0]


def test_p22_the_long_track_ends():
    state = on_spaces(5)
    bring(state, RAIN)
    assert each(state, "track_space") == [6, 0, 0]


def test_p28_the_long_track_scores_and_breaks_ties():
    state = on_spaces(3, 5, 1)
    state.players[0].points = {"dice": 5}
    bring_alone(state, FROST)
    result = GAME.result(state)
    assert (list(result.scores), list(result.winners)) == ([15, 15, 1], [1])


def test_track_in_the_view_is_always_an_index_into_the_short_track():
    assert each(on_spaces(6, 3, 1), "track") == [3, 3, 1]


def test_the_bot_values_a_space_by_the_long_track():
    assert lead(on_spaces(6), 0) > lead(on_spaces(5), 0) > lead(on_spaces(4), 0)


def test_p22_every_win_pays_in_our_long_game_even_if_one_of_five_players_wins_them_all():
    state = position(seats=5, options={"length": "long", "pack": GAME.pack})
    paid = [0]
    for _ in range(start(5, length="long").rounds):
        state.step, state.round, state.passed = "turn", 2, None
        for player in state.players:
            player.hand = []
        votes(state, frost=[1], rain=[1])
        paid += [event["points"] for event in named(all_pass(state), "advanced")]
    assert each(state, "track_space")[0] == 24
    assert len(paid) == len(set(paid)) == 13
