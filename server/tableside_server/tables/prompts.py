"""Numbering and answering prompts. Ids are counted by seat, so they say nothing of other seats'."""

import hashlib
from collections.abc import Container, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec import UNSET

from tableside_protocol.codec import Packed
from tableside_protocol.values import Scalar, same_move
from tableside_protocol.view import MAX_MOVES, OpenField, PromptView
from tableside_server.kit import Move, Prompt
from tableside_server.kit.match import Match
from tableside_server.tables.record import GameFault, Turn

_encode = msgspec.msgpack.Encoder().encode


def renumber(
    turns: list[Turn], prompts: Sequence[Prompt | None], answered: Container[int | None]
) -> dict[int, PromptView | None]:
    """Give a new id to each prompt that was answered or has changed, and return those prompts."""
    changed: dict[int, PromptView | None] = {}
    for seat, prompt in enumerate(prompts):
        turn = turns[seat]
        if prompt:
            if len(prompt.moves) > MAX_MOVES:
                raise GameFault(
                    f"a prompt has {len(prompt.moves)} moves, and {MAX_MOVES} is the limit"
                )
            moves = Packed(prompt.moves)
            content = _encode((prompt.key, prompt.args, prompt.optional)) + moves.msgpack
            if prompt.open or prompt.default is not None:
                content += _encode((prompt.open, prompt.default))
            digest = hashlib.sha256(content).digest()[:16]
            if digest != turn.prompt_digest or seat in answered:
                turn.prompt_digest = digest
                turn.prompt_id += 1
                changed[seat] = numbered(prompt, turn.prompt_id, moves)
        elif turn.prompt_digest:
            turn.prompt_digest, changed[seat] = b"", None
    return changed


def numbered(prompt: Prompt, number: int, moves: Any) -> PromptView:
    """Build a prompt's view. `moves` need only encode as the protocol's list of maps."""
    if not prompt.open and prompt.default is None:
        return PromptView(number, prompt.key, prompt.args, prompt.optional, moves)
    fields = msgspec.convert(msgspec.to_builtins(prompt.open), dict[str, OpenField])
    rare = fields or UNSET, msgspec.to_builtins(prompt.default) or UNSET
    return PromptView(number, prompt.key, prompt.args, prompt.optional, moves, *rare)


def would_be_final(match: Match, seat: int, move: Move) -> bool:
    """Try the move on a redeal, so that the answer gives no secret away."""
    trial = match.redealt(seat, Random())
    return trial.play(seat, move).barrier or trial.result is not None


def already_applied(turn: Turn, prompt_id: int, move: dict[str, Scalar]) -> int | None:
    """Give the `seq` that applied this move, if it is a repeat of the seat's last."""
    last = turn.last_move
    return last.seq if last and last.prompt == prompt_id and same_move(last.move, move) else None
