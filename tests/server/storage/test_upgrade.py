"""A store of format 1 becomes one of today's, wholly or not at all. Kills are tested apart."""

import itertools
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psycopg
import pytest

from tableside_protocol import TablesideError
from tableside_server.commands import admin
from tableside_server.commands.flags import open_database
from tableside_server.storage.database import FORMAT_VERSION, StoreError
from tableside_server.storage.postgres import Postgres
from tableside_server.storage.sqlite import FILE_NAME, Sqlite
from tests.support import format_1
from tests.support.format_1 import TABLES, Place, sqlite_contents
from tests.support.peer import catch_up
from tests.support.served import Served

KEPT = f"{FILE_NAME}.format-1"
WITH_FOUR_UNDOS, FINISHED = TABLES[0], TABLES[4]


@pytest.fixture(params=["sqlite", "postgresql"])
def new_place(request, tmp_path, logs):
    if request.param == "sqlite":
        numbers = itertools.count()
        return lambda: Place(folder=tmp_path / f"data-{next(numbers)}")
    return lambda: Place(url=request.getfixturevalue("postgres").new_database())


@pytest.fixture
def old(new_place):
    return new_place().with_format_1()


@pytest.fixture
def upgraded(tmp_path, logs):
    """What an upgrade that nothing disturbs makes of the released file."""
    return Place(tmp_path / "undisturbed").with_format_1().opened_by_a_server()


def test_the_upgraded_schema_is_a_fresh_ones(old, new_place):
    fresh = new_place().opened_by_a_server()
    assert old.opened_by_a_server().contents()[:2] == fresh.contents()[:2]


def test_every_row_is_kept_and_finished_games_get_their_seats(old):
    before, after = old.games(), old.opened_by_a_server().games()
    for table in ("packs", "journal", "chat", "alive"):
        assert after[table] == before[table] != set()
    assert {(player, token) for token, player, _ in after["devices"]} == before["players"]
    positions = {number: rest for number, *rest in after["positions"]}
    rejoined = set()
    for row in after["tables"]:
        number, code, pack, _, in_lobby, is_closing, _, listing, status, record, _ = row
        owner, awake, changed_at, _, state, _ = positions[number]
        shown = in_lobby, is_closing, listing, status
        rejoined.add((number, code, pack, owner, *shown, changed_at, awake, record, state))
    assert rejoined == before["tables"]
    # The fifth table is over, and the ninth and tenth players sat at it.
    finished = {(5, player, positions[5][2], None, 0) for player in (9, 10)}
    assert after["seats"] == {(*seat, 0, None, 0) for seat in before["seats"]} | finished


def test_a_damaged_record_does_not_stop_the_upgrade(old):
    with closing(open_database(old.folder, old.url, to_keep=False)) as db:
        db.execute("UPDATE tables SET record = ? WHERE status = 'finished'", b"\xc1")
    assert len(old.opened_by_a_server().games()["tables"]) == len(TABLES)


async def test_deadlines_and_undo_survive_the_upgrade_and_the_restart_after_it(tmp_path, logs):
    format_1.put_in_folder(tmp_path)
    table = WITH_FOUR_UNDOS
    for undos in (1, 3):
        async with Served(tmp_path) as served:
            players = [await served.player(token=seat["token"]) for seat in table["seats"]]
            for player in players:
                await player.ok("join", table=table["code"])
            assert players[1].table["clock"] == table["seats"][1]["view"]["table"]["clock"]
            for _ in range(undos):
                await players[1].ok("undo")
            await catch_up(players)
            steps = (await players[1].ok("history"))["steps"]
            assert len(steps) == players[1].seq + 1
            can_undo = players[1].table["undo"] is not None
        assert can_undo == (undos == 1)


def test_a_private_copy_of_the_file_is_kept_and_later_starts_leave_it_alone(tmp_path, logs):
    before = sqlite_contents(format_1.put_in_folder(tmp_path))
    for _ in range(2):
        Sqlite.held(tmp_path).close()
        assert {file.name for file in tmp_path.glob(f"{FILE_NAME}*")} == {FILE_NAME, KEPT}
        assert sqlite_contents(tmp_path / KEPT) == before
    assert (tmp_path / KEPT).stat().st_mode & 0o077 == 0
    assert [line["copy"] for line in logs] == [str(tmp_path / KEPT)]


def test_without_room_for_the_copy_nothing_changes_and_no_part_of_it_is_left(tmp_path, monkeypatch):
    class Cramped(sqlite3.Connection):
        def backup(self, target):
            target.execute("PRAGMA max_page_count = 10")
            super().backup(target)

    before = sqlite_contents(file := format_1.put_in_folder(tmp_path))
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Cramped))
    with pytest.raises(StoreError, match="full"):
        Sqlite.held(tmp_path)
    assert list(tmp_path.glob(f"{FILE_NAME}*")) == [file]
    assert sqlite_contents(file) == before


def test_a_sqlite_that_is_built_with_foreign_keys_on_loses_nothing(tmp_path, upgraded, monkeypatch):
    class Strict(sqlite3.Connection):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            self.execute("PRAGMA foreign_keys = ON")

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Strict))
    assert Place(tmp_path).with_format_1().opened_by_a_server().games() == upgraded.games()


def test_two_nodes_that_start_together_upgrade_once(database, upgraded, logs):
    place = Place(url=database).with_format_1()
    logs.clear()
    waiting = "SELECT count(DISTINCT pid) FROM pg_locks WHERE NOT granted"
    with ThreadPoolExecutor() as threads, psycopg.connect(database) as obstacle:
        obstacle.execute("LOCK tableside")
        nodes = [threads.submit(Postgres, database, create=True) for _ in range(2)]
        while obstacle.execute(waiting).fetchone() < (2,) and not any(it.done() for it in nodes):
            pass
    for node in nodes:
        with closing(node.result()) as db:
            assert db.version == FORMAT_VERSION
    assert [line["event"] for line in logs] == ["upgrading the store"]
    assert place.games() == upgraded.games()


def test_admin_lists_exports_and_backs_up_without_upgrading(
    old, upgraded, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(admin, "set_up_logging", lambda: None)
    before = old.contents()
    admin.list_tables(**old.flags, finished_too=True, as_json=True)
    listed = json.loads(capsys.readouterr().out)
    assert [table["code"] for table in listed] == [table["code"] for table in TABLES]
    for table in (WITH_FOUR_UNDOS, FINISHED):
        admin.export(table["code"], file := tmp_path / table["code"], **old.flags)
        assert len(json.loads(file.read_bytes())["steps"]) == table["seq"] + 1
    admin.backup(file := tmp_path / "backup.db", **old.flags)
    assert sqlite_contents(file) == upgraded.contents()
    assert old.contents() == before


def test_admin_restores_a_backup_of_format_1_and_leaves_it_alone(new_place, upgraded, tmp_path):
    file, target = format_1.put_in_folder(tmp_path), new_place()
    before = file.read_bytes()
    admin.restore(file, **target.flags)
    assert target.games() == upgraded.games()
    assert file.read_bytes() == before


def test_admin_moves_a_folder_of_format_1_and_leaves_it_alone(database, upgraded, tmp_path):
    before = (file := format_1.put_in_folder(tmp_path)).read_bytes()
    admin.move(tmp_path, database)
    assert Place(url=database).games() == upgraded.games()
    assert file.read_bytes() == before


def test_admin_does_not_upgrade_a_store_that_it_refuses_to_fill(old, upgraded):
    before = old.contents()
    with pytest.raises(TablesideError, match="has players already"):
        admin.restore(upgraded.folder / FILE_NAME, **old.flags)
    if old.url:
        with pytest.raises(TablesideError, match="has players already"):
            admin.move(upgraded.folder, old.url)
    assert old.contents() == before
