"""`tableside games`."""

import asyncio
import json
from typing import Annotated

from typer import Argument, Option

from tableside_client import Client, Refused, TablesideError
from tableside_client.address import Address
from tableside_client.language import locale_language, set_language, tr
from tableside_client.names import isolated
from tableside_client.terminal import home
from tableside_client.terminal.links import table_link
from tableside_client.terminal.play import Lang, ServerPassword
from tableside_client.terminal.screen import printable
from tableside_client.terminal.signing_in import THIS_MACHINE, login_name
from tableside_client.tokens import TokenFile, names_played
from tableside_protocol.values import Message


def games(
    url: Annotated[
        str | None, Argument(help="host, host:port or a URL.", show_default="this machine")
    ] = None,
    name: Annotated[
        str | None,
        Option(metavar="NAME", help="Whose games.", show_default="each name that has played there"),
    ] = None,
    password: ServerPassword = None,
    finished: Annotated[bool, Option("--finished", help="List finished games instead.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print a JSON list, for scripts.")] = False,
    lang: Lang = None,
) -> None:
    """List your games, with those that wait for you first."""
    set_language(lang or locale_language())
    address = Address.parse(url or THIS_MACHINE)
    candidates = [name] if name is not None else [*names_played(address).read(), login_name()]
    names = [each for each in dict.fromkeys(candidates) if TokenFile(address, each).read()]
    if not names:
        raise TablesideError(_no_token(address, name))
    found = [asyncio.run(_look(address, each, password, finished)) for each in names]
    if not (known := [*filter(None, found)]):
        raise TablesideError(
            tr(
                "The server did not accept your saved token. If it has a password, give that with "
                "--password. Otherwise this device was signed out, or the server has forgotten it."
            )
        )
    if as_json:
        print(json.dumps([row for rows, _ in known for row in rows], indent=2))
    else:
        print(printable("\n\n".join(text for _, text in known)))


def _no_token(address: Address, name: str | None) -> str:
    if name is None:
        return tr(
            "There is no saved token for {address}. If you have played there from this device, "
            "give your --name. If not, start with `tableside play`.",
            address=address,
        )
    return tr(
        "There is no saved token for {name} at {address}. Give the name and the address that "
        "you play with, or start with `tableside play`.",
        name=isolated(name),
        address=address,
    )


async def _look(
    address: Address, name: str, password: str | None, finished: bool
) -> tuple[list[Message], str] | None:
    """Give a player's rows and their wording, or None if the server takes none of their tokens."""
    for token in TokenFile(address, name).read():
        try:
            async with Client(str(address), name, token=token, password=password) as client:
                return await _list(client, address, finished)
        except Refused as refusal:
            if refusal.code != "unauthorized":
                raise
    return None


async def _list(client: Client, address: Address, finished: bool) -> tuple[list[Message], str]:
    if finished and "home" not in client.features:
        raise TablesideError(tr("This server is too old for {flag}.", flag="--finished"))
    rows = await (home.finished_games if finished else home.unfinished_games)(client)
    titles, lines = (
        await home.game_titles(client),
        [tr("{name}'s games", name=isolated(client.name))],
    )
    for row in rows:
        row |= {
            "name": client.name,
            "link": table_link(client, address, row["code"]),
            "waits_for_you": home.waits_for_you(row),
        }
        lines.append(f"  {home.heading(row, titles)}")
        if state := home.state_of(row, client.now()):
            lines.append(f"    {state}")
    if not rows:
        lines.append("  " + (tr("None has finished.") if finished else tr("None is in progress.")))
    return rows, "\n".join(lines)
