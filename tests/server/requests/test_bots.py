"""Bots out of turn, and hints."""

import pytest

from tests.support.playing import start


async def summer_table(served, people, active, storm_holder):
    """The active player matches spring, and holds what summer needs."""
    await served.restart(bot_delay_ms=1000)
    game = served.games["story-of-stories"]
    state = start(game, 3)
    state.space, state.leader, state.active = 4, active, active
    state.lands.update(spring=["wolf", "witch"], summer=["knight", "jester"])
    for seat, player in enumerate(state.players):
        player.hand = ["storm" if seat == storm_holder else "royals"]
    state.players[active].hand = ["knight"]
    state.players[active].notebooks["spring"] = ["wolf"]
    served.start_from(game, state)
    return await served.started_table(game.id, 3, people)


async def test_a_bot_keeps_the_storm_until_it_would_spoil_a_collection(served):
    (ann,) = await summer_table(served, people=1, active=0, storm_holder=2)
    await served.wait(5)
    move = {"action": "place", "card": "knight", "notebook": "summer"}
    await ann.ok("move", prompt=ann.prompt["id"], move=move)
    assert ann.events("storm") == []
    await served.wait(0.5)
    await ann.catch_up()
    assert ann.events("storm") == [{"event": "storm", "seat": 2}]


@pytest.mark.parametrize("storm_holder", [2, None])
async def test_a_storm_that_is_held_changes_no_pause_and_causes_no_patch(served, storm_holder):
    (ann,) = await summer_table(served, people=1, active=1, storm_holder=storm_holder)
    seq = ann.seq
    for seconds, moves in [(0.5, 0), (0.25, 0), (0.25, 1)]:
        await served.wait(seconds)
        await ann.catch_up()
        assert ann.seq == seq + moves


async def test_a_hint_is_a_legal_move_for_the_asker_alone_where_the_table_allows_it(served):
    plain, _ = await served.started_table()
    assert await plain.refused("hint") == "not_allowed"

    players = await served.started_table("story-of-stories", hints=True)
    (active,) = players[0].table["waiting"]
    asker, other = players[active], players[1 - active]
    hint, seq = await asker.ok("hint"), other.seq
    assert (await other.refused("hint"), other.seq) == ("not_allowed", seq)
    await asker.ok("move", prompt=hint["prompt"], move=hint["move"])
