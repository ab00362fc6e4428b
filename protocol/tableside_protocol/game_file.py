"""An exported game: a table's history as one JSON file."""

import json
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from tableside_protocol.errors import BadPatch, Refused, TablesideError
from tableside_protocol.patch import Op, patched
from tableside_protocol.values import Message, Scalar, portable

FORMAT = "tableside-game"
VERSION = 1


class Luck(Struct, frozen=True):
    """A shuffle of `before` into `after`, or a roll of one of `before`, which is `after[0]`."""

    kind: Literal["shuffle", "roll"]
    before: list[Any]
    after: list[Any]


class Step(Struct, frozen=True, omit_defaults=True):
    seq: int
    ops: list[Op]
    events: list[Message]
    # The rest is filled in only once the game is over.
    seat: int | None = None
    move: dict[str, Scalar] | None = None
    undone: bool = False
    luck: list[Luck] = []


class GameFile(Struct, frozen=True):
    format: Literal["tableside-game"]
    version: int
    texts: dict[str, str]
    pack: Any
    rules: str | None
    """This is a digest of the code that the whole game was played under."""
    steps: list[Step]

    def views(self) -> list[Message]:
        """Return the view after each step."""
        views: list[Message] = [{}]
        for step in self.steps:
            views.append(patched(views[-1], step.ops))
        return views[1:]

    def encode(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"


def read_game_file(path: Path) -> GameFile:
    try:
        # Given bytes, `json` copes with a BOM and with UTF-16, as editors may leave them.
        raw = portable(json.loads(path.read_bytes()))
        if not isinstance(raw, dict) or raw.get("format") != FORMAT:
            raise ValueError("it is not an exported game")
        if isinstance(raw.get("version"), int) and raw["version"] > VERSION:
            raise ValueError("a newer Tableside wrote it, so upgrade this one")
        file = msgspec.convert(raw, GameFile)
        if not file.steps or any("table" not in view for view in file.views()):
            raise ValueError("it shows no table")
    except OSError as error:
        raise TablesideError(f"Can't read {path}: {error.strerror}.") from None
    except RecursionError:
        raise TablesideError(f"Can't read {path}: it is nested too deeply.") from None
    except (ValueError, msgspec.ValidationError, BadPatch, Refused) as error:
        cause = f"it is not JSON ({error})" if isinstance(error, json.JSONDecodeError) else error
        raise TablesideError(f"Can't read {path}: {str(cause).rstrip('.')}.") from None
    return file
