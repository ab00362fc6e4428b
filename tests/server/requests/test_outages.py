"""Time in which nobody could move is given back to the clocks, once."""

import pytest

from tableside_server.settings import HEARTBEAT_SECONDS
from tableside_server.storage import sqlite
from tests.server.requests.test_clocks import seconds_left
from tests.server.requests.test_faults import own_connection


@pytest.mark.parametrize("tries_to_move", [False, True])
async def test_a_store_that_is_locked_for_longer_than_the_clock(served, monkeypatch, tries_to_move):
    monkeypatch.setattr(sqlite, "LOCKED_SECONDS", 0)
    await served.restart()
    ann, _ = await served.started_table(clock=30)
    for _ in range(12):
        await served.wait(1)
    with own_connection(served.folder) as other:
        other.execute("BEGIN IMMEDIATE")
        if tries_to_move:
            assert await ann.refused("move", **ann.answer()) == "unavailable"
        for _ in range(40):
            await served.wait(1)
    await served.wait(1)
    await ann.ok("sync")
    assert ann.events("timed_out") == []
    assert 18 - 1 <= seconds_left(served, ann)[0] <= 18 + HEARTBEAT_SECONDS


@pytest.mark.parametrize("timers_slept_too", [False, True])
async def test_a_host_that_sleeps_for_longer_than_the_clock(served, monkeypatch, timers_slept_too):
    ann, _ = await served.started_table(clock=30)
    await served.wait(10)
    clock, real = served.clock, served.clock.unix_ms
    if timers_slept_too:
        monkeypatch.setattr(clock, "unix_ms", lambda: real() + 3_600_000)
    else:
        clock.now += 3600
        for timer in sorted(clock.timers, key=lambda timer: -timer.due):
            if timer.due < clock.now and timer in clock.timers and "WebSocket" not in repr(timer):
                timer.cancel()
                timer.callback()
    await served.settle()
    await ann.ok("sync")
    assert (ann.events("timed_out"), seconds_left(served, ann)) == ([], [20, 20])
    await served.restart()
    assert seconds_left(served, await served.resume(ann)) == [20, 20]


async def test_a_slow_table_that_is_awake_at_the_start_does_not_hold_the_heartbeat_back(served):
    await served.restart(bot_delay_ms=600_000)
    await served.started_table(people=1, slow=True)
    await served.stop()
    served.clock.advance(20)
    await served.start()
    ann, _ = await served.started_table(clock=60)
    for _ in range(30):
        await served.wait(1)
    await served.restart()
    assert seconds_left(served, await served.resume(ann))[0] <= 30 + HEARTBEAT_SECONDS + 1
