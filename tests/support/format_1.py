"""The released store of format 1, in either database, and ways to tell that a store is whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

from tableside_server.commands.flags import open_database
from tableside_server.storage.sqlite import FILE_NAME

RELEASED = Path(__file__).parents[1] / "server" / "storage" / "released"
TABLES = json.loads((RELEASED / "format-1.json").read_text("utf-8"))

_POSTGRES_SCHEMA = """
    SELECT concat_ws(' ', table_name, ordinal_position, column_name, data_type, is_nullable,
        column_default, identity_generation)
        FROM information_schema.columns WHERE table_schema = 'public'
    UNION ALL SELECT concat_ws(' ', relname, relkind, reloptions)
        FROM pg_class WHERE relnamespace = 'public'::regnamespace
    UNION ALL SELECT concat_ws(' ', conname, pg_get_constraintdef(oid))
        FROM pg_constraint WHERE connamespace = 'public'::regnamespace
    UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    UNION ALL SELECT pg_get_functiondef(oid)
        FROM pg_proc WHERE pronamespace = 'public'::regnamespace
"""


def put_in_folder(folder):
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(RELEASED / "format-1.db", folder / FILE_NAME))


def put_in_postgres(url):
    released = sqlite3.connect(f"{(RELEASED / 'format-1.db').as_uri()}?immutable=1", uri=True)
    with closing(released), psycopg.connect(url) as db:
        db.execute((RELEASED / "format-1.postgres.sql").read_bytes())
        db.execute("INSERT INTO tableside VALUES (1, 'secret'); DELETE FROM alive")
        for table in ("players", "packs", "tables", "journal", "seats", "chat", "alive"):
            with db.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                for row in released.execute(f"SELECT * FROM {table}"):
                    copy.write_row(row)


def sqlite_contents(file):
    """Its format, its schema, and each table's rows."""
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        schema = set(db.execute("SELECT type, name, sql FROM sqlite_master"))
        tables = [name for kind, name, _ in schema if kind == "table"]
        rows = {name: set(db.execute(f"SELECT * FROM {name}")) for name in tables}
        return db.execute("PRAGMA user_version").fetchone()[0], schema, rows


def postgres_contents(db):
    """The same, through a connection. The rows leave out the cluster's random secret."""
    tables = db.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
    rows = {name: set(db.execute(f"SELECT * FROM {name}")) for (name,) in tables}
    ((version, _),) = rows.pop("tableside")
    return version, set(db.execute(_POSTGRES_SCHEMA)), rows


class Place:
    """Where a store is: in a data folder, or at a URL."""

    def __init__(self, folder=None, url=None):
        self.folder, self.url = folder, url
        self.flags = {"data": folder, "database": url}

    def with_format_1(self):
        put_in_postgres(self.url) if self.url else put_in_folder(self.folder)
        return self

    def opened_by_a_server(self):
        open_database(self.folder, self.url, to_keep=True).close()
        return self

    def contents(self):
        if not self.url:
            return sqlite_contents(self.folder / FILE_NAME)
        with psycopg.connect(self.url) as db:
            return postgres_contents(db)

    def games(self):
        return {name: rows for name, rows in self.contents()[2].items() if name != "leases"}
