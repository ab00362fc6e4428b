import asyncio

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tableside_server.limits import backlogs
from tableside_server.settings import HANDSHAKE_SECONDS, MAX_FRAME, PING_SECONDS, Limits, Rate
from tests.support.peer import UPGRADE
from tests.support.proxy import Proxy

MSGPACK, JSON = "tableside.v1.msgpack", "tableside.v1.json"


@pytest.mark.parametrize(
    ("offered", "agreed"),
    [(None, None), ([JSON, MSGPACK], MSGPACK), (["chat", JSON], JSON), ([MSGPACK], MSGPACK)],
)
async def test_the_encoding_is_msgpack_unless_only_json_is_offered(served, offered, agreed):
    peer = await served.connect(subprotocols=offered)
    await peer.hello()
    assert peer.socket.subprotocol == agreed
    assert isinstance(peer.frames[0], str if agreed == JSON else bytes)


async def test_only_foreign_subprotocols_get_400(served):
    with pytest.raises(InvalidStatus, match="400"):
        await served.connect(subprotocols=["chat"])


async def test_pages_of_other_origins_need_the_hosts_leave(served):
    await served.connect(origin=f"http://127.0.0.1:{served.port}")
    for origin in ["https://example.org", "http://127.0.0.1:1", "null", "http://["]:
        with pytest.raises(InvalidStatus, match="403"):
            await served.connect(origin=origin)
    await served.restart(allowed_origins=frozenset(["https://Example.org/"]))
    await (await served.connect(origin="https://example.org")).hello()


@pytest.mark.parametrize(
    ("path", "status"), [("/healthz", 200), ("/", 200), ("/t/CDF347", 302), ("/nothing", 404)]
)
async def test_plain_http(served, path, status):
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n".encode())
    assert (await reader.read()).startswith(f"HTTP/1.1 {status} ".encode())
    writer.close()


async def test_a_message_may_come_in_fragments(served):
    peer = await served.player()
    frame = msgpack.packb({"type": "ping", "id": 9})
    await peer.socket.send([frame[:3], frame[3:]])
    assert await peer.reply() == {"type": "ok", "id": 9, "time": served.clock.unix_ms()}


async def test_a_frame_over_the_limit_closes_with_1009(served):
    peer = await served.connect()
    assert (await peer.hello())["limits"]["max_frame"] == MAX_FRAME
    await peer.socket.send(b"\xc1" * MAX_FRAME)
    assert (await peer.reply())["code"] == "bad_request"
    await peer.socket.send(b"\xc1" * (MAX_FRAME + 1))
    with pytest.raises(ConnectionClosed) as closed:
        await peer.receive()
    assert closed.value.rcvd.code == 1009


async def test_a_pile_of_requests_is_answered_in_order(served):
    peer = await served.player()
    asked = [await peer.post(["tables", "ping", "nonsense"][n % 3]) for n in range(600)]
    assert [(await peer.reply())["id"] for _ in asked] == asked


async def test_past_the_rate_limit_a_client_is_told_how_long_to_wait(served):
    await served.restart(limits=Limits(requests=Rate(per_second=10, burst=3)))
    peer = await served.connect()
    assert (await peer.hello())["limits"].items() >= {("requests_per_second", 10), ("burst", 3)}
    replies = [await peer.ask("ping") for _ in range(3)]
    assert [reply.get("code") for reply in replies] == [None, None, "rate_limited"]
    assert replies[2]["retry_after"] == 100
    served.clock.advance(0.1)
    await peer.ok("ping")


async def test_a_connection_that_never_speaks_is_cut(served):
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    await served.player()  # By now the first connection has been accepted.
    served.clock.advance(HANDSHAKE_SECONDS)
    assert await reader.read() == b""
    writer.close()


async def test_pings_keep_a_thinker_and_find_a_dead_link(served):
    (ann,) = await served.open_table(people=1)
    async with Proxy(served.port) as proxy:
        bo = await served.connect(port=proxy.port)
        await bo.hello("Bo")
        await bo.ok("join", table=ann.table["code"])
        proxy.swallow(up=True, down=True)
        for _ in range(3):
            served.clock.advance(PING_SECONDS)
            await (await ann.socket.ping())
            await (await ann.socket.ping())
        await ann.until(lambda: len(ann.pushes("presence")) == 3)
    assert ann.pushes("presence")[-1]["connected"] == [True, False]


async def test_a_client_that_does_not_read_is_cut_off(served, monkeypatch):
    monkeypatch.setattr(backlogs, "MAX_OUTBOX", 10_000)
    ann, bo = await served.started_table()
    bo.socket.transport.pause_reading()
    for _ in range(3000):
        await bo.post("describe", game="story-of-stories")
    await ann.until(lambda: ann.pushes("presence")[-1]["connected"] == [True, False])
    await ann.ok("move", **ann.answer())


HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"
PING, CLOSE = b"\x89\x80\0\0\0\0", b"\x88\x80\0\0\0\0"


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (HEALTH + b"\r\n", b"200"),
        (HEALTH * 2, b"200"),
        (UPGRADE + b"\xff\xff\xff", b"101"),
        (UPGRADE + PING + CLOSE, b"101"),
        (b"\x16\x03\x01 not HTTP\r\n" + HEALTH, b"400"),
        (b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", b"400"),
        (b"DELETE / HTTP/1.0\r\n\r\n", b"405"),
        (b"GET / HTTP/1.1\r\nHost: x\r\n" + b"X: %s\r\n" % (b"x" * 4000) * 9, b"431"),
    ],
)
async def test_the_request_is_answered_before_whatever_came_with_it(served, caplog, sent, status):
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    writer.write(sent)
    assert (await reader.read())[9:12] == status
    assert caplog.records == []
    writer.close()
