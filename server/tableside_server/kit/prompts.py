"""What a seat is asked, and its possible answers."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from tableside_protocol.request_base import snake_case
from tableside_protocol.values import Scalar, same_move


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
