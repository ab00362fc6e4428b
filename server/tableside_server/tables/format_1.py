"""Reading a record from store format 1, which held the table's progress and undo states too."""

import msgspec
from msgspec import Struct

from tableside_protocol.values import Scalar
from tableside_server.tables.record import LastMove, Progress, Turn


class _LastMove(Struct):
    prompt: int
    move: dict[str, Scalar]
    seq: int


class _Seat(Struct):
    prompt_id: int = 0
    prompt_digest: bytes = b""
    last_move: _LastMove | None = None
    deadline: int | None = None


class _Earlier(Struct):
    state: bytes
    deadline: int | None


class _Record(Struct):
    seats: list[_Seat | None]
    seq: int
    undo_seat: int | None = None
    undo_states: list[_Earlier] = []


def progress_and_undo_states(record: bytes) -> tuple[Progress, list[bytes]]:
    old = msgspec.msgpack.decode(record, type=_Record)
    turns = [_turn(seat or _Seat()) for seat in old.seats]
    deadlines = [earlier.deadline for earlier in old.undo_states]
    states = [earlier.state for earlier in old.undo_states]
    return Progress(old.seq, turns, old.undo_seat, deadlines), states


def _turn(seat: _Seat) -> Turn:
    last = seat.last_move
    last_move = LastMove(last.prompt, last.move, last.seq) if last else None
    return Turn(seat.prompt_id, seat.prompt_digest, last_move, seat.deadline)
