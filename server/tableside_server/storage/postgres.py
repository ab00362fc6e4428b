"""The database that several nodes share."""

import itertools
import re
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.errors import DuplicateTable, LockNotAvailable, ReadOnlySqlTransaction
from psycopg.types.numeric import Int8BinaryDumper

from tableside_server.storage.database import (
    FORMAT_VERSION,
    Database,
    OutcomeUnknown,
    StoreDown,
    StoreError,
    check_version,
)

RECONNECT_SECONDS = 0.2
_SET_UP_LOCK = 0x54424C53
# So that a database that has gone silent is noticed. The URL may say otherwise.
_USUAL = {
    "application_name": "tableside",
    "connect_timeout": 3,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "tcp_user_timeout": 5000,
}
# SQL_ASCII converts nothing, so it gives back the UTF-8 that it was given.
_ENCODINGS_FOR_ANY_TEXT = ("UTF8", "SQL_ASCII")
_SESSION = """
    SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '2s';
    -- A node that freezes in mid-transaction must lose its locks before its lease runs out.
    SET idle_in_transaction_session_timeout = '3s';
    SELECT set_config('synchronous_commit', 'on', FALSE)
        WHERE current_setting('synchronous_commit') = 'off';
"""


def connection_string(url: str, *, serving: bool = True) -> str:
    """A connection that is for serving is made only to a database that takes writes."""
    # Part of such a password would be taken for the host, and so be shown in messages.
    if re.search(r"://.*[/@].*@", url):
        raise StoreError("In a database's URL, write a password's / as %2F, and its @ as %40.")
    usual = _USUAL | ({"target_session_attrs": "read-write"} if serving else {})
    try:
        # Without an encoding, the driver gives a SQL_ASCII database's text as bytes.
        settings = usual | conninfo_to_dict(url) | {"client_encoding": "UTF8"}
        return make_conninfo(**settings)  # type: ignore[arg-type]
    except (psycopg.Error, UnicodeError):
        # The driver's own message would repeat the password.
        raise StoreError("--database takes postgresql://USER:PASSWORD@HOST:PORT/NAME.") from None


def has_become_read_only(db: psycopg.Connection[Any]) -> bool:
    """From PostgreSQL 14, the answer to each statement says so, and this costs no query."""
    return db.pgconn.parameter_status(b"default_transaction_read_only") == b"on"


class Postgres(Database):
    """It connects again by itself, between transactions."""

    def __init__(self, url: str, *, create: bool, serving: bool = True) -> None:
        """When not `serving`, as for a backup, a replica or any encoding will do."""
        self._serving = serving
        self._how = connection_string(url, serving=serving)
        parts = conninfo_to_dict(self._how)
        place = ":".join(str(parts[part]) for part in ("host", "port") if part in parts)
        self.where = f"postgresql://{place}/{parts.get('dbname', '')}"
        self._db: psycopg.Connection[Any] | None = None
        self._in_transaction = False
        self._down: tuple[float, str] = 0, ""
        """Until when not to try again, and why."""
        try:
            self._prepare(create)
        except (StoreError, OutcomeUnknown, psycopg.Error) as error:
            self.close()
            foreign = isinstance(error, DuplicateTable)
            cause = "it is not a Tableside database" if foreign else first_line(error)
            raise StoreError(f"Can't use {self.where}: {cause}.") from None

    def select(self, query: str, *values: object) -> list[Any]:
        return self._run(query, values).fetchall()

    def stream(self, query: str) -> Iterator[list[Any]]:
        self.execute(f"DECLARE copying NO SCROLL CURSOR FOR {query}")
        while rows := self.select("FETCH 1000 FROM copying"):
            yield rows
        self.execute("CLOSE copying")

    def execute(self, query: str, *values: object) -> int:
        return self._run(query, values).rowcount

    def begin(self) -> None:
        self.execute("BEGIN")
        self._in_transaction = True

    def begin_snapshot(self) -> None:
        self.begin()
        self.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        self.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        self.select("SELECT 1 FROM alive")

    def commit(self) -> None:
        try:
            self.execute("COMMIT")
        except StoreError as error:
            raise OutcomeUnknown(str(error)) from None
        self._in_transaction = False

    def roll_back(self) -> None:
        self._in_transaction = False
        if self._db:
            with suppress(psycopg.Error):
                self._db.rollback()

    def count_on(self, table: str) -> None:
        counter = f"pg_get_serial_sequence('{table}', 'id')"
        self.select(f"SELECT setval({counter}, max(id)) FROM {table}")

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _run(self, query: str, values: Sequence[object]) -> psycopg.Cursor[Any]:
        # Outside a transaction there is only a read or a BEGIN, which is safe to try twice.
        may_be_stale = self._db is not None and not self._in_transaction
        db = self._connection()
        try:
            prepare = None if values else False
            cursor = db.execute(_numbered(query), values or None, prepare=prepare)
        except psycopg.Error as error:
            # A primary that was demoted: by now its address may lead to the new one.
            if db.closed or isinstance(error, ReadOnlySqlTransaction):
                self.close()
                if may_be_stale:
                    return self._run(query, values)
            down = db.closed or isinstance(error, LockNotAvailable)
            raise (StoreDown if down else StoreError)(first_line(error)) from None
        if may_be_stale and self._serving and has_become_read_only(db):
            self.close()
            return self._run(query, values)
        return cursor

    def _connection(self) -> psycopg.Connection[Any]:
        if self._db:
            return self._db
        until, cause = self._down
        if time.monotonic() < until:
            raise StoreDown(cause)
        try:
            self._db = psycopg.connect(self._how, autocommit=True, cursor_factory=psycopg.RawCursor)
            # One type for every integer, so that a statement is prepared only once.
            self._db.adapters.register_dumper(int, Int8BinaryDumper)
            self._db.execute(_SESSION)
        except psycopg.Error as error:
            self.close()
            self._down = time.monotonic() + RECONNECT_SECONDS, first_line(error)
            raise StoreDown(self._down[1]) from None
        return self._db

    def _prepare(self, create: bool) -> None:
        ((encoding,),) = self.select("SHOW server_encoding")
        if self._serving and encoding not in _ENCODINGS_FOR_ANY_TEXT:
            remedy = "Make one with `createdb --encoding UTF8 --locale C --template template0`"
            raise StoreError(f"its encoding, {encoding}, can't hold every name. {remedy}")
        self.begin()
        # Nodes may well start at the same moment.
        self.execute("SET LOCAL lock_timeout = '30s'")
        self.select("SELECT pg_advisory_xact_lock(?)", _SET_UP_LOCK)
        if self.select("SELECT 1 WHERE to_regclass('tableside') IS NULL"):
            if not create:
                raise StoreError("it is not a Tableside database")
            self._connection().execute((files(__package__) / "postgres.sql").read_bytes())
            self.insert("tableside", [(FORMAT_VERSION, secrets.token_bytes(32))])
        check_version(*self.select("SELECT format FROM tableside")[0])
        self.commit()


@cache
def _numbered(query: str) -> bytes:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", query).encode()


def first_line(error: Exception) -> str:
    """The lines after it may quote a row, and so a hidden card."""
    return str(error).partition("\n")[0].rstrip(".")
