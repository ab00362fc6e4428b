"""The `tableside` command. Other packages add sub-commands through entry points."""

import io
import os
import re
import sys
from importlib.metadata import EntryPoint, entry_points, version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from tableside_client.language import explain
from tableside_client.terminal.screen import printable
from tableside_protocol import TablesideError

COMMANDS = "tableside.commands"
OWN_COMMANDS = {
    "play": "tableside_client.terminal.play:play",
    "games": "tableside_client.terminal.games_command:games",
    "replay": "tableside_client.terminal.play:replay",
    "bot": "tableside_client.bot_command:bot",
    "sniff": "tableside_client.sniff:sniff",
    "loadtest": "tableside_client.loadtest.command:loadtest",
    "conform": "tableside_client.conformance.command:conform",
}


def _print_version(asked: bool) -> None:
    if asked:
        print(version("tableside"))
        raise typer.Exit


def _about(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play board games together."""


def _as_given(message: str) -> str:
    """Where a flag's value came from the environment, name the variable instead."""
    typed = {argument.partition("=")[0] for argument in sys.argv}

    def source(flag: re.Match[str]) -> str:
        variable = "TABLESIDE_" + flag[1].upper().replace("-", "_")
        return variable if os.environ.get(variable) and flag[0] not in typed else flag[0]

    return re.sub(r"--([a-z][a-z-]*)", source, message)


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except typer.BadParameter as error:
            if error.param and error.param.envvar:
                error.param_hint = _as_given(error.param.opts[0])
            raise


def _wanted_commands() -> list[EntryPoint]:
    """Find only the command that was asked for, if any: loading all takes most of a second."""
    own = [EntryPoint(name, target, COMMANDS) for name, target in OWN_COMMANDS.items()]
    every = [*own, *entry_points(group=COMMANDS)]
    return [entry for entry in every if [entry.name] == sys.argv[1:2]] or every


def main() -> None:
    # A name that the terminal can't show must not end a game.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    app = typer.Typer(
        cls=_Commands,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,  # They can print locals, and so tokens and hands.
    )
    app.callback()(_about)
    for entry in _wanted_commands():
        command = entry.load()
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=entry.name)
        else:
            app.command(entry.name)(command)
    try:
        app(prog_name="tableside")
    except TablesideError as error:
        sys.exit(f"tableside: {printable(_as_given(explain(error)))}")
