"""One change to a table: what to store, and the patch that each viewer then gets."""

from msgspec import Struct

from tableside_protocol.values import Message
from tableside_protocol.view import PromptView
from tableside_server.tables.record import Entry, Save


class Change(Struct, frozen=True):
    """It has been made in memory. Store `save` before anyone gets a `patch`."""

    save: Save
    entry: Entry | None = None
    """It is None if viewers are shown nothing."""
    new_prompts: dict[int, PromptView | None] = {}
    reseated: dict[int, int] = {}
    """This leads from old seat to new, when people change seats."""

    def patches(self) -> dict[int | None, Message]:
        """Give the spectators' patch under None, and that of each seat that gets another."""
        entry = self.entry
        assert entry is not None
        common = {"type": "patch", "seq": self.save.seq, "ops": entry.shared_ops, "events": ()}
        own_events = set()
        if entry.events:
            common["events"] = [event.body for event in entry.events if event.only_for is None]
            own_events = {event.only_for for event in entry.events}
        if entry.forgets:
            common["forgets"] = True

        patches: dict[int | None, Message] = {None: common}
        for seat, own_ops in enumerate(entry.private_ops):
            if seat in self.new_prompts:
                own_ops = [*own_ops, [["prompt"], self.new_prompts[seat]]]
            if own_ops or seat in own_events:
                patches[seat] = patch = common | {"ops": entry.shared_ops + own_ops}
                if seat in own_events:
                    patch["events"] = [event.body for event in entry.events if event.reaches(seat)]
        # This happens only before the start, when no seat has anything of its own.
        for old, new in self.reseated.items():
            patches[old] = common | {"ops": [*entry.shared_ops, [["you"], new]]}
        return patches
