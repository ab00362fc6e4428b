"""`tableside play` and `tableside replay`."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tableside_client import TablesideError
from tableside_client.address import Address
from tableside_client.language import (
    Language,
    language,
    locale_language,
    set_language,
    system_cause,
    tr,
)
from tableside_client.terminal.durations import parse_clock
from tableside_client.terminal.new_table import TableSettings
from tableside_client.terminal.plain import PlainUI
from tableside_client.terminal.screen import printable
from tableside_client.terminal.session import PlaySession
from tableside_client.terminal.ui import UI, UserCancelled
from tableside_protocol.game_file import GameFile, read_game_file
from tableside_protocol.options import parse_options
from tableside_protocol.values import Scalar

LineByLine = Annotated[bool, Option("--plain", help="Go line by line, instead of full-screen.")]
Lang = Annotated[
    Language | None, Option(metavar="en|ja", help="The language.", show_default="your locale's")
]
ServerPassword = Annotated[
    str | None,
    Option(metavar="TEXT", envvar="TABLESIDE_PASSWORD", help="The server's, if it has one."),
]
# A terminal keeps a stack of titles.
PUSH_TITLE, POP_TITLE = "\x1b[22;0t", "\x1b[23;0t"


def play(
    url: Annotated[
        str | None,
        Argument(
            help="host, host:port, a URL, or the link of a table or a night.",
            show_default="this machine",
        ),
    ] = None,
    lan: Annotated[bool, Option("--lan", help="Look for servers on this network.")] = False,
    name: Annotated[
        str | None, Option(metavar="NAME", help="Each name is a player of its own.")
    ] = None,
    game: Annotated[str | None, Option(metavar="ID", help="Create a table of this game.")] = None,
    seats: Annotated[int | None, Option(metavar="N", help="How many play, bots too.")] = None,
    bots: Annotated[
        int | None, Option(min=0, metavar="N", help="Seat bots. With no URL, play offline.")
    ] = None,
    level: Annotated[
        str | None,
        Option(metavar="LEVEL", help="random, easy, normal, hard, or the name of a program."),
    ] = None,
    option: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="A table option. Repeatable.")
    ] = None,
    clock: Annotated[
        str | None, Option(metavar="TIME", help="For each decision: seconds, or 12h, or 2d.")
    ] = None,
    slow: Annotated[bool, Option("--slow", help="Play it over days.")] = False,
    auto_start: Annotated[
        bool, Option("--auto-start", help="Start once it is full, whoever is connected.")
    ] = False,
    unlisted: Annotated[bool, Option("--unlisted", help="Keep it out of the lobby.")] = False,
    hints: Annotated[bool, Option("--hints", help="Let players ask a bot for advice.")] = False,
    no_take_backs: Annotated[
        bool, Option("--no-take-backs", help="Forbid them at the new table.")
    ] = False,
    no_spectators: Annotated[bool, Option("--no-spectators", help="Let nobody watch it.")] = False,
    table: Annotated[
        str | None, Option(metavar="CODE", help="Join, or go back to, that table or night.")
    ] = None,
    watch: Annotated[bool, Option("--watch", help="Watch that table instead.")] = False,
    rematch: Annotated[bool, Option("--rematch", help="Play that finished table again.")] = False,
    claim: Annotated[
        str | None, Option(metavar="CODE", help="Take over your seat from another device.")
    ] = None,
    device_code: Annotated[
        str | None, Option(metavar="CODE", help="Link this device to your other one.")
    ] = None,
    recovery_key: Annotated[
        str | None, Option(metavar="KEY", help="Get your games back after losing a device.")
    ] = None,
    moved_from: Annotated[
        str | None, Option(metavar="URL", help="This server's old address, to be the same player.")
    ] = None,
    export: Annotated[
        Path | None, Option(metavar="FILE", help="With --plain, save the game there at its end.")
    ] = None,
    password: ServerPassword = None,
    table_password: Annotated[
        str | None, Option(metavar="TEXT", help="To set on a table, or to enter one.")
    ] = None,
    plain: LineByLine = False,
    lang: Lang = None,
) -> None:
    """Play in this terminal. Whatever the flags leave open, it asks."""
    set_language(lang or locale_language())
    if url is None and table and "://" in table:
        url = table  # A link says which server too.
    if device_code and recovery_key:
        raise TablesideError(tr("Give --device-code or --recovery-key, but not both."))
    if url is None and device_code and "://" in device_code:
        url = device_code.partition("#")[0]
    if moved_from and (url is None or lan):
        raise TablesideError(tr("--moved-from needs the server's new address, and no --lan."))
    old_address = Address.parse(moved_from) if moved_from else None
    if (watch or rematch) and not (table or (url and Address.parse(url).table)):
        flag = "--watch" if watch else "--rematch"
        raise TablesideError(tr("{flag} needs a table: give its link, or --table CODE.", flag=flag))
    settings = TableSettings(
        table=table,
        watch=watch,
        rematch=rematch,
        claim=claim,
        identity_code=device_code or recovery_key,
        game=game,
        seats=seats,
        bots=bots,
        level=level,
        options=_options(option or []),
        clock=None if clock is None else parse_clock(clock),
        slow=slow,
        auto_start=auto_start,
        listed=not unlisted,
        hints=hints,
        take_backs=not no_take_backs,
        spectators=not no_spectators,
        table_password=table_password,
    )
    session: PlaySession | None = None

    async def run_session(ui: UI) -> None:
        nonlocal session
        session = PlaySession(ui, settings, url, name, password, search=lan, moved_from=old_address)
        await session.run()

    has_title = os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    print(PUSH_TITLE * has_title, end="", flush=True)
    try:
        _run(run_session, plain or export is not None, export)
    finally:
        if has_title:
            print(POP_TITLE, end="", flush=True)
        if session and session.exit_message:
            print(printable(session.exit_message))


def replay(
    file: Annotated[Path, Argument(help="A game that was exported.")],
    plain: LineByLine = False,
    lang: Lang = None,
) -> None:
    """Step through an exported game."""
    set_language(lang or locale_language())
    exported = _read(file)
    _run(lambda ui: ui.replay(exported), plain)


# The protocol package words its errors in English only, so these two say them again.
def _options(typed: list[str]) -> dict[str, Scalar]:
    try:
        return parse_options(typed)
    except TablesideError:
        if language() == "en":
            raise
        raise TablesideError(tr("An option is written NAME=VALUE.")) from None


def _read(path: Path) -> GameFile:
    try:
        return read_game_file(path)
    except TablesideError as error:
        if language() == "en":
            raise
        if isinstance(error.__context__, OSError):
            message = tr(
                "Can't read {path}: {cause}.", path=path, cause=system_cause(error.__context__)
            )
        else:
            message = tr(
                "Can't read {path}: it is not an exported game, or a newer Tableside wrote it.",
                path=path,
            )
        raise TablesideError(message) from None


def _run(work: Callable[[UI], Awaitable[None]], plain: bool, export: Path | None = None) -> None:
    if plain or not (os.isatty(0) and os.isatty(1)) or os.environ.get("TERM") == "dumb":

        async def line_by_line() -> None:
            with suppress(UserCancelled):
                await work(PlainUI(export))

        try:
            asyncio.run(line_by_line())
        except* BrokenPipeError:  # As under `| head`.
            raise SystemExit(1) from None
    else:
        # Textual takes a while to import, and most commands don't need it.
        from tableside_client.terminal.fullscreen.app import FullScreenUI

        FullScreenUI(work).run_to_the_end()
