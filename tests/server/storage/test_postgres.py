from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tableside_server.commands.flags import open_database
from tableside_server.storage.database import OutcomeUnknown, StoreDown, StoreError
from tableside_server.storage.postgres import Postgres
from tests.support.postgres import sql
from tests.support.tools import free_port


def test_nodes_that_start_together_make_one_schema(database):
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda _: Postgres(database, create=True).close(), range(4)))
    assert sql(database, "SELECT count(*) FROM tableside") == [(1,)]


def test_commits_are_synced_whatever_the_databases_default(database):
    sql(database, f"ALTER DATABASE {database.rpartition('/')[2]} SET synchronous_commit = off")
    with closing(Postgres(database, create=True)) as db:
        assert db.select("SHOW synchronous_commit") == [("on",)]


def test_a_database_that_is_not_ours_to_use_is_left_alone(database):
    sql(database, "CREATE TABLE chat (line TEXT)")
    with pytest.raises(StoreError, match="not a Tableside database"):
        Postgres(database, create=True)
    assert sql(database, "SELECT to_regclass('players')") == [(None,)]
    sql(database, "DROP TABLE chat")
    Postgres(database, create=True).close()
    sql(database, "UPDATE tableside SET format = format + 1")
    with pytest.raises(StoreError, match="a newer Tableside"):
        Postgres(database, create=True)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann:hunter2@127.0.0.1:{port}/games",
        "postgresql://ann:a/hunter2@127.0.0.1:{port}/games?hostaddr=127.0.0.1",
        "postgresql://ann:a@hunter2@127.0.0.1:{port}/games?hostaddr=127.0.0.1",
        "mysql://ann:hunter2@127.0.0.1/x",
    ],
)
def test_a_bad_url_gets_one_line_without_its_password(url):
    with pytest.raises(StoreError, match=r"postgresql://|%2F") as refusal:
        Postgres(url.format(port=free_port()), create=True)
    assert "hunter2" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_lost_connection_is_mended_between_transactions_but_never_within_one(database):
    def cut():
        others = "datname = current_database() AND pid != pg_backend_pid()"
        sql(
            database, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}"
        )

    with closing(Postgres(database, create=True)) as db:
        cut()
        db.begin()
        cut()
        with pytest.raises(StoreDown):
            db.execute("UPDATE alive SET time = 1")
        db.roll_back()
        db.begin()
        db.execute("UPDATE alive SET time = 2")
        cut()
        with pytest.raises(OutcomeUnknown):
            db.commit()
        db.roll_back()
        assert db.select("SELECT time FROM alive") == [(None,)]


@pytest.mark.parametrize(
    ("encoding", "asked"), [("SQL_ASCII", ""), ("UTF8", "?client_encoding=LATIN1")]
)
def test_text_comes_back_as_it_went_in(postgres, encoding, asked):
    with closing(Postgres(postgres.new_database(encoding) + asked, create=True)) as db:
        assert db.select("SELECT ?::text", "花子 🎲") == [("花子 🎲",)]


@pytest.mark.parametrize("encoding", ["LATIN1", "EUC_JP"])
def test_an_encoding_that_lacks_some_letters_is_not_served_but_can_be_copied(postgres, encoding):
    url = postgres.new_database(encoding)
    with pytest.raises(StoreError, match=f"{encoding}, can't hold every name.*--encoding UTF8"):
        Postgres(url, create=True)
    assert sql(url, "SELECT to_regclass('tableside')") == [(None,)]
    Postgres(url, create=True, serving=False).close()
    open_database(None, url, to_keep=False).close()


def test_a_read_only_database_is_not_served_but_can_be_copied(database):
    Postgres(database, create=True).close()
    name = database.rpartition("/")[2]
    sql(database, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with pytest.raises(StoreError, match="read-only"):
        open_database(None, database, to_keep=True)
    open_database(None, database, to_keep=False).close()


def test_a_write_that_is_refused_as_read_only_drops_the_connection(database):
    with closing(Postgres(database, create=True)) as db:
        before = db.select("SELECT pg_backend_pid()")
        db.begin()
        db.execute("SET TRANSACTION READ ONLY")
        with pytest.raises(StoreDown, match="read-only"):
            db.execute("UPDATE alive SET time = 1")
        db.roll_back()
        assert db.select("SELECT pg_backend_pid()") != before
