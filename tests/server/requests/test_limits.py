"""Past each limit there is a quick, clear refusal, and those within it play on."""

import asyncio
from ipaddress import ip_network

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tableside_server.limits.admission import Admission
from tableside_server.limits.token_buckets import Quota
from tableside_server.settings import (
    HELLO_SECONDS,
    OTHER_FRAMES,
    USUAL_LIMITS,
    Limits,
    Rate,
    Settings,
)
from tests.support.clock import FakeClock
from tests.support.served import eventually

TWO = Rate(per_second=0.1, burst=2)
OTHER_ADDRESS = {"local_addr": ("127.0.0.2", 0)}


async def turned_away(served, **options):
    with pytest.raises(InvalidStatus) as refusal:
        await served.connect(**options)
    response = refusal.value.response
    assert int(response.headers["Retry-After"]) > 0
    return response.status_code, response.body.decode()


async def test_a_room_of_sixty_behind_one_address_meets_no_limit(served):
    await served.restart(limits=USUAL_LIMITS)
    for _ in range(15):
        for player in await served.started_table(seats=4):
            await player.ok("describe", game="showdown", table=player.table["code"])
            await player.ok("chat", text="Good luck!")
            await served.resume(player)
    assert not served.app.metrics.errors


async def test_connections_from_one_address(served):
    await served.restart(limits=Limits(connections=2))
    first, _ = await served.player(), await served.player()
    status, words = await turned_away(served)
    assert (status, "2 connections" in words) == (429, True)
    await (await served.connect(**OTHER_ADDRESS)).hello()
    await first.socket.close()
    await eventually(lambda: len(served.app.connections.open) == 2)
    await served.player()


async def test_connections_in_all(served, logs):
    await served.restart(max_connections=2)
    ann, _ = await served.started_table()
    for _ in range(3):
        status, words = await turned_away(served, **OTHER_ADDRESS)
        assert (status, "full" in words) == (503, True)
    assert [line["limit"] for line in logs if line["log_level"] == "warning"] == [2]
    await ann.ok("move", **ann.answer())


async def test_new_connections(served):
    await served.restart(limits=Limits(handshakes=TWO))
    assert [(await served.get("/healthz"))[0] for _ in range(3)] == [200, 200, 429]
    served.clock.advance(10)
    await served.player()


async def test_new_identities(served):
    await served.restart(limits=Limits(new_players=TWO))
    ann, _, third = await served.player(), await served.player(), await served.connect()
    reply = await third.ask("hello", name="Cy")
    assert (reply["code"], reply["retry_after"]) == ("rate_limited", 10_000)
    await served.player(token=ann.token)
    served.clock.advance(10)
    await third.hello()


async def test_tables_for_each_player_and_from_one_address(served):
    await served.restart(limits=Limits(tables=2, new_tables=Rate(0.1, 4)))
    (bo,), (ann,) = [await served.open_table(people=1) for _ in range(2)]
    first = ann.table["code"]
    await ann.ok("create", game="showdown", seats=2)
    assert await ann.refused("create", game="showdown", seats=2) == "not_allowed"
    assert await ann.refused("join", table=bo.table["code"]) == "not_allowed"
    await ann.ok("join", table=first)
    await ann.ok("leave")
    await ann.ok("create", game="showdown", seats=2)
    assert await bo.refused("create", game="showdown", seats=2) == "rate_limited"


async def test_chat_is_counted_for_the_player_on_all_connections(served):
    await served.restart(limits=Limits(chat=TWO))
    ann, bo = await served.started_table()
    for _ in range(2):
        await ann.ok("chat", text="hi")
    assert await (await served.resume(ann)).refused("chat", text="hi") == "rate_limited"
    await bo.ok("chat", text="hi")
    await ann.ok("move", **ann.answer())


async def test_costly_requests(served):
    await served.restart(limits=Limits(costly=Rate(0.1, 3)))
    ann, _ = await served.started_table()
    await ann.ok("history")
    assert (await served.get("/qr.svg?text=x"))[0] == 200
    assert await ann.refused("history") == "rate_limited"
    assert (await served.get("/qr.svg?text=x"))[0] == 429
    await (await served.resume(ann)).ok("move", **ann.answer())


@pytest.mark.parametrize(
    ("kind", "guess"),
    [
        ("join", lambda code: {"table": "XXXXXX"}),
        ("join", lambda code: {"table": code, "password": "guess"}),
        ("watch", lambda code: {"table": code, "password": "guess"}),
        ("describe", lambda code: {"game": "showdown", "table": "XXXXXX"}),
        ("claim", lambda code: {"code": f"{code}-XXXXXX-XXXXXX"}),
    ],
)
async def test_guesses_run_out_for_an_address_but_never_for_those_with_a_seat(served, kind, guess):
    await served.restart(limits=Limits(guesses=TWO))
    ann, _ = await served.open_table(seats=3, people=2, password="sesame")
    code = ann.table["code"]
    guessers = [await served.player() for _ in range(5)]
    codes = await asyncio.gather(*(each.refused(kind, **guess(code)) for each in guessers))
    assert codes.count("rate_limited") == 3
    # Or the reply would still tell a right guess from a wrong one.
    assert await guessers[0].refused("join", table=code, password="sesame") == "rate_limited"
    await served.resume(ann)
    served.clock.advance(10)
    await guessers[0].ok("join", table=code, password="sesame")


async def test_guesses_at_the_servers_password(served):
    await served.restart(limits=Limits(guesses=TWO), password="sesame")
    ann, guesser = await served.player(password="sesame"), await served.connect()
    tries = [("a", None), ("b", "made up"), ("sesame", None), ("sesame", "made up")]
    codes = [await guesser.refused("hello", name="G", password=p, token=t) for p, t in tries]
    assert codes == ["unauthorized"] * 2 + ["rate_limited"] * 2
    await served.player(token=ann.token, password="sesame")


async def test_frames_that_are_not_even_requests_use_up_the_rate(served):
    await served.restart(limits=Limits(requests=Rate(1, 3)))
    peer = await served.player()
    for _ in range(3):
        await peer.socket.send(b"\xc1")
        assert (await peer.reply())["code"] == "bad_request"
    assert await peer.refused("ping") == "rate_limited"


async def test_a_client_that_ignores_its_refusals_is_cut_off(served):
    await served.restart(limits=Limits(requests=Rate(1, 5)))
    peer = await served.player()

    async def flood():
        while True:
            await peer.socket.send(bytes(60_000))
            await peer.reply()

    with pytest.raises(ConnectionClosed, match="1013"):
        await flood()


async def test_a_connection_must_say_hello_in_time(served):
    silent, greeted = await served.connect(), await served.player()
    await served.wait(HELLO_SECONDS - 1)
    assert await silent.refused("ping") == "unauthorized"
    served.clock.advance(1)
    with pytest.raises(ConnectionClosed, match=r"1013.*hello"):
        await silent.receive()
    await greeted.ok("ping")


@pytest.mark.parametrize(("named", "second_gets_in"), [("127.0.0.1", True), ("10.0.0.1", False)])
async def test_a_forwarded_address_counts_only_from_a_named_proxy(served, named, second_gets_in):
    await served.restart(limits=Limits(connections=1), trusted_proxies=(ip_network(named),))
    await served.connect(additional_headers={"X-Forwarded-For": "192.0.2.1"})
    assert (await served.get("/", "X-Forwarded-For: 192.0.2.2, 192.0.2.1"))[0] == 429
    assert ((await served.get("/", "X-Forwarded-For: 192.0.2.2"))[0] == 200) == second_gets_in


@pytest.mark.parametrize(
    ("peer", "headers", "origin"),
    [
        ("192.0.2.1", ["192.0.2.9"], "192.0.2.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["192.0.2.9, 192.0.2.1", "10.0.0.2"], "192.0.2.1"),
        ("::ffff:10.0.0.1", ["192.0.2.1"], "192.0.2.1"),
        ("10.0.0.1", ["192.0.2.1, nonsense"], "10.0.0.1"),
        ("2001:db8:0:1:aaaa::1", [], "20010db800000001/64"),
    ],
)
def test_whose_address_counts(peer, headers, origin):
    gate = Admission(Settings(trusted_proxies=(ip_network("10.0.0.0/8"),)), FakeClock())
    assert gate.origin(peer, headers) == origin


def test_a_quota_forgets_those_who_have_gone_quiet_and_only_those():
    clock = FakeClock()
    quota = Quota(Rate(1, 1), "things", clock)
    for address in range(10_000):
        clock.advance(0.1)
        quota.spend(address)
        assert len(quota) < 200
    assert len(quota) >= 10


async def test_right_guesses_are_never_refused_however_many_come_at_once(served):
    await served.restart(limits=Limits(guesses=TWO))
    (ann,), crowd = await served.open_table(people=1), [await served.player() for _ in range(20)]
    replies = await asyncio.gather(*(one.ask("watch", table=ann.table["code"]) for one in crowd))
    assert {reply["type"] for reply in replies} == {"ok"}


async def test_a_players_connections_can_not_race_past_the_limit_on_tables(served):
    await served.restart(limits=Limits(tables=3))
    ann = await served.player()
    tabs = [await served.player(token=ann.token) for _ in range(10)]
    replies = await asyncio.gather(*(tab.ask("create", game="showdown", seats=2) for tab in tabs))
    assert [reply["type"] for reply in replies].count("ok") == 3
    assert await ann.refused("claim", code="XXXXXX") == "not_allowed"


async def test_a_flood_of_frames_that_are_no_message_is_cut(served):
    peer = await served.player()
    peer.socket.transport.write(b"\x8a\x80\0\0\0\0" * OTHER_FRAMES.burst)
    await peer.ok("ping")
    await peer.socket.pong()
    with pytest.raises(ConnectionClosed):
        await peer.receive()
