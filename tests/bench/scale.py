"""`make bench-scale`: what happens to a move as the server fills. Name parts to run only those."""

import asyncio
import os
import resource
import sqlite3
import statistics
import sys
from contextlib import AsyncExitStack, ExitStack, closing

import uvloop

from tableside_client import Client
from tableside_client.address import Address
from tableside_client.loadtest.load import Load, Plan
from tableside_server.storage.formats import COLUMNS
from tableside_server.storage.sqlite import FILE_NAME
from tests.bench.night import night
from tests.bench.rig import LOAD_CORE, SERVER_CORE, Server, cpu_seconds, relay_installed
from tests.support.postgres import PostgresServer, sql


def plan(*servers, game="petrichor", **details):
    return Plan([Address.parse(server.url) for server in servers], game, 4, **details)


async def measured(load, seconds, *processes):
    """Return the stats, and each process's microseconds for a move."""
    before = list(map(cpu_seconds, processes))
    stats = await load.play(seconds)
    assert not stats.errors, stats.errors
    spent = [cpu_seconds(process) - was for process, was in zip(processes, before, strict=True)]
    return stats, [round(1e6 * each / len(stats.seconds)) for each in spent]


def latency(stats):
    return ", ".join(f"p{n} {stats.milliseconds(n)} ms" for n in (50, 99, 100))


async def crowd(scratch):
    for tables in (250, 3750):
        with Server("tableside", scratch) as server:
            async with Load(plan(server, tables=tables, pace=5)) as load:
                stats, (cost,) = await measured(load, 45, server.process.pid)
                memory = server.resident_kib() // 1024
        print(f"{tables} tables: {cost} µs a move, {latency(stats)}, {memory} MiB")


async def long_games(scratch):
    with Server("tableside", scratch).seat(100) as server:
        games = [[server.microseconds_a_move(60, 40) for _ in range(5)] for _ in range(9)]
    fifths = [round(statistics.median(fifth)) for fifth in zip(*games, strict=True)]
    print(f"Each fifth of a game, with the deal in the first: {fifths} µs a move")


def copy_first_table(data, *then):
    """Fill a store up to 100,000 tables, and then run these statements."""
    copies = "WITH RECURSIVE n(i) AS (SELECT 3 UNION SELECT i + 1 FROM n WHERE i < 100000)"
    with closing(sqlite3.connect(data / FILE_NAME)) as db, db:
        rest = COLUMNS["tables"].removeprefix("id, code, ")
        db.execute(
            f"{copies} INSERT INTO tables ({COLUMNS['tables']})"
            f" SELECT i, printf('%06d', i), {rest} FROM n, tables WHERE id = 1"
        )
        for name, which in [("positions", ""), ("seats", ""), ("journal", "AND seq < 5")]:
            rest = COLUMNS[name].removeprefix("table_id, ")
            db.execute(
                f"{copies} INSERT INTO {name} ({COLUMNS[name]})"
                f" SELECT i, {rest} FROM n, {name} WHERE table_id = 1 {which}"
            )
        for statement in then:
            db.execute(statement)


async def sleeping(scratch):
    with Server("tableside", scratch, data=(full := scratch / "sleeping")) as server:
        async with Client(server.url, "Ann") as ann, Client(server.url, "Bo") as bo:
            terms = {"game": "petrichor", "seats": 2, "slow": True, "clock": 7 * 24 * 3600}
            await bo.join((await ann.request("create", **terms))["table"])
            await ann.start()
    copy_first_table(full, "UPDATE positions SET due_at = due_at + table_id")
    runs = {"no": [], "100,000": []}
    for _ in range(5):
        for stored, data in zip(runs, (scratch / "empty", full), strict=True):
            with Server("tableside", scratch, data=data) as server:
                await asyncio.sleep(2)
                before = server.cpu_seconds()
                await asyncio.sleep(3)
                idle = 100 * (server.cpu_seconds() - before) / 3
                runs[stored].append((server.start_up_seconds, server.resident_kib() / 1024, idle))
    for stored, figures in runs.items():
        seconds, mib, idle = map(statistics.median, zip(*figures, strict=True))
        print(f"With {stored} slow games: {seconds:.2f} s, {mib:.1f} MiB, {idle:.1f}% of a core")


async def start_up(scratch):
    with Server("tableside", scratch, data=(full := scratch / "full")) as server:
        async with Load(plan(server, tables=2)) as load:
            await load.play(0.01)
    copy_first_table(full, "UPDATE tables SET status = 'playing' WHERE id % 10 = 0")
    times = {"no": [], "100,000": []}
    for _ in range(7):
        for stored, data in zip(times, (scratch / "empty", full), strict=True):
            with Server("tableside", scratch, data=data) as server:
                times[stored].append(server.start_up_seconds)
    for stored, seconds in times.items():
        print(f"Start-up with {stored} games stored: {statistics.median(seconds):.2f} s")


async def spectators(scratch):
    with Server("tableside", scratch) as server:
        async with Load(plan(server, tables=1, spectators=1000, pace=0.2)) as load:
            stats, (cost,) = await measured(load, 20, server.process.pid)
    print(f"1,000 spectators: {cost} µs a move, {latency(stats)}")


async def hard_bots(scratch):
    """The workers share the server's one core."""
    with Server("tableside", scratch, "--bot-workers", 10, "--bot-delay", 0) as server:
        async with Load(plan(server, tables=1, pace=0.02)) as load:
            print(f"No bots: {latency((await measured(load, 10))[0])}")
            for _ in range(10):
                async with Client(server.url, "Host") as host:
                    await host.create("petrichor", 4)
                    for _ in range(3):
                        await host.add_bot("hard")
                    await host.start()
                    await host.leave()
            await load.play(10)
            stats, (cost,) = await measured(load, 20, server.process.pid)
    busy = cost * len(stats.seconds) / 20e6
    print(f"Ten hard bots thinking, with the core {busy:.0%} busy: {latency(stats)}")


async def nodes(scratch):
    """All that is measured shares one core, and the three take turns."""
    with ExitStack() as stack:
        os.sched_setaffinity(0, {SERVER_CORE})
        postgres = stack.enter_context(PostgresServer(fsync=True))
        os.sched_setaffinity(0, {LOAD_CORE})
        flags = "--database", postgres.new_database()
        lone = stack.enter_context(Server("tableside", scratch))
        owner, other = (stack.enter_context(Server("tableside", scratch, *flags)) for _ in "12")
        ways = {
            "SQLite": ([lone], {"server": lone}),
            "PostgreSQL, direct": ([owner], {"owner": owner, "database": postgres}),
            "PostgreSQL, 3 of 4 players relayed": (
                [owner, other, other, other],
                {"owner": owner, "database": postgres, "other node": other},
            ),
        }
        async with AsyncExitStack() as loads:
            runs = {way: [] for way in ways}
            seated = {
                way: await loads.enter_async_context(Load(plan(*entered_at, tables=500, pace=1)))
                for way, (entered_at, _) in ways.items()
            }
            for _ in range(5):
                for way, (_, parts) in ways.items():
                    processes = [part.process.pid for part in parts.values()]
                    stats, costs = await measured(seated[way], 4, *processes)
                    runs[way].append([*costs, stats.milliseconds(50), stats.milliseconds(99)])
            ((size, moves),) = sql(
                flags[1], "SELECT pg_total_relation_size('journal'), count(*) FROM journal"
            )
    for way, (_, parts) in ways.items():
        *costs, p50, p99 = map(statistics.median, zip(*runs[way], strict=True))
        print(
            f"{way}: {dict(zip(parts, costs, strict=True))} µs a move, p50 {p50} ms, p99 {p99} ms"
        )
    print(f"The journal in PostgreSQL: {size // moves} bytes a row")


PARTS = [crowd, long_games, start_up, sleeping, spectators, night, hard_bots, nodes]


def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    os.sched_setaffinity(0, {LOAD_CORE})
    with relay_installed() as scratch:
        for part in PARTS:
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                uvloop.run(part(scratch))


if __name__ == "__main__":
    main()
