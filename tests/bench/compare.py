"""`make bench`: Tableside beside its peers, and its games beside the last release's, in one run."""

import json
import statistics
import sys
import time
from contextlib import ExitStack

from rich.console import Console
from rich.table import Table

from tableside_server.kit.registry import installed_games
from tests.bench.rig import HERE, PEERS, Server, relay_installed
from tests.release.releases import RELEASES

SERVERS = ["tableside", *PEERS]
LIBRARY_FRAMES = "tableside, with the library's frames"
TABLES, REAL_TABLES, IDLE_TABLES = 100, 40, 500
RELAY_RUNS, REAL_RUNS, IDLE_SECONDS = 5, 3, 30


def interleaved(rigs, runs):
    """Give each rig's median over whole games."""
    costs = [
        {name: it.microseconds_a_move("game") for name, it in rigs.items()} for _ in range(runs)
    ]
    return {name: round(statistics.median(run[name] for run in costs), 1) for name in rigs}


def cpu_at_relay(scratch):
    with ExitStack() as stack:
        rigs = {name: stack.enter_context(Server(name, scratch)) for name in SERVERS}
        program = [sys.executable, HERE / "library_frames.py"]
        rigs[LIBRARY_FRAMES] = stack.enter_context(Server("tableside", scratch, program=program))
        for server in rigs.values():
            # This warms the JavaScript servers, and means that every measured game has its deal.
            server.seat(TABLES).play("game")
        return interleaved(rigs, RELAY_RUNS)


def cpu_at_real_games(scratch):
    release = [RELEASES[-1].install().python, "-I", "-m", "tableside_client"]
    with ExitStack() as stack:
        rigs = {}
        for game in sorted(set(installed_games()) - {"relay"}):
            today = stack.enter_context(Server("tableside", scratch))
            then = stack.enter_context(Server("tableside", scratch, program=release))
            rigs[game] = today.seat(REAL_TABLES, game)
            rigs[f"{game}, in the release"] = then.seat(REAL_TABLES, game)
        return interleaved(rigs, REAL_RUNS)


def at_rest(scratch):
    """KiB for each seated player, and the per cent of a core that they all take."""
    with ExitStack() as stack:
        servers, memory = [stack.enter_context(Server(name, scratch)) for name in SERVERS], {}
        time.sleep(2)
        empty = [server.resident_kib() for server in servers]
        for server in servers:
            server.seat(IDLE_TABLES)
        time.sleep(IDLE_SECONDS / 2)
        before = [server.cpu_seconds() for server in servers]
        time.sleep(IDLE_SECONDS)
        idle = {}
        for server, kib, cpu in zip(servers, empty, before, strict=True):
            memory[server.name] = round((server.resident_kib() - kib) / (4 * IDLE_TABLES), 1)
            idle[server.name] = round(100 * (server.cpu_seconds() - cpu) / IDLE_SECONDS, 2)
    return memory, idle


def main():
    with relay_installed() as scratch:
        cpu = cpu_at_relay(scratch) | cpu_at_real_games(scratch)
        memory, idle = at_rest(scratch)
    games = {name: cost for name, cost in cpu.items() if name not in SERVERS}
    if "--json" in sys.argv:
        figures = {
            "cpu_us_per_move": {name: cpu[name] for name in SERVERS},
            "kib_per_idle_player": memory,
            "idle_percent_of_a_core": idle,
            "cpu_us_per_move_by_game": games,
        }
        print(json.dumps(figures))
        return
    table = Table("", "CPU µs a move", "× Tableside", "KiB an idle player", "Idle, % of a core")
    for name, cost in cpu.items():
        ratio = f"{cost / cpu['tableside']:.2f}"
        table.add_row(name, str(cost), ratio, str(memory.get(name, "")), str(idle.get(name, "")))
    Console().print(table)


if __name__ == "__main__":
    main()
