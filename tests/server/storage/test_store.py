"""Each of these runs on SQLite and on PostgreSQL."""

import asyncio
from contextlib import closing

import pytest

from tableside_protocol.view import ChatLine, Listing, SeatView
from tableside_server.commands.flags import open_database
from tableside_server.storage import people, queries
from tableside_server.storage.commits import CHAT_KEPT, CodeTaken, Commit, NewTable
from tableside_server.storage.copying import copy_store
from tableside_server.storage.database import StoreError
from tableside_server.storage.formats import COLUMNS
from tableside_server.storage.people import Details
from tableside_server.storage.store import Store
from tableside_server.tables.record import Index, Save
from tableside_server.tasks import future_and_callback
from tests.support.clock import FakeClock

KINDS = ["SQLite", "PostgreSQL"]


def save(code, seq, status=None, players=(), listed=True, state=b"state", time=0, awake=False):
    listing = Listing(code, "game", status, [SeatView("Ann'); --", False), None], False)
    index = status and Index(listing, listed, list(players))
    record = b"record" if index else None
    return Save(code, seq, b"entry %d" % seq, b"progress", state, time, awake, [], record, index)


class Tables(Store):
    """A store whose tables are written to by their codes."""

    def __init__(self, database):
        super().__init__(database, FakeClock())
        self.numbers = {}

    async def committed(self, commit):
        stored, done = future_and_callback()
        self.commit(commit, done)
        await stored
        return commit

    async def add_table(self, save, pack):
        await self.committed(Commit(new_table=NewTable(save, pack)))
        self.numbers[save.code] = (await self.read(queries.load, save.code)).number

    async def save(self, save):
        await self.committed(Commit(save.code, self.numbers[save.code], save))

    async def add_chat(self, code, line):
        await self.committed(Commit(code, self.numbers[code], chat=line))

    async def remove_table(self, code):
        return (await self.committed(Commit(code, removes=True))).was_in_lobby

    async def journal(self, code, seqs=range(10_000)):
        return await self.read(queries.journal, code, seqs)


def new_place(request, kind, name):
    """A function that opens it."""
    url = request.getfixturevalue("postgres").new_database() if kind == "PostgreSQL" else None
    folder = request.getfixturevalue("tmp_path") / name
    return lambda to_keep=False: open_database(folder, url, to_keep=to_keep)


@pytest.fixture(params=KINDS)
def place(request):
    return new_place(request, request.param, "a folder")


@pytest.fixture
async def store(place):
    opened = Tables(place(to_keep=True))
    await opened.add_table(save("A", 0, "open", state=None), b"pack")
    yield opened
    await opened.close()


async def test_a_table_comes_back_as_it_was_saved(store, place):
    saved = await store.read(queries.load, "A")
    assert (saved.record, saved.progress, saved.state) == (b"record", b"progress", None)
    await store.save(save("A", 1, state=(state := bytes(range(256)) * 100)))
    another = Tables(place())
    saved = await another.read(queries.load, "A")
    assert (saved.record, saved.state, saved.pack) == (b"record", state, b"pack")
    assert await another.journal("A", range(1, 9)) == [b"entry 1"]
    assert await another.journal("A") == [b"entry 0", b"entry 1"]
    assert await another.read(queries.load, "B") is None
    await another.close()


async def test_players_are_found_by_token_with_their_unfinished_tables(store):
    ann, bo = [await store.write(people.add_player, it, Details()) for it in (b"ann", b"bo")]
    found = [await store.read(people.sign_in, token) for token in (b"bo", b"ann", b"")]
    assert [each and each.player for each in found] == [bo, ann, None]
    await store.add_table(save("B", 0, "open", [ann, bo], listed=False), b"pack")
    await store.save(save("A", 1, "playing", [ann]))
    assert (await store.read(people.seated_at, ann), await store.read(people.seated_at, bo)) == (
        ["B", "A"],
        ["B"],
    )
    own = await store.read(queries.own_tables, bo, False, (0, 99), 9)
    assert [row.listing.code for row in own] == ["B"]
    await store.save(save("A", 2, "finished", [ann]))
    assert await store.read(people.seated_at, ann) == ["B"]


async def test_the_lobby_pages_through_listed_unfinished_tables(store):
    for code, status, listed in [("B", "playing", True), ("C", "open", False), ("D", "open", True)]:
        await store.add_table(save(code, 0, status, listed=listed), b"pack")
    await store.add_table(save("E", 0, "finished"), b"pack")
    page = await store.read(queries.lobby, 99, 2)
    page += await store.read(queries.lobby, page[-1].number, 2)
    assert [row.listing.code for row in page] == ["D", "B", "A"]
    assert (await store.read(queries.in_lobby, "A"), await store.read(queries.in_lobby, "C")) == (
        page[2].listing,
        None,
    )
    assert [len(await store.read(queries.every_table, finished)) for finished in (False, True)] == [
        4,
        5,
    ]


async def test_awake_expired_and_marked_tables(store):
    await store.add_table(save("B", 0, "playing", awake=True), b"pack")
    await store.add_table(save("C", 0, "finished", time=2**41), b"pack")
    assert await store.read(queries.awake_tables, 0) == ["B"]
    assert await store.read(queries.expired_tables, 1, 2**41) == ["A"]
    assert await store.read(queries.expired_tables, 1, 2**42, only="C") == ["C"]
    await store.write(queries.mark_for_closing, "B", True)
    assert await store.read(queries.marked_for_closing) == ["B"]
    assert await store.read(queries.last_alive) is None
    await store.write(queries.heartbeat, 0, 2**41)
    assert await store.read(queries.last_alive) == 2**41


async def test_chat_keeps_its_last_lines_and_goes_with_its_table(store):
    lines = [ChatLine(0, "Ann", f"{n} %s ? \\ 🎲", n) for n in range(CHAT_KEPT + 2)]
    await asyncio.gather(*(store.add_chat("A", line) for line in lines))
    assert await store.read(queries.chat, "A") == lines[2:]
    assert await store.remove_table("A")
    await store.add_table(save("A", 0), b"pack")
    assert (await store.read(queries.chat, "A"), await store.journal("A")) == ([], [b"entry 0"])


async def test_writes_share_a_commit_but_not_a_failure(store):
    commits, codes = [], [f"T{n}" for n in range(300)]
    store.on_commit = commits.append
    await asyncio.gather(*(store.add_table(save(code, 0), b"pack") for code in codes))
    await asyncio.gather(*(store.save(save(code, 1)) for code in codes))
    assert len(commits) == 2

    calls = store.save(save("A", 0)), store.add_table(save("A", 0), b""), store.save(save("T1", 2))
    repeated, taken, fine = await asyncio.gather(*calls, return_exceptions=True)
    assert (type(repeated), type(taken), fine) == (StoreError, CodeTaken, None)
    assert (await store.read(queries.load, "A")).state is None
    assert len(await store.journal("T1")) == 3


async def test_only_a_tables_owner_can_write_to_it(store):
    store.owner = 7
    line = ChatLine(0, "Ann", "hi", 0)
    for write in (store.save(save("A", 1)), store.add_chat("A", line), store.remove_table("A")):
        with pytest.raises(StoreError, match="another owner"):
            await write
    assert await store.journal("A") == [b"entry 0"]


def rows_of(db):
    return {
        t: db.select(f"SELECT {columns} FROM {t} ORDER BY 1, 2") for t, columns in COLUMNS.items()
    }


@pytest.mark.parametrize("target_kind", KINDS)
async def test_a_store_is_copied_whole_and_only_into_an_empty_one(
    request, store, place, target_kind
):
    ann = await store.write(people.add_player, b"ann", Details())
    await store.add_table(save("B", 0, "playing", [ann], awake=True, time=5), b"other pack")
    await store.add_chat("B", ChatLine(0, "Ann", "hi", 0))
    entries = [(store.numbers["B"], seq, b"entry") for seq in range(1, 1200)]
    await store.write(lambda db: db.insert("journal", entries))
    new = new_place(request, target_kind, "copy")
    with closing(place()) as source, closing(new(to_keep=True)) as target:
        assert copy_store(source, target)["journal"] == 1201
        with pytest.raises(StoreError, match="only an empty store"):
            copy_store(source, target)
        assert rows_of(target) == rows_of(source)

    copy = Tables(new())
    assert await copy.write(people.add_player, b"bo", Details()) > ann
    await copy.add_table(save("C", 0), b"pack")
    assert await copy.read(queries.last_alive) == 5
    await copy.close()


def test_a_copy_leaves_out_no_column(place):
    with closing(place(to_keep=True)) as db:
        if "postgresql" in db.where:
            query = (
                "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0"
            )
        else:
            query = "SELECT name FROM pragma_table_info(?)"
        for table, copied in COLUMNS.items():
            assert {name for (name,) in db.select(query, table)} - {"owner"} == set(
                copied.split(", ")
            )
