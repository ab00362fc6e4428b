"""What a store needs of a database. Queries are in the SQL that SQLite and PostgreSQL share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from tableside_protocol import TablesideError

FORMAT_VERSION = 2
# Old builds of SQLite take 999 values in a statement.
MOST_VALUES = 990

Row = Sequence[Any]


class StoreError(TablesideError):
    """The call certainly changed nothing."""


class StoreDown(StoreError):
    """The trouble is with the whole database, so other writes would fare no better."""


class Conflict(StoreError):
    """The write does not fit what is stored. The database itself is well."""


class OutcomeUnknown(TablesideError):
    """A write may or may not have been stored. Only reading it back can tell."""


class Database(ABC):
    """One connection, for one thread at a time. Its methods raise `StoreError`."""

    where: str
    """This is for messages. It holds no password."""
    version: int
    """This is its format. Only a server's own is upgraded when it is opened."""
    AGAINST_DELETION = ""
    """After a SELECT, this keeps others from deleting its rows until the transaction ends."""

    @abstractmethod
    def select(self, query: str, *values: object) -> list[Any]: ...

    @abstractmethod
    def stream(self, query: str) -> Iterator[list[Any]]:
        """Read more rows than would fit in memory, in batches."""

    @abstractmethod
    def execute(self, query: str, *values: object) -> int:
        """Run a statement, and say how many rows it changed."""

    @abstractmethod
    def insert_numbered(self, table: str) -> int:
        """Insert a row of defaults, and give its id."""

    @abstractmethod
    def create_tables(self) -> None:
        """Run `schema.sql`, within the transaction."""

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def begin_snapshot(self) -> None:
        """From now on, read the database as it stands at this moment."""

    @abstractmethod
    def commit(self) -> None:
        """Commit durably. This may raise `OutcomeUnknown`."""

    @abstractmethod
    def roll_back(self) -> None:
        """It never raises."""

    @abstractmethod
    def count_on(self, table: str) -> None:
        """Give new rows higher ids than those that were put in with ids of their own."""

    @abstractmethod
    def close(self) -> None: ...

    def tell_other_nodes(self, news: str) -> None:  # noqa: B027
        """Pass this on when the transaction commits. A lone server has nobody to tell."""

    def insert(self, into: str, rows: Sequence[Row], on_conflict: str = "") -> int:
        """Insert the rows in few statements, and say how many were written."""
        at_once, written = MOST_VALUES // len(rows[0]) if rows else 1, 0
        for start in range(0, len(rows), at_once):
            some = rows[start : start + at_once]
            values = [value for row in some for value in row]
            written += self.execute(_insertion(into, len(some), len(some[0]), on_conflict), *values)
        return written


@cache
def _insertion(into: str, rows: int, columns: int, on_conflict: str) -> str:
    row = f"({','.join('?' * columns)})"
    return f"INSERT INTO {into} VALUES {','.join([row] * rows)} {on_conflict}"


def check_version(version: int) -> None:
    if version > FORMAT_VERSION:
        raise StoreError(f"a newer Tableside wrote it (format {version}), so upgrade this one")
