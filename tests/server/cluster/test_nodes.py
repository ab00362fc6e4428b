"""Three nodes in the test's own process. A lease runs out only when a test makes it."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tableside_server.cluster import leases
from tableside_server.cluster.line import Ask, Line, NotANode
from tableside_server.cluster.node import CUT_OFF_SECONDS
from tableside_server.storage import queries
from tests.support.peer import step
from tests.support.postgres import sql
from tests.support.served import Served, eventually

AN_HOUR = 3600


@pytest.fixture
async def nodes(database, logs, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", AN_HOUR)
    monkeypatch.setattr(leases, "GRACE_SECONDS", 0)
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(Served(database=database)) for _ in range(3)]


def let_lapse(node):
    query = "UPDATE leases SET renewed_at = now() - interval '2 hours' WHERE id = %s"
    sql(node.database, query, node.app.store.owner)


async def across(a, b, **fields):
    """Ann at the owner, and Bo at another node."""
    (ann,), bo = await a.open_table(people=1, **fields), await b.player("Bo", "json")
    await bo.ok("join", table=ann.table["code"], password=fields.get("password"))
    await ann.ok("start")
    await bo.until(lambda: bo.seq == ann.seq)
    return ann, bo


async def is_closed(peer, code):
    with pytest.raises(ConnectionClosed, match=str(code)):
        await peer.until(lambda: False)


async def test_a_relayed_client_is_sent_the_very_bytes_that_a_direct_one_is(nodes):
    a, b, _ = nodes
    ann, bo = await a.started_table("petrichor")
    direct, relayed, rng = await a.resume(ann), await b.resume(ann), Random(1)
    for _ in range(20):
        await step([ann, bo], rng)
    await bo.ok("chat", text="こんにちは")
    await a.hang_up(bo)
    for peer in (direct, relayed):
        await peer.ok("sync")
        await peer.ok("history")
        await peer.ok("describe", game="petrichor", table=ann.table["code"])
        await peer.refused("move", prompt=0, move={})
        await peer.refused("join", table="XXXXXX")
    assert relayed.frames == direct.frames
    assert not b.rooms


async def test_a_game_with_presence_chat_and_a_rematch_across_three_nodes(nodes):
    a, b, c = nodes
    ann, bo = await across(a, b, password="sesame")
    watcher, code = await c.player(), ann.table["code"]
    assert await watcher.refused("watch", table=code) == "wrong_password"
    await watcher.ok("watch", table=code, password="sesame")
    await bo.ok("chat", text="Hello")
    await watcher.until(lambda: watcher.pushes("chat"))
    await bo.socket.close()
    await watcher.until(lambda: watcher.pushes("presence")[-1]["connected"] == [True, False])

    bo = await c.resume(bo)
    while ann.table["status"] == "playing":
        mover = [ann, bo][ann.table["waiting"][0]]
        seq = (await mover.ok("move", **mover.answer()))["seq"]
        for peer in (ann, bo):
            await peer.until(lambda peer=peer, seq=seq: peer.seq == seq)
    rematch = (await bo.ok("rematch"))["table"]
    await ann.ok("rematch")
    assert bo.table["code"] == ann.table["code"] == rematch != code
    await bo.ok("leave")
    assert await bo.refused("sync") == "not_allowed"


async def test_moving_between_nodes_tables_leaves_the_old_one_and_a_refusal_does_not(nodes):
    hosts = [(await node.open_table(people=1))[0] for node in nodes]
    roamer = await nodes[0].player()
    for host in [*hosts, hosts[1], hosts[0]]:
        await roamer.ok("watch", table=host.table["code"])
        assert await roamer.refused("claim", code=hosts[2].table["code"] + "X") == "not_found"
        heard = len(roamer.pushes("chat"))
        for speaker in hosts:
            await speaker.ok("chat", text=speaker.table["code"])
        await roamer.ok("sync")
        lines = [line for push in roamer.pushes("chat")[heard:] for line in push["lines"]]
        assert [line["text"] for line in lines] == [host.table["code"]] == [roamer.table["code"]]
    await roamer.socket.close()
    rooms = [room for node in nodes for room in node.rooms.values()]
    await eventually(lambda: [len(room.audience.viewers) for room in rooms] == [1, 1, 1])


async def test_the_lobby_hears_of_other_nodes_tables_once_and_of_unlisted_ones_never(nodes):
    a, b, _ = nodes
    followers = [await node.player() for node in (a, b)]
    for follower in followers:
        await follower.ok("lobby", follow=True)
    await a.open_table(people=1, listed=False)
    (ann,) = await a.open_table(people=1)
    for follower in followers:
        await follower.until(lambda follower=follower: follower.pushes("lobby"))
    await ann.ok("leave")
    for follower in followers:
        await follower.until(lambda follower=follower: not follower.pushes("lobby")[-1]["table"])
        assert [push["code"] for push in follower.pushes("lobby")] == [ann.table["code"]] * 2


async def test_clocks_and_bots_run_at_the_owner_for_a_player_elsewhere(nodes):
    a, b, _ = nodes
    (ann,) = await a.started_table(people=1, clock=5)
    away = await b.resume(ann)
    await a.hang_up(ann)
    await a.wait(6)
    await away.until(lambda: away.events("timed_out"))
    assert len(away.view["public"]["spent"]) == 2


async def test_a_stopped_node_hands_over_at_once(nodes):
    a, b, c = nodes
    ann, bo = await across(a, b)
    answer = bo.answer()
    seq = (await bo.ok("move", **answer))["seq"]
    await a.stop()
    await is_closed(ann, 1001)
    await is_closed(bo, 1012)
    ann, bo = await c.resume(ann), await b.resume(bo)
    assert (await bo.ok("move", **answer))["seq"] == seq
    assert (await ann.ok("move", **ann.answer()))["seq"] == seq + 1


@pytest.mark.parametrize("finds_out_by", ["writing", "renewing"])
async def test_an_owner_that_does_not_know_its_lease_is_gone_cannot_fork_the_game(
    nodes, finds_out_by
):
    a, b, _ = nodes
    ann, _ = await a.started_table()
    let_lapse(a)
    new = await b.resume(ann)
    seq = (await new.ok("move", **new.answer(0)))["seq"]
    if finds_out_by == "writing":
        assert await ann.refused("move", **ann.answer(1)) == "unavailable"
        await ann.post("sync")
    else:
        await a.app.node.renew()
    await is_closed(ann, 1012)
    assert ann.seq == seq - 1
    back = await a.resume(ann)
    assert (back.seq, back.view) == (seq, new.view)


async def test_two_nodes_that_race_for_a_dead_ones_table_agree_on_one_owner(nodes):
    a, b, c = nodes
    tables = [await a.started_table() for _ in range(8)]
    let_lapse(a)
    pairs = await asyncio.gather(*(asyncio.gather(b.resume(p), c.resume(q)) for p, q in tables))
    assert len(b.rooms) + len(c.rooms) == 8
    for ann, bo in pairs:
        seqs = await asyncio.gather(*(each.ok("move", **each.answer()) for each in (ann, bo)))
        assert sorted(reply["seq"] for reply in seqs) == [3, 4]


async def test_a_dead_nodes_bots_play_on_and_its_clocks_get_the_lost_time_back(nodes, logs):
    a, b, _ = nodes
    await a.restart(bot_delay_ms=10**9)
    (left,), (timed, _) = await a.started_table(people=1), await a.started_table(clock=60)
    await left.ok("leave")
    let_lapse(a)
    b.clock.now += 2 * AN_HOUR
    await b.app.node.renew()
    await eventually(lambda: "game finished" in [line["event"] for line in logs])
    back = await b.resume(timed)
    gained = back.table["clock"]["deadlines"][0] - timed.table["clock"]["deadlines"][0]
    assert gained // 1000 // AN_HOUR == 2


async def test_after_a_pause_every_clock_is_put_back_before_anyone_is_timed_out(nodes, monkeypatch):
    a = nodes[0]
    hosts = [(await a.started_table(clock=10))[0] for _ in range(20)]
    deadline = hosts[0].table["clock"]["deadlines"][0]
    monkeypatch.setattr(leases, "LEASE_SECONDS", 4)
    a.clock.now += 12  # No timer has rung, as in a process that is frozen.
    await a.app.node.renew()
    await asyncio.gather(*(host.ok("sync") for host in hosts))
    await a.wait(1)
    for host in hosts:
        await host.catch_up()
        assert (host.events("timed_out"), host.table["clock"]["deadlines"][0]) == (
            [],
            deadline + 12_000,
        )


async def test_stopping_waits_for_no_work_that_began_while_it_was_stopping(nodes):
    a, never = nodes[0], asyncio.Event()
    stopping = asyncio.create_task(a.stop())
    await eventually(lambda: a.app.tasks.stopping)
    a.app.tasks.spawn(never.wait())
    await stopping
    assert not a.app.tasks.running


async def test_while_the_database_is_down_moves_are_refused_and_then_play_resumes(nodes, postgres):
    a, b, c = nodes
    ann, bo = await across(a, b)
    follower = await c.player()
    await follower.ok("lobby", follow=True)
    postgres.crash()
    try:
        assert [await each.refused("move", **each.answer()) for each in (ann, bo)] == [
            "unavailable"
        ] * 2
        cut_off = await c.connect()
        c.app.parts.ownership.renewed_at -= AN_HOUR + CUT_OFF_SECONDS
        assert (await c.get("/healthz"))[0] == 503
        await c.app.node.renew()
        await is_closed(cut_off, 1013)
    finally:
        postgres.start()
    for peer in (ann, bo):
        while (reply := await peer.ask("move", **peer.answer())).get("code") == "unavailable":
            pass
        assert reply["type"] == "ok"
    while (await c.get("/healthz"))[0] != 200:
        await c.app.node.renew()


@pytest.mark.parametrize("wrong", ["secret", "node"])
async def test_a_caller_without_the_secret_gets_nothing(nodes, wrong):
    a = nodes[0]
    ann, _ = await a.started_table()
    query = "SELECT id, port, secret FROM leases, tableside WHERE id = %s"
    ((number, port, secret),) = sql(a.database, query, a.app.store.owner)
    async with connect(f"ws://127.0.0.1:{port}", proxy=None) as socket:
        line = Line(socket)
        with pytest.raises(NotANode):
            await line.prove(
                *((b"guess", number) if wrong == "secret" else (secret, 99)), calling=True
            )
        join = {"type": "join", "id": 1, "table": ann.table["code"]}
        line.send(Ask(0, 1, "Ann", "", "tableside.v1.json", join))
        assert [words async for words in line.batches()] == []


async def test_an_operator_closes_a_table_at_whichever_node_owns_it(nodes):
    a, b, c = nodes
    ann, bo = await across(a, b)
    await c.app.store.write(queries.mark_for_closing, ann.table["code"], True)
    await c.wait(1)
    await a.wait(1)
    await bo.until(lambda: bo.events("ended_by_operator"))
    assert await c.app.store.read(queries.marked_for_closing) == []


async def test_once_holds_across_nodes(nodes):
    a, b, c = nodes
    ann = await a.player()
    code = (await ann.ok("create", game="showdown", seats=2, once="new"))["table"]
    twins = [await node.player(token=ann.token) for node in (b, c)]
    for twin in twins:
        assert (await twin.ok("create", game="showdown", seats=2, once="new"))["table"] == code
    await asyncio.gather(*(each.ok("chat", text="Hi", once="hi") for each in [ann, *twins]))
    await ann.catch_up()
    assert len(ann.pushes("chat")) == 1


async def test_a_lobby_follower_at_a_table_is_told_when_it_may_have_missed_a_change(nodes):
    a = nodes[0]
    (ann,) = await a.open_table(people=1)
    await ann.ok("lobby", follow=True)
    listeners = "query IN ('SELECT 1', 'LISTEN tableside_news') AND datname = current_database()"
    sql(a.database, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {listeners}")
    await ann.socket.wait_closed()
    assert ann.socket.close_code == 1012
