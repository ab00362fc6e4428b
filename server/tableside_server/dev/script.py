"""The game on the workbench, as a deal and a line of moves that any version of it can replay."""

import hashlib
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct

from tableside_protocol.values import Scalar, same_scalar
from tableside_server.kit import Game


class Deal(Struct, frozen=True):
    seed: Annotated[str, Meta(max_length=200)] = "1"
    seats: int = 0
    """With 0, it has the fewest that the game takes."""
    options: dict[str, Scalar] = {}
    """These are the ones that were chosen. The others follow the game's defaults."""
    teams: list[str] = []
    clocks: bool = False
    """Prompts with a time of their own run out."""

    @property
    def seed_bytes(self) -> bytes:
        return hashlib.sha256(self.seed.encode()).digest()

    def fitted(self, game: Game[Any]) -> Self:
        """Give the nearest deal that this version of the game takes."""
        seats = max(game.min_seats, min(self.seats, game.max_seats))
        options = {
            name: value
            for name, value in self.options.items()
            if name in game.options
            and any(same_scalar(value, it) for it in game.options[name].choices)
        }
        names = game.teams.names if game.teams else ()
        has_teams = len(self.teams) == seats and all(it in names for it in self.teams)
        teams = self.teams if has_teams else []
        return msgspec.structs.replace(self, seats=seats, options=options, teams=teams)


class Played(Struct, frozen=True):
    seat: int
    move: dict[str, Scalar]


class Script(Struct):
    deal: Deal = Deal()
    line: list[Played] = []
    wanted: int = 0
    """The author is this far along the line, even while the game's code can't get there."""
    table: str = ""
    """This is the code of the table that it was last played at."""

    @classmethod
    def read(cls, file: Path) -> Self:
        return msgspec.json.decode(file.read_bytes(), type=cls) if file.exists() else cls()

    def write(self, file: Path) -> None:
        """Replace it in one step, since the worker may be killed at any time."""
        draft = file.with_suffix(".new")
        draft.write_bytes(msgspec.json.encode(self))
        draft.replace(file)

    def follow(self, moves: list[Played]) -> None:
        """Note where play has got to. Any moves that lay ahead are given up."""
        self.line, self.wanted = list(moves), len(moves)
