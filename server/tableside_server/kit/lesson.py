"""A game's guided opening, which is its `lesson.toml`: a fixed deal, and a script of moves."""

import hashlib

import msgspec
from msgspec import Struct

from tableside_protocol.values import Scalar, same_scalar
from tableside_server.kit.prompts import Move, Prompt

LEARNER = 0


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    seat: int = LEARNER
    say: list[str] = []
    """The learner first reads these texts, `lesson.<name>`. The last one asks for the move.

    Without any, the server makes the move: a bot's, or a chore of the learner's.
    """
    move: dict[str, Scalar] | None = None
    """This holds enough of the move's fields to single it out. The last step has none."""

    def moves_in(self, prompt: Prompt | None) -> list[Move]:
        def fits(move: Move) -> bool:
            fields, wanted = msgspec.to_builtins(move), (self.move or {}).items()
            return all(name in fields and same_scalar(fields[name], it) for name, it in wanted)

        return list(filter(fits, prompt.moves)) if prompt and self.move else []


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    deal: int
    """Each number gives another deal."""
    seats: int
    steps: list[Step]
    options: dict[str, Scalar] = {}
    show: dict[str, list[str]] = {}
    """For each text, this names the things on the browser's board that it is about."""

    def __post_init__(self) -> None:
        if [step.move is None for step in self.steps] != [False] * (len(self.steps) - 1) + [True]:
            raise ValueError("every step but the last needs a `move`, and the last has none")
        if any(step.say for step in self.steps if step.seat != LEARNER) or not self.steps[-1].say:
            raise ValueError("only the learner's steps have a `say`, and the last step needs one")

    @property
    def seed(self) -> bytes:
        return hashlib.sha256(f"lesson {self.deal}".encode()).digest()
