"""What `--bots` names, and how the bots take the seats."""

import re
import shlex
import shutil
from collections.abc import Iterable
from typing import Any, Literal

from tableside_protocol import TablesideError
from tableside_server.bots.levels import settle_level
from tableside_server.kit import Game

COMMAND = "cmd:"

# As a shell reads it: anything up to a comma that is neither quoted nor escaped.
_A_COMMAND = re.compile(r"""(?:[^,'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")*(?=,|\Z)""", re.DOTALL)


def kind_of(bot: str) -> Literal["level", "function", "command"]:
    return "command" if bot.startswith(COMMAND) else "function" if ":" in bot else "level"


def command_of(bot: str) -> list[str]:
    return shlex.split(bot.removeprefix(COMMAND))


def read_bots(game: Game[Any], lists: Iterable[str]) -> list[str]:
    bots = [bot for listed in lists for bot in _split(listed)]
    for bot in bots:
        if kind_of(bot) == "level":
            settle_level(game, bot)
        elif kind_of(bot) == "command":
            if not (words := command_of(bot)):
                raise TablesideError('Give a command after cmd:, such as "cmd:node bot.js".')
            if not shutil.which(words[0]):
                raise TablesideError(f"Can't run {words[0]}: there is no such program.")
    return bots


def _split(listed: str) -> list[str]:
    listed = listed.lstrip()
    if not listed.startswith(COMMAND):
        first = listed.partition(",")[0]
    elif command := _A_COMMAND.match(listed):
        first = command[0]
    else:
        raise TablesideError(f"A quote or a backslash is left open in {listed}")
    rest = _split(listed[len(first) + 1 :]) if len(first) < len(listed) else []
    return [first if first.endswith("\\ ") else first.rstrip(), *rest]


def rotations(bots: int, seats: int) -> int:
    """Count the games after which the seating repeats."""
    return seats if seats % bots else bots
