import asyncio
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import msgpack
import pytest
from websockets.asyncio.server import serve

from tableside_client import Client, ConnectionLost, Refused, connection
from tableside_server.handlers import catalogue, greeting
from tableside_server.storage.database import StoreError
from tests.support.proxy import Proxy


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_RETRY_SECONDS", 0.001)


async def until(updates, kind):
    async for update in updates:
        if update.kind == kind:
            return update
    return None


async def test_the_example_in_the_manual_plays_a_game(served, processes):
    page = (Path(__file__).parents[2] / "docs" / "sdk.md").read_text("utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    status, out, err = await processes.run(served.url, command=[sys.executable, "-c", example])
    assert (status, err) == (0, "")
    assert re.fullmatch(r"Scores: \[\d+, \d+\]\n", out)


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_replies_refusals_and_pages(served, monkeypatch, encoding):
    monkeypatch.setattr(catalogue, "LOBBY_PAGE", 1)
    async with Client(served.url, "Ann", encoding=encoding) as ann:
        codes = [await ann.create("showdown", 2) for _ in range(3)]
        assert [table["code"] async for table in ann.tables()] == codes[::-1]
        with pytest.raises(Refused) as refusal:
            await ann.start()
        assert refusal.value.code == "not_allowed"
        await ann.leave()
        assert ann.view is None
    with pytest.raises(ConnectionLost, match="closed"):
        await ann.games()


@pytest.mark.parametrize("lost", ["up", "down"])
async def test_a_move_is_resent_over_a_new_link_and_applies_once(served, lost):
    async with Proxy(served.port) as proxy, Client(proxy.url, "Ann") as ann:
        bo = await served.player("Bo")
        await bo.ok("join", table=await ann.create("showdown", 2))
        await ann.start()
        prompt, seq, updates = ann.view["prompt"], ann.seq, ann.updates()
        proxy.swallow(**{lost: True})
        moving = asyncio.create_task(ann.move(prompt, prompt["moves"][0]))
        await proxy.swallowed.wait()
        proxy.cut()
        assert await moving == ann.seq == seq + 1
        assert await until(updates, "reconnecting")
        assert await until(updates, "reconnected")


async def cut_under(proxy, request, lost):
    """Start a request, lose it (`up`) or its reply (`down`), and break the link."""
    proxy.swallow(**{lost: True})
    task = asyncio.create_task(request)
    await proxy.swallowed.wait()
    proxy.cut()
    return task


@pytest.mark.parametrize("lost", ["up", "down"])
async def test_create_add_bot_and_chat_are_resent_and_happen_once(served, lost):
    async with Proxy(served.port) as proxy, Client(proxy.url, "Ann") as ann:
        code = await (await cut_under(proxy, ann.create("showdown", 4), lost))
        assert [table["code"] async for table in ann.tables()] == [code]
        assert await (await cut_under(proxy, ann.add_bot(), lost)) == 1
        assert ann.view["table"]["seats"].count(None) == 2
        await (await cut_under(proxy, ann.request("chat", text="hi", once="mine"), lost))
        await ann.request("chat", text="hi", once="mine")
        assert [line["text"] for line in ann.chat] == ["hi"]


@pytest.mark.parametrize("lost", ["up", "down"])
@pytest.mark.parametrize("started", [False, True])
async def test_a_leave_in_doubt_ends_with_the_player_gone(served, lost, started):
    (ann,) = await served.open_table(people=1)
    async with Proxy(served.port) as proxy, Client(proxy.url, "Bo") as bo:
        await bo.join(ann.table["code"])
        if started:
            await ann.ok("start")
        await bo.request("ping")
        await (await cut_under(proxy, bo.leave(), lost))
        assert bo.view is None
        await ann.until(lambda: not (seat := ann.table["seats"][1]) or seat["bot"])
        await ann.ok("ping")
        assert not ann.events("returned")


async def test_a_lost_leave_succeeds_if_the_table_has_gone(served):
    (ann,) = await served.open_table(people=1)
    async with Proxy(served.port) as proxy, Client(proxy.url, "Bo") as bo:
        await bo.join(ann.table["code"])
        proxy.target_port = None
        leaving = await cut_under(proxy, bo.leave(), "up")
        await ann.ok("end")
        proxy.target_port = served.port
        await leaving
        assert bo.view is None


@pytest.mark.parametrize("lost", ["up", "down"])
async def test_an_end_in_doubt_closes_the_table(served, lost):
    async with Proxy(served.port) as proxy, Client(proxy.url, "Ann") as ann:
        await ann.create("showdown", 2)
        updates = ann.updates()
        await (await cut_under(proxy, ann.request("end"), lost))
        assert (await until(updates, "detached")).reason == "closed"


@pytest.mark.parametrize("obstacle", ["no feature", "feature withdrawn", "too late"])
async def test_a_request_stays_in_doubt_if_a_repeat_might_not_be_recognised(
    served, monkeypatch, obstacle
):
    if obstacle == "no feature":
        monkeypatch.setattr(greeting, "FEATURES", [])
    async with Proxy(served.port) as proxy, Client(proxy.url, "Ann") as ann:
        await ann.create("showdown", 4)
        if obstacle == "too late":
            monkeypatch.setattr(connection, "RESEND_SECONDS", 0.05)
            proxy.target_port = None
        else:
            monkeypatch.setattr(greeting, "FEATURES", [])
        with pytest.raises(ConnectionLost, match="may or may not"):
            await (await cut_under(proxy, ann.add_bot(), "up"))
        proxy.target_port = served.port
        await ann.request("ping")
        assert ann.view["table"]["seats"].count(None) == 3


async def test_a_stranger_describes_a_locked_table_with_its_password(served):
    (ann,) = await served.open_table(people=1, password="sesame")
    async with Client(served.url, "Cy") as cy:
        with pytest.raises(Refused, match="password"):
            await cy.describe("showdown", table=ann.table["code"])
        assert await cy.describe("showdown", table=ann.table["code"], password="sesame")


async def test_a_silent_link_is_noticed_and_the_view_catches_up(served, monkeypatch):
    patience = [getattr(connection, f"{name}_SECONDS") for name in ("PING", "PONG", "CLOSE")]
    assert sum(patience) < 10
    for name in ("PING", "PONG", "CLOSE"):
        monkeypatch.setattr(connection, f"{name}_SECONDS", 0.2)
    ann, _ = await served.started_table()
    async with Proxy(served.port) as proxy, Client(proxy.url, "Cy") as watcher:
        await watcher.watch(ann.table["code"])
        updates = watcher.updates()
        proxy.swallow(up=True, down=True)
        await ann.ok("move", **ann.answer())
        await until(updates, "reconnecting")
        while not (update := await until(updates, "reconnected")).view["public"]["laid"][0]:
            pass  # A busy machine may have missed a ping before the link went silent.
        assert (update.view["you"], update.view["public"]["laid"]) == (None, [True, False])


async def test_a_table_that_closed_while_we_were_away_detaches_us(served):
    (ann,) = await served.open_table(people=1)
    async with Proxy(served.port) as proxy, Client(proxy.url, "Cy") as watcher:
        await watcher.watch(ann.table["code"])
        updates = watcher.updates()
        proxy.swallow(down=True)
        await ann.ok("leave")
        proxy.cut()
        assert (await until(updates, "detached")).view is None


@asynccontextmanager
async def scripted(script):
    """A server that answers each request after the greeting with the next list of messages."""
    asked = []

    async def talk(socket):
        async for frame in socket:
            request = msgpack.unpackb(frame)
            hello = request["type"] in ("hello", "ping")
            asked.extend([request["type"]] * (request["type"] != "ping"))
            for message in (
                [{"type": "ok", "token": "t", "seated": [], "time": 0}] if hello else script.pop(0)
            ):
                if isinstance(message, int):
                    await socket.close(message)
                    return
                is_reply = message["type"] in ("ok", "error")
                await socket.send(
                    msgpack.packb(message | ({"id": request["id"]} if is_reply else {}))
                )

    async with serve(talk, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", asked


def snapshot(seq):
    return {"type": "snapshot", "seq": seq, "view": {"n": seq, "unknown": "kept"}}


def patch(seq, ops=None):
    return {"type": "patch", "seq": seq, "ops": ops or [[["n"], seq]], "events": []}


@pytest.mark.parametrize("fault", [patch(4), patch(3, [[["no", "parent"], 1]])], ids=["gap", "op"])
async def test_after_a_fault_it_syncs_once_and_drops_patches_until_the_snapshot(fault):
    first = [snapshot(1), {"type": "news"}, patch(2), patch(2), fault, patch(3), patch(9)]
    script = [[*first, {"type": "ok"}], [snapshot(9), {"type": "ok"}, patch(10)]]
    async with scripted(script) as (url, asked), Client(url, "Ann") as client:
        updates = client.updates()
        await client.watch("CDF347")
        assert [(await anext(updates)).view["n"] for _ in range(4)] == [1, 2, 9, 10]
        assert (client.view["unknown"], asked) == ("kept", ["hello", "watch", "sync"])


async def test_a_rate_limit_is_sat_out():
    limited = {"type": "error", "code": "rate_limited", "message": "", "retry_after": 1}
    async with (
        scripted([[limited], [{"type": "ok"}]]) as (url, asked),
        Client(url, "Ann") as client,
    ):
        await client.start()
        assert asked == ["hello", "start", "start"]


@pytest.mark.parametrize("code", [1008, 1009])
async def test_it_does_not_come_back_when_refused_for_good(code):
    async with scripted([[code]]) as (url, asked), Client(url, "Ann") as client:
        with pytest.raises(ConnectionLost, match=str(code)):
            await client.games()
        assert asked == ["hello", "games"]


async def test_after_a_break_chat_is_not_repeated_and_the_lobby_and_a_password_still_work(served):
    (ann,) = await served.open_table(people=1, password="sesame")
    await ann.ok("chat", text="before")
    async with Proxy(served.port) as proxy, Client(proxy.url, "Cy") as watcher:
        await watcher.watch(ann.table["code"].lower(), password="sesame")
        await watcher.follow_lobby()
        assert abs(watcher.now() - served.clock.unix_ms()) < 60_000
        updates = watcher.updates()
        proxy.swallow(down=True)
        await ann.ok("chat", text="missed")
        proxy.cut()
        assert [line["text"] for line in (await until(updates, "chat")).lines] == ["missed"]
        await until(updates, "reconnected")
        await ann.ok("add_bot")
        assert await until(updates, "lobby")


async def test_a_seat_that_was_freed_during_a_break_is_not_taken_again(served):
    (ann,) = await served.open_table(people=1)
    async with Proxy(served.port) as proxy, Client(proxy.url, "Bo") as bo:
        await bo.join(ann.table["code"])
        updates = bo.updates()
        proxy.swallow(down=True)
        await ann.ok("free_seat", seat=1)
        proxy.cut()
        assert (await until(updates, "detached")).reason == "removed"
    await ann.catch_up()
    assert ann.table["seats"][1] is None


async def test_play_sits_out_a_store_that_is_down(served, monkeypatch):
    monkeypatch.setattr("tableside_client.client.LONGEST_RETRY_SECONDS", 0)
    ann, bo = await served.started_table()
    async with Client(served.url, "Ann", token=ann.token) as client:
        await client.join(ann.table["code"])
        served.hold_next_save(after_writing=False).fail(StoreError("It is down."))
        playing = asyncio.create_task(client.play(lambda view: view["prompt"]["moves"][0]))
        await bo.until(lambda: bo.table["waiting"] == [1])
        await bo.ok("leave")
        assert len((await playing)["scores"]) == 2
    assert served.app.metrics.errors == {"unavailable": 1}


async def test_a_full_server_is_named_as_such(served):
    await served.restart(max_connections=1)
    await served.player()
    with pytest.raises(ConnectionLost, match="is full, at 1 connections"):
        await Client(served.url, "Bo").__aenter__()
