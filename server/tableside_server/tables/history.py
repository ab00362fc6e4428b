"""A table's past, from its journal: as one viewer saw it, or with everything revealed."""

from collections.abc import Iterable

from tableside_protocol import diff, patched
from tableside_protocol.game_file import Step
from tableside_protocol.patch import Op
from tableside_protocol.values import Message
from tableside_server.tables.record import Checkpoint, Entry, Record

Entries = Iterable[tuple[int, Entry]]
"""They are a run of the journal, each with its `seq`."""


def first_seq(record: Record) -> int:
    """Say where the history starts. A game can make its players forget until it is over."""
    return record.forgot_at.seq if record.forgot_at and record.status != "finished" else 0


def as_seen(record: Record, entries: Entries, viewer: int | None) -> list[Step]:
    """Give the patches that this viewer was sent, without their prompts."""
    steps, start = [], first_seq(record)
    for seq, entry in entries:
        if seq == start > 0 and (point := record.forgot_at):
            private = None if viewer is None else point.privates[viewer]
            view = {"you": viewer, "private": private, "prompt": None, **point.shared}
            steps.append(Step(seq, diff({}, view), []))
        elif seq >= start:
            events = [event.body for event in entry.events if event.reaches(viewer)]
            steps.append(Step(seq, _ops_for(viewer, seq, entry), events))
    return steps


def revealed(record: Record, entries: Entries, viewer: int | None) -> list[Step]:
    """Give every seat's private view, every event, the moves and the luck of a finished game."""
    steps = []
    for seq, entry in entries:
        ops = _ops_for(viewer, seq, entry)
        if seq == 0:
            ops.append([["privates"], [None] * len(record.seats)])
        for seat, own in enumerate(entry.private_ops):
            ops += [[["privates", seat, *path[1:]], *value] for path, *value in own]
        events = [
            event.body if event.only_for is None else event.body | {"only_for": event.only_for}
            for event in entry.events
        ]
        steps.append(Step(seq, ops, events, entry.seat, entry.move, entry.undone, entry.luck))
    return steps


def _ops_for(viewer: int | None, seq: int, entry: Entry) -> list[Op]:
    opening: list[Op] = [[["you"], viewer], [["private"], None], [["prompt"], None]]
    own = entry.private_ops[viewer] if viewer is not None and any(entry.private_ops) else []
    return [*opening * (seq == 0), *entry.shared_ops, *own]


class Fold:
    """The views that a journal adds up to. It is fed a page at a time."""

    def __init__(self, seats: int) -> None:
        self.forgot_at: Checkpoint | None = None
        self._seq = -1
        self._shared: Message = {}
        self._privates: list[Message] = [{"private": None}] * seats

    def add(self, entries: Entries) -> None:
        for seq, entry in entries:
            self._seq, self._shared = seq, patched(self._shared, entry.shared_ops)
            if any(entry.private_ops):
                pairs = zip(self._privates, entry.private_ops, strict=True)
                self._privates = [patched(*pair) for pair in pairs]
            if entry.forgets:
                self.forgot_at = self.views()

    def views(self) -> Checkpoint:
        return Checkpoint(self._seq, self._shared, [own["private"] for own in self._privates])
