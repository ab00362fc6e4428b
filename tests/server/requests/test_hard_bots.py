"""Searching happens in other processes, and a table plays on whatever becomes of them."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

import pytest

from tableside_server.bots import pool
from tableside_server.bots.thinker import Job
from tableside_server.kit.match import Match
from tests.support.peer import Peer
from tests.support.playing import start
from tests.support.served import eventually

on_linux = pytest.mark.skipif(not Path("/proc/self").exists(), reason="It looks in /proc.")


@pytest.fixture(autouse=True)
def at_full_speed(monkeypatch):
    """Beside other tests, a process of the lowest priority would hardly run."""
    monkeypatch.setattr(pool, "lower_priority", lambda process: None)


async def against_hard(ann, game="story-of-stories"):
    await ann.ok("create", game=game, seats=2)
    await ann.ok("add_bot", level="hard")
    await ann.ok("start")
    return ann


async def bot_is_to_move(served, **settings):
    await served.restart(**settings)
    game = served.games["story-of-stories"]
    state = start(game, 2)
    state.leader = state.active = 1
    served.start_from(game, state)
    return await against_hard(await served.player())


async def patches_after(served, ann, seconds):
    seq = ann.seq
    await served.wait(seconds)
    await ann.catch_up()
    return ann.seq - seq


async def test_it_plays_what_the_search_found_after_the_same_pause_however_early_that_was(
    served, monkeypatch
):
    jobs, think = [], pool.Pool.think

    async def recording(self, job):
        jobs.append((job, await think(self, job)))
        return jobs[-1][1]

    monkeypatch.setattr(pool.Pool, "think", recording)
    ann = await bot_is_to_move(served, bot_delay_ms=1000, bot_think_ms=125)
    assert [await patches_after(served, ann, s) for s in (0.875, 0.0625, 0.0625)] == [0, 0, 1]

    ((job, index),) = jobs
    game = served.games[job.game]
    given, real = Match.load(game, game.pack, 2, job.state), start(game, 2)
    assert given.state.deck != real.deck
    assert given.state.chance.seed != real.chance.seed
    await ann.ok("end")
    steps = (await ann.ok("history", everything=True))["steps"]
    (played,) = [step["move"] for step in steps if step.get("move")]
    assert played["action"] == given.prompts[1].moves[index].__struct_config__.tag


async def test_with_no_worker_free_it_plays_as_normal(served):
    ann = await bot_is_to_move(served, bot_think_ms=1000, bot_workers=0)
    await served.wait(0.001)
    assert await patches_after(served, ann, 1) == 1
    assert not served.app.parts.bot_workers.workers


async def test_when_its_worker_dies_it_plays_as_normal_and_the_table_answered_meanwhile(
    served, logs
):
    ann = await bot_is_to_move(served, bot_think_ms=60_000)
    served.clock.advance(0.001)
    await eventually(lambda: served.app.parts.bot_workers.workers)
    await ann.ok("chat", text="Take your time.")
    (worker,) = served.app.parts.bot_workers.workers
    worker.kill()
    assert await patches_after(served, ann, 60) == 1
    assert "a search failed" in [line["event"] for line in logs]


async def test_a_search_that_is_late_is_not_waited_for(served):
    ann = await bot_is_to_move(served, bot_think_ms=60_000)
    served.clock.advance(0.001)
    await eventually(lambda: served.app.parts.bot_workers.workers)
    seq = ann.seq
    for seconds in (15, 15, 15, 15, 2):
        served.clock.advance(seconds)
        await ann.catch_up()
        await ann.ok("sync")
    assert (ann.seq, len(served.app.parts.bot_workers.workers)) == (seq + 1, 1)


async def test_the_pool_is_bounded_and_outlives_a_job_that_fails(served):
    game, thinkers = served.games["petrichor"], pool.Pool(1)
    match = Match.start(game, game.pack, 2, {}, bytes(32))
    job = pool.job_for(match, match.waiting[0], 0.01)
    assert await thinkers.think(Job("no-such-game", b"", 2, b"", 0, 0.01, "hard")) is None
    first, second = await asyncio.gather(thinkers.think(job), thinkers.think(job))
    assert (type(first), second, len(thinkers.workers)) == (int, None, 1)
    await thinkers.close()


@on_linux
async def test_workers_have_the_lowest_priority_and_end_when_the_server_is_killed(processes):
    server, port = await processes.serve("--bot-think", 20)
    ann = await Peer.open(port)
    await ann.hello()
    await against_hard(ann)
    while 0 in ann.table["waiting"]:
        await ann.ok("move", **ann.answer())
    await ann.until(lambda: 0 in ann.table["waiting"])
    workers = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()
    assert {os.getpriority(os.PRIO_PROCESS, int(worker)) for worker in workers} == {19}
    for worker in workers:
        with suppress(PermissionError):  # Beside busy tests, it would hardly run at all.
            os.setpriority(os.PRIO_PROCESS, int(worker), 0)
            os.sched_setscheduler(int(worker), os.SCHED_OTHER, os.sched_param(0))
    server.kill()
    await ann.socket.wait_closed()

    def is_running(worker):
        # An orphan may be left a zombie. Not every build of Python has `os.pidfd_open`.
        with suppress(OSError):
            return "zombie" not in Path(f"/proc/{worker}/status").read_text()

    await eventually(lambda: not any(map(is_running, workers)))
