"""Bringing a table into memory, with the views that were last sent from it."""

import asyncio

import structlog
from msgspec import Struct

from tableside_protocol import Refused
from tableside_server.rooms.parts import RoomParts
from tableside_server.settings import HISTORY_PAGE, LOADING_AT_ONCE
from tableside_server.storage import queries
from tableside_server.storage.store import Store
from tableside_server.tables.history import Fold
from tableside_server.tables.loading import MissingGame, load_table, read_journal, reading
from tableside_server.tables.table import Table
from tableside_server.tables.views import Views

log = structlog.get_logger()


class Loaded(Struct):
    number: int
    table: Table
    last_sent: Views


def no_such_table(code: str) -> Refused:
    return Refused("not_found", f"There is no table {code[:20]!r}.")


class Loader:
    def __init__(self, parts: RoomParts) -> None:
        self._parts = parts
        self._places = asyncio.Semaphore(LOADING_AT_ONCE)

    async def load(self, code: str) -> Loaded:
        store = self._parts.store
        async with self._places:
            saved = await store.read(queries.load, code)
            if saved is None:
                raise no_such_table(code)
            try:
                table = load_table(self._parts.games, saved)
            except MissingGame as missing:
                log.warning("a table's game is not installed", table=code, game=missing.game)
                raise
            views = table.look()
            if views.checksum != table.progress.views_checksum:
                views = await last_sent(store, table)
        return Loaded(saved.number, table, views)


async def last_sent(store: Store, table: Table) -> Views:
    """Add up the journal, a page at a time so that other tables are not held up."""
    fold, every = Fold(len(table.record.seats)), range(table.progress.seq + 1)
    for start in every[::HISTORY_PAGE]:
        seqs = every[start : start + HISTORY_PAGE]
        rows = await store.read(queries.journal, table.record.code, seqs)
        with reading("journal"):
            fold.add(read_journal(rows, seqs))
    table.record.forgot_at = fold.forgot_at  # Store format 1 did not note it.
    with reading("journal"):
        views = fold.views()
        return Views(views.shared["table"], views.shared["public"], views.privates)
