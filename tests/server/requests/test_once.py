"""A request with `once` is carried out once, however often and wherever it is sent."""

import asyncio
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from tableside_server.settings import ONCE_MS
from tableside_server.storage import queries
from tableside_server.storage.database import OutcomeUnknown, StoreError
from tests.support.peer import finish


def fields(reply):
    return {key: value for key, value in reply.items() if key != "id"}


async def table_count(served):
    return len(await served.app.store.read(queries.every_table, True))


async def test_a_repeated_create_leads_to_the_first_table_even_after_a_restart(served):
    ann = await served.player()
    first = await ann.ok("create", game="showdown", seats=2, once="a")
    await served.restart()
    back = await served.player(token=ann.token)
    assert fields(await back.ok("create", game="showdown", seats=2, once="a")) == fields(first)
    assert (back.seq, back.view, await table_count(served)) == (0, ann.view, 1)

    bo = await served.player("Bo")
    assert (await bo.ok("create", game="showdown", seats=2, once="a"))["table"] != first["table"]
    served.clock.now += ONCE_MS / 1000
    assert (await back.ok("create", game="showdown", seats=2, once="a"))["table"] != first["table"]


@pytest.mark.parametrize(
    ("kind", "asked"),
    [
        ("chat", {"text": "Hello"}),
        ("add_bot", {}),
        ("resize", {"seats": 4}),
        ("set_clock", {"seconds": 30}),
        ("transfer", {}),
        ("free_seat", {"seat": 1}),
        ("end", {}),
    ],
)
async def test_two_links_that_send_it_together_get_one_reply_and_one_change(served, kind, asked):
    ann, _ = await served.open_table(seats=3, people=2)
    twin, watcher = await served.resume(ann), await served.spectator(ann.table["code"])
    before = len(watcher.messages)
    replies = await asyncio.gather(*(it.ok(kind, **asked, once="x") for it in (ann, twin)))
    assert fields(replies[0]) == fields(replies[1]) == fields(await ann.ok(kind, **asked, once="x"))
    await watcher.catch_up()
    told = [it for it in watcher.messages[before:] if it["type"] in ("patch", "chat", "detached")]
    assert len(told) == 1


async def test_a_refusal_is_not_remembered_but_a_request_that_changed_nothing_is(served):
    ann, _ = await served.started_table()
    assert await ann.refused("pause", paused=False, once="p") == "not_allowed"
    await ann.ok("set_clock", seconds=30)
    await ann.ok("pause", paused=False, once="p")
    await ann.ok("pause", paused=True)
    await ann.ok("pause", paused=False, once="p")
    assert ann.table["clock"]["paused"]
    assert await ann.refused("pause", paused=False, once="p" * 65) == "bad_request"


@pytest.mark.parametrize("is_stored", [False, True])
async def test_a_rematch_in_doubt_makes_one_table(served, is_stored):
    ann, _ = players = await served.started_table()
    await finish(players, Random(1))
    served.hold_next_save(after_writing=is_stored).fail(OutcomeUnknown("I/O error"))
    with pytest.raises(ConnectionClosed, match="1011"):
        await ann.ask("rematch", once="r", entropy="abc")
    back = await served.resume(ann)
    assert (await back.ok("rematch", once="r", entropy="abc"))["table"] == back.table["code"]
    assert (back.seq, back.table["fairness"]["entropy"]) == (0, ["abc", None])
    assert await table_count(served) == 2


async def test_a_rematch_that_fails_leaves_no_table(served):
    ann, _ = players = await served.started_table()
    await finish(players, Random(1))
    served.hold_next_save(after_writing=False).fail(StoreError("The disk is full."))
    assert await ann.refused("rematch") == "unavailable"
    assert await table_count(served) == 1


async def test_the_store_keeps_no_code_for_moving_a_seat_and_forgets_old_replies(served):
    (ann,) = await served.open_table(people=1)
    code = (await ann.ok("transfer", once="t"))["code"]

    def bodies(db):
        return [body for (body,) in db.select("SELECT body FROM receipts")]

    (body,) = await served.app.store.read(bodies)
    assert code[-6:].encode() not in body
    await served.wait(ONCE_MS / 1000 + 1)
    assert await served.app.store.read(bodies) == []
