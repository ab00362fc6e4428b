"""Numbering and answering prompts. Ids are counted by seat, so they say nothing of other seats'."""

import hashlib
from collections.abc import Container, Sequence
from random import Random
from typing import Any

import msgspec

from tableside_protocol.codec import Packed
from tableside_protocol.view import PromptView
from tableside_server.kit import Move, Prompt
from tableside_server.kit.match import Match
from tableside_server.tables.record import Turn

_encode = msgspec.msgpack.Encoder().encode


def renumber(
    turns: list[Turn], prompts: Sequence[Prompt | None], answered: Container[int | None]
) -> dict[int, PromptView | None]:
    """Give a new id to each prompt that was answered or has changed, and return those prompts."""
    changed: dict[int, PromptView | None] = {}
    for seat, prompt in enumerate(prompts):
        turn = turns[seat]
        if prompt:
            moves = Packed(prompt.moves)
            content = _encode((prompt.key, prompt.args, prompt.optional)) + moves.msgpack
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
    return PromptView(number, prompt.key, prompt.args, prompt.optional, moves)


def would_be_final(match: Match, seat: int, move: Move) -> bool:
    """Try the move on a redeal, so that the answer gives no secret away."""
    trial = match.redealt(seat, Random())
    return trial.play(seat, move).barrier or trial.result is not None
