"""What a table's viewers have been shown, and the ops that bring them up to date."""

import zlib
from itertools import compress, count
from operator import ne
from typing import Any

import msgspec

from tableside_protocol.diffing import as_sent, copied, update
from tableside_protocol.patch import Op
from tableside_protocol.values import Message
from tableside_server.tables.record import Checkpoint

Ops = tuple[list[Op], list[list[Op]]]
"""The first are for everyone, and the others for each seat."""

_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder().decode
_MOVING = ("waiting", "clock", "undo")


class Views:
    """A copy of the views in the game's own types, which is quicker to compare than to encode.

    Prompts are neither here nor in the journal: they are large, and follow from the state.
    """

    __slots__ = ("_moving", "_privates", "_public", "_settled", "_settled_checksum", "checksum")

    def __init__(self, table: Message | None, public: Any, privates: list[Any]) -> None:
        self._settled = b""
        """The fields of `table` that a move in mid-game leaves alone are kept encoded."""
        self._settled_checksum = 0
        self._moving: Message = {}
        self._public, self._privates = copied(public), copied(privates)
        if table:
            self._keep(copied(table))
        self.checksum = zlib.crc32(_encode((public, privates)), self._settled_checksum)
        """On loading, it shows whether today's code gives the views that were last sent."""

    def update(self, table: Message, public: Any, privates: list[Any]) -> Ops:
        ops: list[Op] = []
        if self._settled:
            update(self._table(), table, ["table"], ops, exactly=True)
        else:
            ops += [["table"], table], [["public"], None]
        self._keep(copied(table))
        # Seats come and go only before the start, when none has been shown anything of its own.
        if len(privates) != len(self._privates):
            self._privates = [None] * len(privates)
        return self._update_game(public, privates, ops)

    def update_after_move(self, moving: Message, public: Any, privates: list[Any]) -> Ops:
        """Take only the fields of `table` that a move in mid-game can change, and keep them."""
        before, self._moving = self._moving, moving
        ops = [[["table", key], value] for key, value in moving.items() if value != before[key]]
        return self._update_game(public, privates, ops)

    def checkpoint(self, seq: int) -> Checkpoint:
        return Checkpoint(seq, self._shared(), as_sent(self._privates))

    def seen_from(self, seat: int | None) -> Message:
        private = None if seat is None else as_sent(self._privates[seat])
        return {**self._shared(), "you": seat, "private": private}

    def _update_game(self, public: Any, privates: list[Any], shared_ops: list[Op]) -> Ops:
        private_ops: list[list[Op]] = [[] for _ in privates]
        copies = self._privates
        self._public = update(self._public, public, ["public"], shared_ops)
        for seat in compress(count(), map(ne, copies, privates)):
            copies[seat] = update(copies[seat], privates[seat], ["private"], private_ops[seat])
        encoded = _encode((public, privates))
        if _encode((self._public, copies)) != encoded:
            self._public = update(self._public, public, ["public"], shared_ops, exactly=True)
            for seat, own in enumerate(privates):
                copies[seat] = update(
                    copies[seat], own, ["private"], private_ops[seat], exactly=True
                )
        self.checksum = zlib.crc32(encoded, self._settled_checksum)
        return shared_ops, private_ops

    def _keep(self, table: Message) -> None:
        self._moving = {key: table.pop(key) for key in _MOVING if key in table}
        self._settled = _encode(table)
        self._settled_checksum = zlib.crc32(self._settled)

    def _table(self) -> Message:
        return {**_decode(self._settled), **as_sent(self._moving)}

    def _shared(self) -> Message:
        return {"table": self._table(), "public": as_sent(self._public)}
