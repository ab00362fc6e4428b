"""What a table's viewers have been shown, and the patch that brings each of them up to date."""

import hashlib
from collections.abc import Iterable
from itertools import repeat

import msgspec
from msgspec import Struct

from tableside_protocol import diff, patched
from tableside_protocol.patch import Op
from tableside_protocol.values import Message
from tableside_protocol.view import PromptView
from tableside_server.tables.record import Entry, Save

_encode, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder().decode
_NO_PRIVATE = _encode({"private": None})
_MOVING = ("waiting", "clock", "undo")


class Shown(Struct, frozen=True):
    """As JSON: with many tables in play, decoding a view is quicker than finding it in memory.

    Prompts are neither here nor in the journal: they are large, and follow from the state.
    """

    settled: bytes
    """The fields of `table` that a move in mid-game leaves alone."""
    moving: bytes
    """Its other fields, and `public`."""
    privates: list[bytes]

    @classmethod
    def of(cls, table: Message, public: object, privates: Iterable[object]) -> "Shown":
        settled = {key: value for key, value in table.items() if key not in _MOVING}
        moving = {key: table[key] for key in _MOVING if key in table}
        return cls(_encode(settled), b"", []).moved(moving, public, privates)

    @classmethod
    def from_journal(cls, seats: int, entries: Iterable[Entry]) -> "Shown":
        shared: Message = {}
        privates: list[Message] = [{"private": None}] * seats
        for entry in entries:
            shared = patched(shared, entry.shared_ops)
            if any(entry.private_ops):
                pairs = zip(privates, entry.private_ops, strict=True)
                privates = [patched(*pair) for pair in pairs]
        return cls.of(shared["table"], shared["public"], [own["private"] for own in privates])

    def moved(self, table: Message, public: object, privates: Iterable[object]) -> "Shown":
        """`table` has only the fields that a move may change."""
        moving = _encode({"table": table, "public": public})
        return Shown(self.settled, moving, [_encode({"private": own}) for own in privates])

    def digest(self) -> bytes:
        return hashlib.sha256(b"".join([self.settled, self.moving, *self.privates])).digest()[:16]

    def view(self, seat: int | None, prompt: PromptView | None) -> Message:
        private = _decode(_NO_PRIVATE if seat is None else self.privates[seat])
        return {**self._shared(), "you": seat, **private, "prompt": prompt}

    def ops_to(self, new: "Shown") -> tuple[list[Op], list[list[Op]]]:
        """The shared part is diffed once, however many are watching."""
        if self.settled == new.settled:
            shared_ops = diff(_decode(self.moving), _decode(new.moving))
        else:
            shared_ops = diff(self._shared(), new._shared())
        # Seats come and go only before the start, when none has been shown anything of its own.
        same_seats = len(self.privates) == len(new.privates)
        pairs = zip(
            self.privates if same_seats else repeat(_NO_PRIVATE), new.privates, strict=False
        )
        return shared_ops, [[] if a == b else diff(_decode(a), _decode(b)) for a, b in pairs]

    def _shared(self) -> Message:
        shared: Message = _decode(self.moving)
        if shared:
            shared["table"] = _decode(self.settled) | shared["table"]
        return shared


NOTHING_SHOWN = Shown(b"", b"{}", [])


class Change(Struct, frozen=True):
    """A change that has been made in memory. Store `save` before anyone gets a `patch`."""

    save: Save
    entry: Entry
    new_prompts: dict[int, PromptView | None]
    reseated: dict[int, int] = {}
    """From old seat to new, when a table shrinks."""

    def patch(self, seat: int | None) -> Message:
        entry = self.entry
        ops = entry.shared_ops
        if seat is not None:
            if seat in self.reseated:
                seat = self.reseated[seat]
                ops = [*ops, [["you"], seat]]
            ops = ops + entry.private_ops[seat]
            if seat in self.new_prompts:
                ops.append([["prompt"], self.new_prompts[seat]])
        events = (
            [event.body for event in entry.events if event.reaches(seat)] if entry.events else ()
        )
        patch = {"type": "patch", "seq": self.save.seq, "ops": ops, "events": events}
        return patch | {"forgets": True} if entry.forgets else patch
