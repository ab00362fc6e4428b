"""A bot is a function from a view to a move. This finds one, and checks what it answers."""

import importlib
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from tableside_protocol.errors import TablesideError
from tableside_protocol.values import Message, same_move

Bot = Callable[[Message], Message | None]
"""It returns one of `view["prompt"]["moves"]`, or None to let an optional prompt be."""


class BadMove(TablesideError):
    pass


def load_bot(name: str) -> Bot:
    """Import `module:function`, looking in the current folder first."""
    module, _, function = name.partition(":")
    if not (module and function):
        raise TablesideError(f"Name a bot as module:function, such as mybot:choose, not {name!r}.")
    path = Path(module)
    if path.suffix == ".py":
        folder, module = path.parent.resolve(), path.stem
    else:
        folder = Path.cwd()
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        found: Bot | None = getattr(importlib.import_module(module), function, None)
    except (Exception, SystemExit) as error:
        raise TablesideError(f"Can't import {module}: {type(error).__name__}: {error}") from None
    if not callable(found):
        raise TablesideError(f"{module} has no function {function!r}.")
    return found


def checked_move(prompt: Message, answer: object) -> Message | None:
    """Give the prompt's own copy of a bot's answer. The server judges any open field."""
    if answer is None and prompt["optional"]:
        return None
    moves: list[Message] = prompt["moves"]
    if isinstance(answer, Mapping):
        typed = {name: answer[name] for name in prompt.get("open", ()) if name in answer}
        for move in moves:
            if typed.keys() <= move.keys() and same_move(move | typed, answer):
                return move | typed
    raise BadMove(f"It answered {answer!r:.100}, which is not one of the prompt's moves.")
