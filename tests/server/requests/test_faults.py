"""Each fault gives a clear message, and loses nothing that was acknowledged."""

import asyncio
import json
import signal
import sqlite3
from contextlib import closing
from random import Random
from socket import SO_SNDBUF, SOL_SOCKET

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tableside_server.limits import backlogs
from tableside_server.storage import queries, sqlite
from tableside_server.storage.database import StoreError
from tests.support.peer import Peer, step
from tests.support.processes import server_with


def own_connection(folder):
    return closing(sqlite3.connect(folder / sqlite.FILE_NAME, isolation_level=None))


def errors(logs):
    return [line for line in logs if line["log_level"] == "error"]


async def test_a_full_disk(served, logs):
    players, rng = await served.started_table("petrichor"), Random(1)

    async def room_for(pages):
        await served.app.store.read(lambda db: db.select(f"PRAGMA max_page_count={pages}"))

    await room_for(1)
    while True:
        mover = players[players[0].table["waiting"][0]]
        if (reply := await mover.ask("move", **mover.answer()))["type"] == "error":
            break
        await asyncio.gather(*(player.catch_up() for player in players))
    assert reply["code"] == "unavailable"
    (line,) = errors(logs)
    assert (line["table"], line["seat"]) == (mover.table["code"], mover.view["you"])
    assert "disk is full" in line["cause"]
    back = await served.resume(mover)
    assert (back.seq, back.view) == (mover.seq, mover.view)
    await room_for(10**6)
    await step(players, rng)


async def test_a_locked_database(served, logs, monkeypatch):
    monkeypatch.setattr(sqlite, "LOCKED_SECONDS", 0.01)
    await served.restart()
    ann, bo = await served.started_table()
    with own_connection(served.folder) as other:
        other.execute("BEGIN IMMEDIATE")
        refusals = [player.refused("move", **player.answer()) for player in (ann, bo)]
        assert await asyncio.gather(*refusals) == ["unavailable"] * 2
        assert (await served.resume(ann)).view == ann.view
    assert {line["cause"] for line in errors(logs)} == {"database is locked"}
    assert (await ann.ok("move", **ann.answer()))["seq"] == bo.seq + 1


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ("UPDATE tables SET record = x'c1', listing = x'c1' WHERE id = 1", "record is damaged"),
        (
            "UPDATE positions SET state = substr(state, 1, 20) WHERE table_id = 1",
            "state is damaged",
        ),
        ("UPDATE positions SET state = x'' WHERE table_id = 1", "state is damaged"),
        ("UPDATE positions SET state = x'09c0' WHERE table_id = 1", "newer version"),
    ],
)
async def test_one_corrupt_table_among_good_ones(served, logs, damage, said):
    (bad, _), (good, _) = await served.started_table(clock=60), await served.started_table()
    await served.stop()
    with own_connection(served.folder) as db:
        db.execute(damage)
    await served.start()
    peer = await served.player(token=bad.token)
    reply = await peer.ask("join", table=bad.table["code"])
    assert (reply["code"], said in reply["message"]) == ("unavailable", True)
    assert {line["table"] for line in errors(logs)} == {bad.table["code"]}
    assert good.table["code"] in [table["code"] for table in (await peer.ok("tables"))["tables"]]
    await (await served.resume(good)).ok("move", **good.answer())

    await served.app.store.write(queries.mark_for_closing, bad.table["code"], True)
    await served.wait(1)
    assert await peer.refused("join", table=bad.table["code"]) == "not_found"


@pytest.mark.parametrize(
    ("damage", "said"),
    [("UPDATE journal SET entry = 'text'", "damaged"), ("DELETE FROM journal", "incomplete")],
)
async def test_a_damaged_journal_costs_the_history_but_not_the_game(served, damage, said):
    ann, _ = await served.started_table()
    with own_connection(served.folder) as db:
        db.execute(f"{damage} WHERE seq = 1")
    assert f"journal is {said}" in (await ann.ask("history"))["message"]
    await ann.ok("move", **ann.answer())


async def test_bots_that_nobody_is_watching_carry_on_after_a_failed_write(served, logs):
    await served.restart(bot_delay_ms=1000)
    (ann,) = await served.started_table(people=1)
    await ann.ok("leave")
    served.hold_next_save(after_writing=False).fail(StoreError("Just this once."))
    for _ in range(15):
        await served.wait(1)
    assert [line["event"] for line in logs[-2:]] == ["the store failed", "game finished"]
    assert not served.rooms


async def test_a_table_that_was_made_but_could_not_be_entered_gets_no_refusal(served, monkeypatch):
    def fail(db, code):
        raise StoreError("Just now.")

    ann = await served.player()
    monkeypatch.setattr(queries, "chat", fail)
    with pytest.raises(ConnectionClosed, match="1011"):
        await ann.ask("create", game="showdown", seats=2)
    assert len((await (await served.connect()).hello(token=ann.token))["seated"]) == 1


async def test_a_corrupt_database(served, logs, processes):
    ann, _ = await served.started_table()
    await served.stop()
    file = served.folder / sqlite.FILE_NAME
    with own_connection(served.folder) as db:
        ((page,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'packs'")
    whole = file.read_bytes()
    file.write_bytes(whole[: 4096 * (page - 1)] + b"\xff" * 4096 + whole[4096 * page :])
    await served.start()
    peer = await served.player(token=ann.token)
    assert await peer.refused("join", table=ann.table["code"]) == "unavailable"
    assert "malformed" in errors(logs)[0]["cause"]
    await served.stop()

    file.write_bytes(cut_short := whole[:5000])
    status, _, said = await processes.run("serve", "--data", served.folder, "--port", 0)
    assert (status, said.count("\n"), "malformed" in said) == (1, 1, True)
    assert file.read_bytes() == cut_short


async def test_a_slow_reader_is_dropped_and_the_others_keep_pace(served, monkeypatch):
    monkeypatch.setattr(backlogs, "MAX_OUTBOX", 10_000)
    ann, bo = await served.started_table()
    room, slow = served.rooms[ann.table["code"]], await served.spectator(ann.table["code"])
    slow.socket.transport.pause_reading()
    for link in served.app.connections.open:  # Or the kernel would take megabytes first.
        link._transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_SNDBUF, 4096)
    said = 0
    while len(room.audience.viewers) == 3:
        await ann.ok("chat", text="🎲" * 500)
        await bo.catch_up()
        assert len(bo.pushes("chat")) == (said := said + 1)
    await ann.ok("move", **ann.answer())
    assert (await served.spectator(room.code)).seq == ann.seq


async def at_a_table(port):
    ann = await Peer.open(port)
    await ann.hello()
    await ann.ok("create", game="story-of-stories", seats=2)
    await ann.ok("add_bot")
    await ann.ok("start")
    await ann.until(lambda: ann.table["waiting"] == [0])
    return ann


FEW_FILES = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (60, 60))"


async def test_running_out_of_file_descriptors(processes):
    server, port = await processes.serve(command=server_with(FEW_FILES))
    ann = await at_a_table(port)
    idle = [await asyncio.open_connection("127.0.0.1", port) for _ in range(35)]
    with pytest.raises(InvalidStatus, match="503"):
        await Peer.open(port)
    idle += [await asyncio.open_connection("127.0.0.1", port) for _ in range(100)]
    seq = (await ann.ok("move", prompt=ann.prompt["id"], move={"action": "draw"}))["seq"]
    for _, writer in idle:
        writer.transport.abort()
    await ann.socket.close()
    server.terminate()
    said = [json.loads(line) for line in (await server.communicate())[1].splitlines()]
    assert [line["limit"] for line in said if line["level"] != "info"] == [30]

    _, port = await processes.serve()
    async with (back := await Peer.open(port)).socket:
        await back.hello(token=ann.token)
        await back.ok("join", table=ann.table["code"])
        assert back.seq >= seq


HANGS_AFTER_CHAT = """
import threading
from tableside_server.storage.sqlite import Sqlite
from tableside_server.storage import commits
def add_chat(*args):
    Sqlite.commit = lambda db: (print("stuck", flush=True), threading.Event().wait())
commits._add_chat = add_chat
"""


async def test_sigterm_with_a_hung_disk_and_a_client_that_does_not_read(processes):
    server, port = await processes.serve(command=server_with(HANGS_AFTER_CHAT))
    players = [await at_a_table(port) for _ in range(3)]
    stuck, talker, _ = players
    stuck.socket.transport.pause_reading()
    for _ in range(300):
        await stuck.post("describe", game="cryptic-nature")
    await talker.post("chat", text="Now it hangs.")
    await server.stdout.readline()
    server.send_signal(signal.SIGTERM)
    assert await asyncio.wait_for(server.wait(), 10) == 0
    with pytest.raises(ConnectionClosed):
        await talker.reply()

    _, port = await processes.serve()
    for old in players:
        old.socket.transport.abort()
        async with (back := await Peer.open(port)).socket:
            await back.hello(token=old.token)
            await back.ok("join", table=old.table["code"])
            assert (back.seq, back.view) == (old.seq, old.view)
