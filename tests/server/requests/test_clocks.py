"""Turn clocks, on the fake clock."""

import asyncio

import pytest

from tableside_server.settings import HEARTBEAT_SECONDS, HOST_GRACE_SECONDS
from tests.support.peer import catch_up


def seconds_left(served, peer):
    deadlines = peer.table["clock"]["deadlines"]
    return [due and (due - served.clock.unix_ms()) / 1000 for due in deadlines]


async def test_on_expiry_a_bot_makes_that_one_move(served):
    ann, bo = players = await served.started_table(clock=30)
    await served.wait(10)
    await ann.ok("move", **ann.answer())
    assert seconds_left(served, ann) == [None, 20]
    await served.wait(19.999)
    await catch_up(players)
    assert ann.table["waiting"] == [1]

    await served.wait(0.001)
    await catch_up(players)
    assert ann.events("timed_out") == [{"event": "timed_out", "seat": 1}]
    assert (len(ann.view["public"]["spent"]), seconds_left(served, ann)) == (2, [30, 30])
    assert ann.table["seats"][1]["bot"] is False
    await bo.ok("move", **bo.answer())


@pytest.mark.parametrize("first", ["the move", "the clock"])
async def test_a_move_that_races_its_time_out_has_one_result(served, first):
    ann, bo = await served.started_table(clock=10)
    await ann.ok("move", **ann.answer())
    await bo.catch_up()
    seq, hold = bo.seq, served.hold_next_save(after_writing=False)
    if first == "the clock":
        served.clock.advance(10)
        await hold.reached.wait()
        await bo.post("move", **bo.answer())
        await (await bo.socket.ping())
    else:
        served.clock.advance(9)
        await bo.post("move", **bo.answer())
        await hold.reached.wait()
        served.clock.advance(1)
        await asyncio.sleep(0)
    hold.release()
    assert (await bo.reply()).get("code") == {"the clock": "stale_prompt", "the move": None}[first]
    await bo.ok("sync")
    assert (bo.seq, len(bo.events("timed_out"))) == (seq + 1, first == "the clock")


async def test_the_host_can_pause_change_and_remove_the_clock(served):
    ann, bo = await served.started_table()
    assert await ann.refused("pause", paused=True) == "not_allowed"
    assert await bo.refused("set_clock", seconds=30) == "not_allowed"
    assert await ann.refused("set_clock", seconds=0) == "bad_request"
    await ann.ok("set_clock", seconds=30)
    await served.wait(10)
    assert await bo.refused("pause", paused=True) == "not_allowed"
    await ann.ok("pause", paused=True)
    assert ann.table["clock"] == {"seconds": 30, "paused": True, "deadlines": [None, None]}
    await served.wait(100)
    await ann.ok("pause", paused=False)
    assert seconds_left(served, ann) == [20, 20]
    await ann.ok("set_clock")
    await served.wait(100)
    await ann.catch_up()
    assert (ann.table["clock"], ann.events("timed_out")) == (None, [])


async def test_an_outage_costs_nobody_time_and_the_clock_runs_on_after_it(served):
    ann, _ = await served.started_table(clock=60)
    for _ in range(4):
        await served.wait(HEARTBEAT_SECONDS)
    await served.stop()
    served.clock.advance(3600)
    await served.start()
    back = await served.resume(ann)
    assert seconds_left(served, back) == [40, 40]
    await served.wait(40)
    await back.catch_up()
    assert len(back.events("timed_out")) == 2


async def test_with_nobody_connected_the_clock_pauses_instead_of_playing_the_game(served):
    players = await served.started_table(clock=30)
    await served.hang_up(*players)
    await served.wait(300)
    assert served.rooms == {}
    back = await served.resume(players[0])
    assert (back.table["clock"]["paused"], back.view["public"]["laid"]) == (True, [False, False])
    await back.ok("pause", paused=False)
    assert seconds_left(served, back) == [30, 30]


async def test_hosting_passes_on_from_a_host_who_stays_away(served):
    ann, bo, cy = await served.started_table(seats=3)
    await served.hang_up(ann)
    await served.wait(HOST_GRACE_SECONDS - 1)
    await served.hang_up(await served.resume(ann), bo)
    await served.wait(HOST_GRACE_SECONDS - 1)
    await cy.catch_up()
    assert cy.table["host"] == 0
    await served.wait(1)
    await cy.catch_up()
    assert cy.table["host"] == 2


async def test_taking_a_move_back_buys_no_time(served):
    ann, _ = await served.started_table(clock=30)
    for waited, left in [(10, 20), (18, 2), (1, 1)]:
        await ann.ok("move", **ann.answer())
        await served.wait(waited)
        await ann.ok("undo")
        assert seconds_left(served, ann)[0] == left
    await served.wait(1)
    await ann.catch_up()
    assert {"event": "timed_out", "seat": 0} in ann.events("timed_out")


async def test_a_move_stands_once_the_time_for_it_has_run_out(served):
    ann, _ = await served.started_table(clock=30)
    await ann.ok("move", **ann.answer())
    await ann.ok("pause", paused=True)
    await served.wait(100)
    await ann.ok("undo")
    await ann.ok("move", **ann.answer())
    await ann.ok("pause", paused=False)
    # Without the alarm, which would make the other player's move and so end the undo.
    served.rooms[ann.table["code"]].timers.cancel()
    await served.wait(30)
    assert await ann.refused("undo") == "not_allowed"


async def test_an_undo_after_the_clock_was_changed_gets_the_new_clock(served):
    ann, _ = await served.started_table(clock=30)
    await ann.ok("move", **ann.answer())
    await served.wait(28)
    await ann.ok("set_clock", seconds=180)
    await served.wait(10)
    await ann.ok("undo")
    assert seconds_left(served, ann) == [170, 170]
