"""Nothing that a client or a table does can grow without a bound."""

import pytest

from tableside_server.limits import backlogs
from tableside_server.rooms.unattended import UnattendedTables
from tableside_server.settings import HISTORY_PAGE, UNATTENDED_SHARE
from tableside_server.storage import queries
from tableside_server.tables import table
from tests.support.clock import FakeClock


async def test_a_page_of_history_reads_only_its_own_rows(served, monkeypatch):
    (ann,) = await served.open_table(people=1)
    for _ in range(HISTORY_PAGE + 20):
        await ann.ok("set_clock")
    real, counts = queries.journal, []

    def counted(*args):
        counts.append(len(rows := real(*args)))
        return rows

    monkeypatch.setattr(queries, "journal", counted)
    afters = [None, -5, HISTORY_PAGE, 2**53 - 1]
    pages = [await ann.ok("history", after=after) for after in afters]
    assert counts == [len(page["steps"]) for page in pages] == [HISTORY_PAGE, HISTORY_PAGE, 20, 0]
    assert [page["next"] for page in pages] == [HISTORY_PAGE - 1, HISTORY_PAGE - 1, None, None]


async def test_past_the_limit_on_steps_only_the_game_goes_on_and_then_it_ends(served, monkeypatch):
    monkeypatch.setattr(table, "MAX_STEPS", 8)
    players = await served.started_table("cryptic-nature")
    ann = players[0]
    while (reply := await ann.ask("set_clock"))["type"] == "ok":
        pass
    assert (ann.seq, reply["code"], "ja" in reply["translations"]) == (8, "not_allowed", True)
    assert await ann.refused("transfer") == "not_allowed"
    while waiting := ann.table["waiting"]:
        await players[waiting[0]].catch_up()
        await players[waiting[0]].ok("move", **players[waiting[0]].answer())
        await ann.catch_up()
        assert ann.table["undo"] is None
    assert (ann.seq, len(ann.events("too_long")), ann.table["result"]["winners"]) == (16, 1, [])


async def test_a_move_stores_neither_the_record_nor_earlier_undo_states(served):
    players = await served.started_table("cryptic-nature")
    mover, store, saves = players[players[0].table["waiting"][0]], served.app.store, []
    real = store.commit
    store.commit = lambda commit, done: (saves.append(commit.save), real(commit, done))
    for _ in range(2):
        await mover.ok("move", **mover.answer())
    assert [(it.record, [depth for depth, _ in it.undo_states]) for it in saves] == [
        (None, [0]),
        (None, [1]),
    ]
    await served.restart()
    back = await served.resume(mover)
    for _ in range(2):
        await back.ok("undo")
    assert back.prompt["key"] == "city"


class Buffer:
    def __init__(self, size):
        self.size, self.is_cut = size, False

    def get_write_buffer_size(self):
        return self.size

    def abort(self):
        self.is_cut = True


@pytest.mark.parametrize(
    ("addresses", "most"),
    [(1, backlogs.MAX_OUTBOXES_OF_AN_ADDRESS), (100, backlogs.MAX_OUTBOXES)],
)
def test_those_furthest_behind_are_cut_off_first(addresses, most):
    ledger, slow = backlogs.Backlogs(), Buffer(5000)
    ledger.note("0", slow)
    stuck = [Buffer(backlogs.MAX_OUTBOX // 2) for _ in range(100)]
    for number, socket in enumerate(stuck):
        ledger.note(str(number % addresses), socket)
        assert sum(it.size for it in stuck[: number + 1] if not it.is_cut) < ledger.total <= most
    assert not slow.is_cut


async def test_connections_that_rejoin_and_never_read_share_one_bound(served, monkeypatch):
    monkeypatch.setattr(backlogs, "MAX_OUTBOXES_OF_AN_ADDRESS", 300_000)
    ann, bo = await served.started_table()
    for _ in range(100):
        await ann.ok("chat", text="🎲" * 500)
    stuck, connections = [await served.resume(bo) for _ in range(3)], served.app.connections
    for peer in stuck:
        peer.socket.transport.pause_reading()
    held = 0
    while len(connections.open) == 5:
        for peer in stuck:
            await peer.post("join", table=ann.table["code"])
        await ann.catch_up()
        await served.settle()
        held = max(held, sum(it._transport.get_write_buffer_size() for it in connections.open))
    assert held <= 300_000
    await ann.ok("move", **ann.answer())


async def test_unattended_tables_take_turns_and_rest_between_them():
    clock, moves = FakeClock(), []
    line = UnattendedTables(clock)

    def table_named(name):
        def turn(done):
            moves.append(name)
            clock.now += 0.01
            line.join(turn)
            done({})

        return turn

    for name in "abc":
        line.join(table_named(name))
    line._rest.set(0.001)
    clock.advance(10)
    assert "".join(moves).startswith("abcabc")
    assert len(moves) * 0.01 == pytest.approx(10 * UNATTENDED_SHARE, abs=0.011)


async def test_only_a_table_of_bots_that_nobody_watches_waits_in_that_line(served):
    await served.restart(bot_delay_ms=1000)
    (ann,) = await served.started_table(people=1)
    served.app.parts.unattended._rest.set(100)
    await ann.ok("leave")
    await served.wait(5)
    watcher = await served.spectator(ann.table["code"])
    assert watcher.seq == ann.seq + 1
    await served.wait(1)
    await watcher.until(lambda: watcher.seq > ann.seq + 1)
