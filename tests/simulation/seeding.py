"""Every source of randomness in the server is made to follow from one seed."""

import secrets
from random import Random

from tableside_server.bots import pool
from tableside_server.handlers import hosting, playing
from tableside_server.rooms import bot_turns, table_timers
from tableside_server.rooms.viewer import Viewer
from tableside_server.tables import passwords, prompts


def seed_the_server(patch, seed):
    rng = Random(f"server {seed}")
    patch.setattr(secrets, "choice", rng.choice)
    patch.setattr(secrets, "token_bytes", rng.randbytes)
    for module in (bot_turns, hosting, table_timers):
        patch.setattr(module, "_rng", rng)
    for module in (playing, pool, prompts):
        patch.setattr(module, "Random", lambda: rng)
    # A set of viewers would otherwise be in the order of their addresses in memory.
    patch.setattr(Viewer, "__hash__", lambda viewer: viewer.link.number)
    # This one is only for speed.
    patch.setattr(passwords, "ITERATIONS", 1)
