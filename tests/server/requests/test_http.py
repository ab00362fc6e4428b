"""Plain HTTP, as browsers and proxies speak it."""

import asyncio
import http.client
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tableside_server.settings import KEEP_ALIVE_SECONDS
from tests.support.peer import UPGRADE


def ask(link, target, method="GET", **headers):
    link.request(method, target, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = link.getresponse()
    return response.status, response.headers, response.read()


async def test_one_connection_serves_a_whole_page_and_what_is_known_is_not_sent_again(served):
    def browse():
        with closing(http.client.HTTPConnection("127.0.0.1", served.port)) as link:
            _, headers, body = ask(link, "/kit.js")
            socket, tag = link.sock, headers["ETag"]
            assert ask(link, "/kit.js", If_None_Match=f'"x", {tag}')[::2] == (304, b"")
            assert ask(link, "/js/main.js", If_None_Match=tag)[0] == 200
            assert ask(link, "/kit.js", "HEAD")[1]["Content-Length"] == str(len(body))
            assert ask(link, "http://example.test/kit.js?v=1")[::2] == (200, body)
            assert ask(link, "/t/cdf347/")[1]["Location"] == "../../#CDF347"
            for target in ("*", "/"):
                status, headers, _ = ask(link, target, "OPTIONS")
                assert (status, headers["Allow"]) == (204, "GET, HEAD, OPTIONS")
            assert link.sock is socket

    await asyncio.to_thread(browse)


async def test_an_idle_connection_is_closed_and_a_used_one_can_become_a_websocket(served):
    for next_request in (b"", UPGRADE):
        reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n" + next_request)
        await reader.readuntil(b"ok\n")
        served.clock.advance(KEEP_ALIVE_SECONDS)
        assert await reader.read(12) == (b"HTTP/1.1 101" if next_request else b"")
        writer.close()


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("name:443", "https://name", 101),
        ("Name", "https://name:443", 101),
        ("name:80", "http://name", 101),
        ("name:443", "http://name", 403),
        ("name:8443", "https://name", 403),
        ("name", "https://other", 403),
    ],
)
async def test_a_usual_port_may_be_left_out_and_a_mismatch_is_logged(
    served, logs, host, origin, status
):
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    writer.write(UPGRADE.replace(b"Host: x", f"Host: {host}\r\nOrigin: {origin}".encode()))
    assert int((await reader.readline()).split()[1]) == status
    told = [(line["host"], line["origin"]) for line in logs if "origin" in line]
    assert told == [(host, origin)] * (status == 403)
    writer.close()


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
@pytest.mark.parametrize("frame", [b'"\xff"', b"x" * 200 + b"\xed\xa0\x80", [b"\xe3\x81", b"x"]])
async def test_a_text_frame_that_is_not_utf_8_closes_with_1007(served, encoding, frame):
    peer = await served.connect(encoding)
    with pytest.raises(ConnectionClosed, match="1007"):  # noqa: PT012
        await peer.socket.send(frame, text=True)
        await peer.receive()
