"""Many seeds of the simulation. `SEEDS=n` says how many, and `SEED=n` replays one."""

import os
from collections import Counter

from tableside_protocol.requests import REQUEST_TYPES
from tests.simulation.simulation import seeds, simulate


def test_many_seeds():
    chosen, counts, succeeded = seeds(range(int(os.environ.get("SEEDS", 500)))), Counter(), set()
    for seed in chosen:
        world = simulate(seed)
        counts += world.counts
        succeeded |= world.succeeded
    print(f"{len(chosen)} seeds:", ", ".join(f"{n:,} {what}" for what, n in counts.most_common()))
    assert len(chosen) < 10 or succeeded == set(REQUEST_TYPES)
