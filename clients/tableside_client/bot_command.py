"""`tableside bot`."""

import asyncio
import signal
from contextlib import AsyncExitStack, suppress
from typing import Annotated, NamedTuple

from typer import Argument, Option

from tableside_client import Client, Refused, TablesideError, stay_online
from tableside_client.address import Address
from tableside_client.terminal.screen import printable
from tableside_client.tokens import TokenFile
from tableside_protocol.bots import Bot, load_bot
from tableside_protocol.request_base import MAX_NAME
from tableside_protocol.typed import one_line


def bot(
    function: Annotated[str, Argument(help="module:function, from a view to a move.")],
    url: Annotated[str, Argument(help="host, host:port or a URL.")] = "127.0.0.1",
    name: Annotated[
        str | None, Option(metavar="NAME", help="What hosts see.", show_default="its module's")
    ] = None,
    note: Annotated[str, Option(metavar="TEXT", help="A word from its author.")] = "",
    game: Annotated[
        list[str] | None,
        Option(metavar="ID", help="A game that it plays. Repeatable.", show_default="all"),
    ] = None,
    tables: Annotated[int, Option(min=1, metavar="N", help="Seats that it plays at once.")] = 20,
    password: Annotated[
        str | None, Option(metavar="TEXT", envvar="TABLESIDE_PASSWORD", help="The server's.")
    ] = None,
) -> None:
    """Keep your bot online, for people to invite to their tables."""
    choose, address = load_bot(function), Address.parse(url)
    usual = choose.__module__.rpartition(".")[2][:MAX_NAME]
    terms = _Terms(one_line(name or usual), one_line(note), game, tables, password)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_run(choose, address, terms))


class _Terms(NamedTuple):
    name: str
    note: str
    games: list[str] | None
    tables: int
    password: str | None


async def _run(choose: Bot, address: Address, terms: _Terms) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with AsyncExitStack() as stack:
        client = await _sign_in(stack, address, terms)
        await stay_online(
            client,
            choose,
            games=terms.games,
            note=terms.note or None,
            tables=terms.tables,
            report=lambda news: print(printable(news), flush=True),
        )


async def _sign_in(stack: AsyncExitStack, address: Address, terms: _Terms) -> Client:
    """Its token is kept, so that it has its seats again when it is started again."""
    tokens = TokenFile(address, f"bot\n{terms.name}")
    for token in [*tokens.read(), None]:
        try:
            client = Client(str(address), terms.name, token=token, password=terms.password)
            await stack.enter_async_context(client)
        except Refused as refusal:
            if refusal.code != "unauthorized":
                raise
            continue
        if client.token and token is None:
            with suppress(OSError):  # It can play without.
                tokens.add(client.token)
        return client
    raise TablesideError("This server needs its password. Give it with --password.")
