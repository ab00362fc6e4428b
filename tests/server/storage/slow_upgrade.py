"""An upgrade that is cut short loses nothing, and routine upkeep does not hold one up."""

import itertools
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from tableside_server.storage.database import StoreError
from tableside_server.storage.postgres import Postgres
from tableside_server.storage.sqlite import FILE_NAME
from tests.support import format_1
from tests.support.format_1 import Place, postgres_contents, sqlite_contents
from tests.support.postgres import PostgresServer, sql

KEPT = f"{FILE_NAME}.format-1"


@pytest.fixture
def upgraded(tmp_path, logs):
    """What an upgrade that nothing disturbs makes of the released file."""
    return Place(tmp_path / "undisturbed").with_format_1().opened_by_a_server()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It forks")
def test_a_kill_at_any_step_of_sqlites_upgrade_loses_nothing(tmp_path, upgraded):
    file = format_1.put_in_folder(tmp_path)
    before, after = sqlite_contents(file), upgraded.contents()
    command = [sys.executable, Path(__file__).with_name("killed_upgrades.py"), file, tmp_path]
    said = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    steps = [line[6:] for line in said.splitlines() if line.startswith("step: ")]
    assert {"copying", "naming the copy", "DROP TABLE tables"} <= set(steps)
    last_uncommitted = steps.index("COMMIT")
    assert last_uncommitted < len(steps) - 1
    for number, step in enumerate(steps):
        place = Place(tmp_path / str(number))
        kept = place.folder / KEPT
        # Reading it would tidy up after the kill, which the server must do for itself.
        left = Place(shutil.copytree(place.folder, tmp_path / f"{number}-read"))
        assert left.contents() == (before if number <= last_uncommitted else after), step
        assert kept.exists() == (number > steps.index("naming the copy")), step
        assert not kept.exists() or sqlite_contents(kept) == before, step
        assert place.opened_by_a_server().contents() == after, step
        assert sqlite_contents(kept) == before, step
        assert not list(place.folder.glob("*.partial*")), step


def test_a_connection_that_ends_at_any_statement_of_postgresqls_upgrade_loses_nothing(
    database, upgraded, monkeypatch
):
    place, real_execute, cut_at = (
        Place(url=database).with_format_1(),
        psycopg.Connection.execute,
        [],
    )

    def execute(db, query, *args, **options):
        in_upgrade = db is not watcher and db.info.transaction_status.name == "INTRANS"
        if in_upgrade and next(statements) == fatal:
            cut_at.append(query)
            with socket.socket(fileno=os.dup(db.fileno())) as line:
                line.shutdown(socket.SHUT_RDWR)
        return real_execute(db, query, *args, **options)

    with psycopg.connect(database, autocommit=True) as watcher, monkeypatch.context() as patch:
        before = postgres_contents(watcher)
        patch.setattr(psycopg.Connection, "execute", execute)
        while b"COMMIT" not in cut_at:
            statements, fatal = itertools.count(), len(cut_at)
            with pytest.raises(StoreError, match=r"Can't use .*connection"):
                Postgres(database, create=True).close()
            assert postgres_contents(watcher) == before, cut_at[-1]
    assert b"DROP TABLE tables" in cut_at
    assert cut_at[-2].startswith(b"UPDATE tableside SET format"), "It committed part of the way."
    assert place.opened_by_a_server().games() == upgraded.games()


def test_a_long_autovacuum_gives_way_to_the_upgrade(upgraded):
    with PostgresServer() as server:
        place = Place(url=server.new_database()).with_format_1()
        crawling = "autovacuum_vacuum_cost_delay = 100, autovacuum_vacuum_cost_limit = 1"
        for statement in (
            f"ALTER TABLE journal SET ({crawling})",
            "INSERT INTO journal SELECT 1, generate_series(1000, 50000), ''; "
            "DELETE FROM journal WHERE seq >= 1000",
            "ALTER SYSTEM SET autovacuum_naptime = 1",
            "SELECT pg_reload_conf()",
        ):
            sql(place.url, statement)
        at_work = "SELECT 1 FROM pg_stat_progress_vacuum WHERE relid = 'journal'::regclass"
        while not sql(place.url, at_work):
            pass
        assert place.opened_by_a_server().games() == upgraded.games()
