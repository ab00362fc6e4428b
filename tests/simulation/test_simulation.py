"""A few seeds of the simulation. `soak_simulation.py` runs many more."""

import pytest

from tests.simulation.players import NEVER_DONE, SENT
from tests.simulation.simulation import seeds, simulate

USUAL = range(4)
RARE = {
    213: "A store that is still down after a long sleep, at a slow table.",
    357: "A stop straight after a freeze, with a change still in the queue.",
    434: "A start that is in doubt, while no other clock runs.",
}
"""These seeds meet timings that the usual ones miss."""


def test_the_server_keeps_its_promises_whatever_happens():
    worlds = [simulate(seed) for seed in seeds(USUAL)]
    if len(worlds) > 1:
        assert set().union(*(world.succeeded for world in worlds)) == {*SENT} - NEVER_DONE
        for mishap in ("resends", "lingering", "timed_out", "blips", "sleeps", "restarts"):
            assert any(world.counts[mishap] for world in worlds), mishap


@pytest.mark.parametrize("seed", RARE)
def test_clocks_keep_time_through_a_rare_mishap(seed):
    assert simulate(seed).timekeeper.outages, RARE[seed]


def test_a_seed_gives_the_same_trace_every_time():
    (seed,) = seeds([5])
    first, again, other = (simulate(it, steps=150).digest for it in (seed, seed, seed + 1))
    assert first.digest() == again.digest() != other.digest()
