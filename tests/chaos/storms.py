"""`make chaos`: the long storms, and the figures in docs/reliability.md."""

import os

import pytest

from tests.chaos.storm import cluster_troubles, kills

SEED = int(os.environ.get("SEED", 1))


async def test_one_server(processes):
    storm = await kills(processes, tables=300, times=50, pace=0.2, seed=SEED)
    print(storm.summary())
    assert await storm.faults() == []


@pytest.mark.parametrize("storm_number", range(20))
async def test_a_thousand_kills(processes, storm_number):
    """There are many storms of 50, since no game lasts through a thousand."""
    storm = await kills(processes, tables=24, times=50, pace=0.02, seed=100 * SEED + storm_number)
    print(storm.summary())
    assert await storm.faults() == []


async def test_three_nodes(processes, postgres):
    size = {"tables": 200, "rounds": 3, "pace": 1}
    storm, slowest = await cluster_troubles(processes, postgres, **size, seed=SEED)
    print(storm.summary(), "Seconds until every table played on:", dict(slowest))
    assert await storm.faults() == []
