"""`tableside conform`."""

import asyncio
from collections.abc import Collection, Iterable
from functools import partial
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from tableside_client.address import Address
from tableside_client.conformance import client_features, server_features
from tableside_client.conformance.client_checks import SCRIPTS
from tableside_client.conformance.client_runner import Script, check_client
from tableside_client.conformance.results import run_checks, title_of
from tableside_client.conformance.server_runner import check_server
from tableside_protocol import TablesideError

conform = Typer(help="Check a server or a client against the protocol.", no_args_is_help=True)

Only = Annotated[str, Option(metavar="TEXT", help="Run only the checks with that in their name.")]


def _feature_option(known: Iterable[str], what: str) -> Any:
    return Option("--feature", metavar="NAME", help=f"{what} Repeat it for more: {_all(known)}.")


def _all(names: Iterable[str]) -> str:
    return ", ".join(sorted(names))


def _known(features: list[str] | None, known: Collection[str]) -> list[str]:
    for name in features or []:
        if name not in known:
            raise TablesideError(f"There are no checks for {name!r}. Choose from {_all(known)}.")
    return sorted(set(features or []))


@conform.command()
def server(
    url: Annotated[str, Argument(help="The server's address.")],
    password: Annotated[
        str | None, Option(metavar="TEXT", envvar="TABLESIDE_PASSWORD", help="The server's.")
    ] = None,
    only: Only = "",
    core: Annotated[
        bool, Option("--core", help="Check the core, and only the features named.")
    ] = False,
    feature: Annotated[
        list[str] | None, _feature_option(server_features.BY_FEATURE, "Check that feature alone.")
    ] = None,
) -> None:
    """Check a server: the core, and then each feature that it lists.

    It makes some players and tables, and plays each game once.
    """
    features = _known(feature, server_features.BY_FEATURE)
    checking = check_server(Address.parse(url), password, only, core=core, features=features)
    raise Exit(0 if asyncio.run(checking) else 1)


@conform.command()
def client(
    command: Annotated[list[str], Argument(help="After `--`, the command that runs it.")],
    timeout: Annotated[float, Option(min=0.1, metavar="S", help="For each thing it must do.")] = 10,
    only: Only = "",
    core: Annotated[bool, Option("--core", help="Check the core as well as a feature.")] = False,
    feature: Annotated[
        list[str] | None, _feature_option(client_features.BY_FEATURE, "Check that feature alone.")
    ] = None,
) -> None:
    """Run a client against a scripted local server, and say what it gets wrong.

    Your command gets a ws:// URL and a table's code: for {url} and {table}, or else at its end.
    It must join that table, answer each prompt with any listed move, and exit with 0 at the end.
    """
    features = _known(feature, client_features.BY_FEATURE)
    scripts: dict[str, Script] = {title_of(it): it for it in SCRIPTS if core or not features}
    for name in features:
        scripts |= {f"{name}: {title_of(it)}": it for it in client_features.BY_FEATURE[name]}
    checks = [
        (title, partial(check_client, command, script, timeout))
        for title, script in scripts.items()
        if only in title
    ]
    if not checks:
        raise TablesideError(f"No check has {only!r} in its name.")
    raise Exit(0 if asyncio.run(run_checks(checks)) else 1)
