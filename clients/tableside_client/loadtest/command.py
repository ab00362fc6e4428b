"""The command line of the load test."""

import asyncio
import json
import sys
from contextlib import suppress
from typing import Annotated

from typer import Argument, Exit, Option

from tableside_client.address import Address
from tableside_client.client import Client
from tableside_client.loadtest.load import Load, Plan, Stats
from tableside_protocol import TablesideError


def loadtest(
    url: Annotated[str, Argument(help="A server of your own.")],
    game: Annotated[str, Option(metavar="ID", help="What is played.")] = "petrichor",
    tables: Annotated[int, Option(min=1, metavar="N", help="How many at once.")] = 10,
    seconds: Annotated[float, Option(min=0.1, metavar="S", help="Once all are seated.")] = 10,
    seats: Annotated[
        int | None, Option(metavar="N", help="At each table.", show_default="the fewest")
    ] = None,
    spectators: Annotated[int, Option(min=0, metavar="N", help="At each table.")] = 0,
    pace: Annotated[
        float, Option(min=0, metavar="S", help="Seconds between a table's moves; 0 is flat out.")
    ] = 0,
    password: Annotated[
        str | None, Option(metavar="TEXT", envvar="TABLESIDE_PASSWORD", help="The server's.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play many tables at once, and time each move until its last viewer has it.

    Its players and finished games stay in the store, so give the server a --data of its own.
    """

    async def run() -> tuple[Plan, Stats]:
        async with Client(url, "Load", password=password) as client:
            known = {each["id"]: each["min_seats"] for each in await client.games()}
        if game not in known:
            raise TablesideError(f"That server has no game {game!r}. It has: {', '.join(known)}.")
        size = known[game] if seats is None else seats
        plan = Plan([Address.parse(url)], game, size, tables, spectators, pace, password)
        async with Load(plan) as load:
            return plan, await load.play(seconds)

    _allow_many_files()
    plan, stats = asyncio.run(run())
    report = {
        "connections": tables * (plan.seats + spectators),
        "moves": len(stats.seconds),
        "moves_per_second": round(len(stats.seconds) / seconds, 1),
        "errors": stats.errors.total(),
        "errors_by_kind": dict(stats.errors),
        "rate_limited": stats.rate_limited,
        "p50_ms": stats.milliseconds(50),
        "p99_ms": stats.milliseconds(99),
        "max_ms": stats.milliseconds(100),
    }
    if as_json:
        print(json.dumps(report))
    else:
        shown = {name.replace("_", " "): value for name, value in report.items() if value != {}}
        print(*(f"{name:17} {value!r}" for name, value in shown.items()), sep="\n")
    if stats.rate_limited:
        print("Limits held the load back. Try `serve --no-rate-limits`.", file=sys.stderr)
    if stats.errors:
        raise Exit(1)


def _allow_many_files() -> None:
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
