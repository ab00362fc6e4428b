"""The embedded database: one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, Self

import filelock
import structlog

from tableside_server.storage import formats
from tableside_server.storage.database import (
    FORMAT_VERSION,
    Database,
    OutcomeUnknown,
    StoreDown,
    StoreError,
    check_version,
)

log = structlog.get_logger()

FILE_NAME = "tableside.db"
# "TBLS", so that some other program's database is never written to.
APPLICATION_ID = 0x54424C53
LOCKED_SECONDS: float = 2


class Sqlite(Database):
    def __init__(self, file: Path, *, create: bool, lock: filelock.BaseFileLock | None = None):
        self.where = str(file)
        try:
            with ExitStack() as stack:
                if create:
                    # The file holds every hand and seed, so it is for its owner alone.
                    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                else:
                    file.stat()
                if lock:
                    stack.enter_context(lock.acquire(blocking=False))
                if not file.exists():
                    file.touch(mode=0o600)
                self._db = sqlite3.connect(
                    file,
                    timeout=LOCKED_SECONDS,
                    isolation_level=None,
                    check_same_thread=False,
                    cached_statements=512,
                )
                stack.callback(self._db.close)
                self._prepare(create)
                self._closing = stack.pop_all()
        except filelock.Timeout:
            raise StoreError(
                f"Another server is using {file.parent}. Stop it, or choose a folder with --data."
            ) from None
        except (OSError, sqlite3.Error, StoreError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StoreError(f"Can't use {file}: {cause}.") from None

    @classmethod
    def held(cls, folder: Path, *, create: bool = True) -> Self:
        """Open a data folder's database, so that no server can use it until this is closed."""
        lock = filelock.FileLock(folder / "server.lock", thread_local=False)
        return cls(folder / FILE_NAME, create=create, lock=lock)

    def select(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise _translated(error) from None

    def stream(self, query: str) -> Iterator[list[Any]]:
        try:
            cursor = self._db.execute(query)
            while rows := cursor.fetchmany(1000):
                yield rows
        except sqlite3.Error as error:
            raise _translated(error) from None

    def execute(self, query: str, *values: object) -> int:
        try:
            return self._db.execute(query, values).rowcount
        except sqlite3.Error as error:
            raise _translated(error) from None

    def insert_numbered(self, table: str) -> int:
        self.execute(f"INSERT INTO {table} DEFAULT VALUES")
        return int(self.select("SELECT last_insert_rowid()")[0][0])

    def create_tables(self) -> None:
        # One at a time, since `executescript` would first commit the transaction.
        for statement in formats.script("schema.sql").split(";\n"):
            self.execute(statement)

    def begin(self) -> None:
        self.execute("BEGIN IMMEDIATE")

    def begin_snapshot(self) -> None:
        self.execute("BEGIN")
        self.select("SELECT 1 FROM alive")

    def commit(self) -> None:
        try:
            self._db.commit()
        except sqlite3.Error as error:
            trouble = _translated(error)
            nothing_written = isinstance(trouble, StoreDown)
            raise trouble if nothing_written else OutcomeUnknown(str(error)) from None

    def roll_back(self) -> None:
        with suppress(sqlite3.Error):
            self._db.rollback()

    def count_on(self, table: str) -> None:
        """SQLite does so by itself."""

    def close(self) -> None:
        self._closing.close()

    def _prepare(self, create: bool) -> None:
        db = self._db
        (application,) = db.execute("PRAGMA application_id").fetchone()
        empty = db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
        if application != APPLICATION_ID and not (empty and create):
            raise StoreError("it is not a Tableside database")
        (self.version,) = db.execute("PRAGMA user_version").fetchone()
        check_version(self.version)

        if create:
            db.execute("PRAGMA journal_mode = WAL")
        # Anything less may lose an acknowledged move in a power cut. macOS needs both.
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")
        if create and self.version < FORMAT_VERSION:
            if not empty:
                self._keep_a_copy()
            # Some builds start with them on, and dropping `tables` would then empty the journal.
            db.execute("PRAGMA foreign_keys = OFF")
            self.begin()
            (Sqlite.create_tables if empty else formats.upgrade_format_1)(self)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            db.commit()
            self.version = FORMAT_VERSION
        db.execute("PRAGMA foreign_keys = ON")
        # So that a write never needs a file descriptor, of which there may be none left.
        db.execute("PRAGMA temp_store = MEMORY")

    def _keep_a_copy(self) -> None:
        """Copy the file before an upgrade. The copy gets its name only once it is whole."""
        kept = Path(f"{self.where}.format-{self.version}")
        draft = Path(f"{kept}.partial")
        _remove_database(draft)
        try:
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(draft)) as copy:
                self._db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            draft.replace(kept)
        finally:
            _remove_database(draft)  # Part of a copy must not keep a disk full.
        log.info("upgrading the store", from_format=self.version, copy=str(kept))


def _remove_database(file: Path) -> None:
    for ending in ("", "-journal", "-wal", "-shm"):
        Path(f"{file}{ending}").unlink(missing_ok=True)


def _translated(error: sqlite3.Error) -> StoreError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    down = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY)
    return (StoreDown if down else StoreError)(str(error))
