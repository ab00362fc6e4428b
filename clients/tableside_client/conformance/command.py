"""`tableside conform`."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from tableside_client.address import Address
from tableside_client.conformance.client_checks import SCRIPTS
from tableside_client.conformance.client_runner import check_client
from tableside_client.conformance.probe import CheckSession, open_session
from tableside_client.conformance.results import Check, run_checks, title_of
from tableside_client.conformance.server_checks import CHECKS, plays_to_its_end
from tableside_protocol import TablesideError

conform = Typer(help="Check a server or a client against the protocol.", no_args_is_help=True)

Only = Annotated[str, Option(metavar="TEXT", help="Run only the checks with that in their name.")]


async def check_server(address: Address, password: str | None, only: str = "") -> bool:
    async def in_session(check: Callable[[CheckSession], Awaitable[None]]) -> None:
        async with open_session(address, password) as each:
            await check(each)

    async def lists_its_games(each: CheckSession) -> None:
        for game in (await (await each.player()).ok("games"))["games"]:
            playing = partial(in_session, partial(plays_to_its_end, game=game))
            checks.append((f"{game['id']} plays to its end", playing))

    # The first check adds to this list.
    checks: list[Check] = [
        ("it answers, and lists its games", partial(in_session, lists_its_games))
    ]
    checks += [(title_of(check), partial(in_session, check)) for check in CHECKS]
    return await run_checks(c for c in checks if c is checks[0] or only in c[0])


@conform.command()
def server(
    url: Annotated[str, Argument(help="The server's address.")],
    password: Annotated[
        str | None, Option(metavar="TEXT", envvar="TABLESIDE_PASSWORD", help="The server's.")
    ] = None,
    only: Only = "",
) -> None:
    """Check a server. It makes some players and tables, and plays each game once."""
    raise Exit(0 if asyncio.run(check_server(Address.parse(url), password, only)) else 1)


@conform.command()
def client(
    command: Annotated[list[str], Argument(help="After `--`, the command that runs it.")],
    timeout: Annotated[float, Option(min=0.1, metavar="S", help="For each thing it must do.")] = 10,
    only: Only = "",
) -> None:
    """Run a client against a scripted local server, and say what it gets wrong.

    Your command gets a ws:// URL and a table's code: for {url} and {table}, or else at its end.
    It must join that table, answer each prompt with any listed move, and exit with 0 at the end.
    """
    scripts = [script for script in SCRIPTS if only in title_of(script)]
    if not scripts:
        raise TablesideError(f"No check has {only!r} in its name.")
    checks = [(title_of(each), partial(check_client, command, each, timeout)) for each in scripts]
    raise Exit(0 if asyncio.run(run_checks(checks)) else 1)
