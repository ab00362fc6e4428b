"""What a seat is asked, and its possible answers."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from tableside_protocol import Refused
from tableside_protocol.request_base import snake_case
from tableside_protocol.values import Scalar, same_move
from tableside_server.kit.open_answers import Number, Text


class Move(Struct, frozen=True, tag_field="action", tag=snake_case):
    """Subclass it once for each action: `class AddDrop` travels as `{action: "add_drop"}`.

    Its fields must be scalars. Their order is the order in which clients ask for them.
    """


class Prompt(Struct, frozen=True):
    key: str
    moves: Sequence[Move]
    """This lists every legal answer, once each. It is the only validation that there is."""
    args: dict[str, Any] = {}
    """This holds what the text needs, and all that another seat can do to a move's meaning."""
    optional: bool = False
    """Nobody waits for it, and no other viewer can tell that it exists."""
    secret: bool = False
    """Other viewers must not learn which move answers it. The contract suite checks that."""
    people_first: bool = False
    """Seats race to answer it, so bots hold back for a while to let people go first."""
    open: dict[str, Number | Text] = {}
    """A listed move that has one of these fields may be sent with any value that fits there."""
    seconds: int | None = None
    """The seat has this long to answer, whatever the table's clock. Everyone sees the time."""
    period: Scalar = None
    """While this stays the same and is not None, that time runs on from one answer to the next."""
    default: Move | None = None
    """This listed move is made when time runs out. Without one, a bot chooses."""


def find_move(prompt: Prompt, wanted: Mapping[str, Scalar]) -> Move | None:
    """Find the prompt's own copy of a move that came as a map."""
    moves = prompt.moves
    # The quick way, which a move whose annotations are loose may elude.
    for kind in set(map(type, moves)):
        if _action_of(kind) == wanted.get("action"):
            try:
                move = moves[moves.index(msgspec.convert(wanted, kind))]
            except (msgspec.ValidationError, ValueError):
                break
            if same_move(msgspec.to_builtins(move), wanted):
                return move
    listed = zip(moves, msgspec.to_builtins(moves), strict=True)
    return next((move for move, fields in listed if same_move(fields, wanted)), None)


@cache
def _action_of(kind: type[Move]) -> object:
    return kind.__struct_config__.tag


def find_open_move(prompt: Prompt, wanted: Mapping[str, Scalar]) -> Move | None:
    """Find the listed move that differs only in its open fields, and fill those in."""
    typed = {name: it.read(wanted[name]) for name, it in prompt.open.items() if name in wanted}
    for move, fields in zip(prompt.moves, msgspec.to_builtins(prompt.moves), strict=True):
        if typed and same_move(fields, {**wanted, **{name: fields.get(name) for name in typed}}):
            for name in (name for name, value in typed.items() if value is None):
                raise _misfit(prompt.open[name])
            return msgspec.structs.replace(move, **typed)
    return None


def _misfit(wanted: Number | Text) -> Refused:
    least, most = wanted.min, wanted.max
    if isinstance(wanted, Number):
        return Refused("illegal_move", f"Give a whole number from {least} to {most}.")
    return Refused("illegal_move", f"Give a text of {least} to {most} characters.")
