"""Flags that can also be given in the environment, and those that say where the store is."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import platformdirs
from typer import Context, Option

from tableside_protocol import TablesideError
from tableside_server.storage.database import Database
from tableside_server.storage.sqlite import FILE_NAME, Sqlite


def flag(name: str, meaning: str, **details: Any) -> Any:
    variable = "TABLESIDE_" + name.upper().replace("-", "_")
    return Option(f"--{name}", help=meaning, envvar=variable, show_envvar=False, **details)


Data = Annotated[
    Path | None,
    flag("data", "Where games are kept.", metavar="DIR", show_default="your user data folder"),
]
DatabaseUrl = Annotated[
    str | None, flag("database", "Keep games in PostgreSQL instead.", metavar="postgresql://...")
]


def _unless_a_folder_was_typed(context: Context, url: str | None) -> str | None:
    data, database = (context.get_parameter_source(name) for name in ("data", "database"))
    outranked = data and database and (data.name, database.name) == ("COMMANDLINE", "ENVIRONMENT")
    return None if outranked else url


# For a command that works on one store or the other.
OrDatabaseUrl = Annotated[
    str | None,
    flag(
        "database",
        "Or their PostgreSQL.",
        metavar="postgresql://...",
        callback=_unless_a_folder_was_typed,
    ),
]


def data_folder(data: Path | None) -> Path:
    usual = platformdirs.user_data_path("tableside", appauthor=False) / "server"
    return (data or usual).expanduser()


@contextmanager
def needing_the_driver() -> Iterator[None]:
    try:
        yield
    except ImportError:
        how = f'{sys.executable} -m pip install ".[postgres]"'
        raise TablesideError(f"PostgreSQL needs a driver. In the clone, run: {how}") from None


def open_database(data: Path | None, url: str | None, *, to_keep: bool) -> Database:
    """Open the database. With `to_keep`, create it if need be, and lock a data folder."""
    if url:
        with needing_the_driver():
            from tableside_server.storage.postgres import Postgres
        return Postgres(url, create=to_keep, serving=to_keep)
    folder = data_folder(data)
    return Sqlite.held(folder) if to_keep else Sqlite(folder / FILE_NAME, create=False)
