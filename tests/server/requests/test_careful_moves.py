"""What guards a person against a slip of the finger."""

import pytest

from tests.support.playing import start

PLACE = {"action": "place", "card": "wolf", "notebook": "winter"}


async def ann_to_make_her_last_action(served, bot_delay_ms, bots_card="wolf"):
    await served.restart(bot_delay_ms=bot_delay_ms)
    game = served.games["story-of-stories"]
    state = start(game, 2)
    state.leader, state.active, state.actions_left = 0, 0, 1
    state.players[0].hand, state.players[1].hand = ["wolf"], [bots_card]
    served.start_from(game, state)
    (ann,) = await served.started_table(game.id, 2, people=1)
    return ann


async def patches_in(served, peer, seconds):
    seq = peer.seq
    await served.wait(seconds)
    await peer.catch_up()
    return peer.seq - seq


@pytest.mark.parametrize("bots_card", ["wolf", "storm"])
async def test_a_bot_waits_three_seconds_while_a_person_could_undo(served, bots_card):
    ann = await ann_to_make_her_last_action(served, 700, bots_card)
    for _ in range(2):
        await ann.ok("move", prompt=ann.prompt["id"], move=PLACE)
        assert await patches_in(served, ann, 2.5) == 0
        await ann.ok("undo")
    await ann.ok("move", prompt=ann.prompt["id"], move=PLACE)
    assert await patches_in(served, ann, 3.01) > 0


async def test_only_that_person_can_wave_the_bot_on(served):
    ann = await ann_to_make_her_last_action(served, 700)
    await ann.ok("move", prompt=ann.prompt["id"], move=PLACE)
    assert await (await served.spectator(ann.table["code"])).refused("wave_on") == "not_allowed"
    assert await patches_in(served, ann, 0.1) == 0
    await ann.ok("wave_on")
    assert await patches_in(served, ann, 0.01) == 1
    # The bot's own pause, before its second action, is not cut short.
    await ann.ok("wave_on")
    assert await patches_in(served, ann, 0.1) == 0


@pytest.mark.parametrize(("delay", "move"), [(0, PLACE), (700, {"action": "draw"})])
async def test_no_bot_waits_without_a_delay_or_after_a_final_move(served, delay, move):
    ann = await ann_to_make_her_last_action(served, delay)
    seq = (await ann.ok("move", prompt=ann.prompt["id"], move=move))["seq"]
    await patches_in(served, ann, delay / 1000 + 0.01)
    assert ann.seq > seq


async def test_a_careful_move_is_made_only_if_it_could_be_undone(served):
    ann = await ann_to_make_her_last_action(served, 700)
    asked, seq = {"prompt": ann.prompt["id"], "if_undoable": True}, ann.seq
    assert await ann.refused("move", move={"action": "draw"}, **asked) == "final_move"
    assert ann.seq == seq
    await ann.ok("move", move=PLACE, **asked)
    assert (ann.seq, ann.table["undo"]) == (seq + 1, 0)


async def test_chat_says_which_patch_it_follows(served):
    ann, _ = await served.started_table()
    await ann.ok("chat", text="Bye")
    assert ann.pushes("chat")[0]["lines"][0]["after_seq"] == ann.seq > 0
