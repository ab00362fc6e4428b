"""A real SQLite database in memory that can fail, and a store that has no thread."""

import sqlite3
from unittest import mock

from tableside_server.storage.commits import Commit
from tableside_server.storage.database import Conflict, OutcomeUnknown, StoreDown, StoreError
from tableside_server.storage.sqlite import Sqlite
from tableside_server.storage.store import Store


class Disk(Sqlite):
    """It outlives the server's restarts."""

    def __init__(self):
        self.where = "memory"
        self.trouble = None
        """It is None, "full", "unreadable", "unsure and stored" or "unsure and lost"."""
        self.commits = 0
        self._db = self.connection = sqlite3.connect(":memory:", isolation_level=None)
        self._prepare(create=True)

    def select(self, query, *values):
        if self.trouble == "unreadable":
            raise StoreError("disk I/O error")
        return super().select(query, *values)

    def begin(self):
        if self.trouble == "unreadable":
            raise StoreError("disk I/O error")
        super().begin()

    def commit(self):
        if self.trouble == "full":
            raise StoreDown("database or disk is full")
        if self.trouble != "unsure and lost":
            super().commit()
            self.commits += 1
        if self.trouble:
            raise OutcomeUnknown("disk I/O error")


class SteppedStore(Store):
    """A batch is carried out, and later answered, only when the simulation says so."""

    def __init__(self, disk, clock, on_stored, on_failed_write):
        with mock.patch("threading.Thread", _NoThread):
            super().__init__(disk, clock)
        self.unanswered = []
        self._on_stored = on_stored
        self._on_failed_write = on_failed_write

    @property
    def has_batch(self):
        return not self._batches.empty()

    def carry_out_one(self):
        batch = self._batches.get_nowait()
        self._carry_out(batch)
        self.unanswered.append(batch)

    def answer(self):
        batches, self.unanswered = self.unanswered, []
        self._answer(batches)

    def _transact(self, calls):
        before = self._db.commits
        try:
            super()._transact(calls)
        finally:
            if self._db.commits != before:
                self._on_stored([call.work for call in calls if isinstance(call.work, Commit)])

    def _tell(self, results):
        for call, result in results:
            if call.writes and isinstance(result, Exception) and not isinstance(result, Conflict):
                self._on_failed_write()
        super()._tell(results)


class _NoThread:
    def __init__(self, **_):
        pass

    def start(self):
        pass
