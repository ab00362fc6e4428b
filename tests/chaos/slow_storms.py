"""The short storms, which CI runs."""

from tests.chaos.storm import cluster_troubles, kills
from tests.support.processes import server_with

ANSWERS_BEFORE_STORING = """
import asyncio
from tableside_server.storage.store import Store
real = Store.commit
def commit(store, commit, done):
    if not commit.save or commit.save.index:
        return real(store, commit, done)
    asyncio.get_running_loop().call_later(0.1, real, store, commit, lambda error: None)
    asyncio.get_running_loop().call_soon(done, None)
Store.commit = commit
"""


async def test_one_server_is_killed_again_and_again(processes):
    storm = await kills(processes, tables=24, times=6, pace=0.02, seed=1)
    assert await storm.faults() == []
    assert storm.summary()["resent"] > 0


async def test_the_checker_catches_a_server_that_answers_before_it_has_stored(processes):
    hasty = server_with(ANSWERS_BEFORE_STORING)
    storm = await kills(processes, tables=12, times=2, pace=0.02, seed=1, command=hasty)
    assert "lost:" in str(await storm.faults())


async def test_three_nodes_through_a_kill_a_freeze_a_stop_and_a_database_crash(processes, postgres):
    storm, _ = await cluster_troubles(processes, postgres, tables=24, rounds=1, pace=0.7, seed=1)
    assert await storm.faults() == []
