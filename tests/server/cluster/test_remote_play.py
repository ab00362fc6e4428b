"""Devices, slow games and nights, with each request at another node."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from tableside_server.cluster import leases
from tests.support.days import DAY, HOUR, beat_hourly, pass_hours
from tests.support.nights import GUESTS, attendee, open_night, seat
from tests.support.served import Served


@pytest.fixture
async def nodes(database, logs, monkeypatch):
    beat_hourly(monkeypatch)
    monkeypatch.setattr(leases, "LEASE_SECONDS", DAY)
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(Served(database=database)) for _ in range(2)]


async def test_a_device_is_linked_followed_and_signed_out_across_nodes(nodes):
    a, b = nodes
    (ann, bo), (own, _) = await a.started_table(slow=True), await b.started_table()
    code = (await ann.ok("link_device"))["code"]
    phone = await b.player(token=own.token, device_code=code)
    await phone.ok("follow_mine", follow=True)
    await bo.ok("move", **bo.answer())
    await phone.until(lambda: {"type": "mine", "code": ann.table["code"]} in phone.messages)
    assert [row["waiting"] for row in (await phone.ok("tables", mine=True))["tables"]] == [
        [0, 1],
        [0],
    ]
    assert (await phone.ok("join", table=ann.table["code"]))["seat"] == 0
    assert [(await phone.ok("seen", seq=2))["since"] for _ in range(2)] == [None, 2]
    (other,) = [it for it in (await ann.ok("devices"))["devices"] if not it["current"]]
    await ann.ok("sign_out", device=other["id"])
    with pytest.raises(ConnectionClosed, match="1008"):
        await phone.until(lambda: False)


async def test_a_newcomer_at_another_node_is_given_a_seat_and_can_be_deleted(nodes):
    a, b = nodes
    ann, bo = await a.started_table()
    await a.hang_up(bo)
    newcomer = await b.spectator(ann.table["code"])
    number = (await newcomer.ok("propose", kind="seat", seat=1))["proposal"]
    await ann.ok("vote", proposal=number, agree=True)
    await newcomer.until(lambda: newcomer.view["private"] == bo.view["private"])
    await newcomer.ok("delete_identity")
    await a.wait(1)
    await ann.until(lambda: ann.table["seats"][1]["bot"])
    assert (await b.resume(bo)).view["you"] == 1


async def test_another_node_enforces_the_deadline_of_a_node_that_has_gone(nodes):
    a, b = nodes
    ann, bo = await a.started_table(slow=True, clock=3 * HOUR)
    await ann.ok("move", **ann.answer())
    await a.hang_up(ann, bo)
    await a.stop()
    await pass_hours(3, b)
    ann = await b.resume(ann)
    assert ann.table["missed"] == [1]
    assert ann.table["clock"]["deadlines"] == [b.clock.unix_ms() + 3000 * HOUR] * 2


async def test_a_night_is_one_night_at_every_node(nodes):
    a, b = nodes
    code, olga, _ = await open_night(a, 0)
    arrivals = (attendee(nodes[number % 2], name, code) for number, name in enumerate(GUESTS[:8]))
    ann, bo, _, di, *_ = await asyncio.gather(*arrivals)
    await bo.until(lambda: len(bo.night["guests"]) == 9)
    table = await seat(olga, [ann, bo], start=False, seats=3)

    olga = await b.player(token=olga.token)
    await olga.ok("seat_guest", night=code, guest=di.guest, table=table)
    await olga.ok("run_table", night=code, table=table, action="start")
    await di.until(lambda: di.night["tables"].get(table, {}).get("status") == "playing")
    await olga.ok("set_guest", night=code, guest=bo.guest, muted=True)
    await a.wait(1)
    assert await bo.refused("chat", text="Boo") == "not_allowed"
    await olga.ok("watch", table=table)
    await olga.ok("seat_bot", seat=2)
    for player in (ann, bo):
        await player.ok("resign")
    await di.until(lambda: di.night["standings"].get(di.guest, {}).get("rating") == 75)
