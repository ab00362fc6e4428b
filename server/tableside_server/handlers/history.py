"""A page of a table's history. It is read outside the queue, since a journal only grows."""

import msgspec

from tableside_protocol import Refused, requests
from tableside_protocol.values import Message
from tableside_server.handlers.services import Services
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.settings import HISTORY_PAGE
from tableside_server.storage import queries
from tableside_server.tables.history import as_seen, first_seq, revealed
from tableside_server.tables.loading import read_journal
from tableside_server.tables.table import Table


async def history(services: Services, viewer: Viewer, request: requests.History) -> Message:
    def look(table: Table, _: Audience) -> Outcome:
        if request.everything and table.record.status != "finished":
            raise Refused("not_allowed", "Everything is revealed only once the game is over.")
        record = msgspec.structs.replace(table.record)
        return Outcome(reply={"record": record, "last": table.progress.seq, "seat": viewer.seat})

    record, last, seat = (await services.at_own_table(viewer, look)).values()
    first = max(first_seq(record), 0 if request.after is None else min(request.after, last) + 1)
    seqs = range(first, last + 1)[:HISTORY_PAGE]
    entries = read_journal(await services.store.read(queries.journal, record.code, seqs), seqs)
    steps = (revealed if request.everything else as_seen)(record, entries, seat)
    return {
        "steps": msgspec.to_builtins(steps),
        "next": seqs[-1] if seqs and seqs[-1] < last else None,
        "rules": record.rules,
    }
