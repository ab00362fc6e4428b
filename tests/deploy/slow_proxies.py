import asyncio
import json
import ssl
import urllib.request
from functools import partial
from ipaddress import ip_network
from urllib.error import HTTPError

import pytest
from playwright.async_api import expect
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosedError

from tableside_client import Client
from tableside_client.address import Address
from tests.support import in_process
from tests.support.browser import HOST
from tests.support.peer import Peer
from tests.support.processes import server_with


def first_move(view):
    return view["prompt"]["moves"][0]


async def play_a_game(url):
    async with Client(url, "Ann") as ann:
        link = Address.parse(url).link(await ann.create("story-of-stories", 2))
        async with Client(link, "Bo") as bo:
            await bo.join(Address.parse(link).table)
            await ann.start()
            one, other = await asyncio.gather(ann.play(first_move), bo.play(first_move))
    assert one == other
    assert len(one["scores"]) == 2


def fetch(url):
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler()
    try:
        with urllib.request.build_opener(*handlers).open(url) as response:
            return response.status
    except HTTPError as error:
        with error:
            return error.status


async def open_peer(url, **options):
    socket = Address.parse(url).websocket
    return Peer(await connect(socket, proxy=None, ping_interval=None, **options))


@pytest.fixture(params=["nginx", "caddy", "caddy, under a sub-path"])
def proxy(request):
    start = request.getfixturevalue(request.param.partition(",")[0])
    return partial(start, sub_path=True) if "sub-path" in request.param else start


async def test_a_game_over_wss(served, proxy):
    await served.restart(trusted_proxies=(ip_network("127.0.0.1"),))
    await play_a_game(url := await proxy(served.port))
    pages = "", "/healthz", "/js/main.js", "/metrics", "//metrics"
    statuses = [await asyncio.to_thread(fetch, url + page) for page in pages]
    assert statuses == [200, 200, 200, 404, 404]

    origin, claimed = url.removesuffix("/play"), {"X-Forwarded-For": "192.0.2.1"}
    options = {"local_addr": ("127.0.0.9", 0), "origin": origin, "additional_headers": claimed}
    async with (await open_peer(url, **options)).socket:
        assert set(served.app.connections.admission._connections) - {"127.0.0.1"} == {"127.0.0.9"}


async def test_the_browser_client_and_its_share_link_under_a_sub_path(served, nginx, phones):
    root = (await nginx(served.port)).replace("localhost", HOST)
    # Chromium fetches no service worker past a certificate that it doesn't trust.
    ann, bo = [await phones(ignore_https_errors=True, service_workers="block") for _ in range(2)]
    ann.root, bo.root = root, ""
    await ann.arrive("Ann")
    await ann.page.get_by_label("Petrichor").get_by_text("Play with friends").click()
    await ann.press("Create the table")
    link = await ann.page.get_by_label("The table's link").input_value()
    assert link.startswith(f"{root}/t/")
    await ann.page.wait_for_function("() => document.querySelector('img').naturalWidth > 0")
    await bo.arrive("Bo", link)
    await ann.press("Start the game")
    await expect(bo.page.locator(".crop svg").first).to_be_visible()


QUICK_PINGS = "from tableside_server.transport import websocket; websocket.PING_SECONDS = 0.25"


async def test_a_long_think_outlasts_a_short_idle_limit(served, nginx, processes):
    """`served` never pings, its clock being stopped. That it is cut shows the limit going by."""
    _, port = await processes.serve(
        command=server_with(f"{QUICK_PINGS}; websocket.HELLO_SECONDS = 99")
    )
    pinging, silent = [await nginx(each, idle_limit="1s") for each in (port, served.port)]
    async with (thinker := await open_peer(pinging)).socket:
        await thinker.hello()
        for _ in range(2):
            with pytest.raises(ConnectionClosedError):
                await (await open_peer(silent)).receive()
        await thinker.ok("ping")


async def test_the_protocol_is_the_same_through_a_balancer_over_two_nodes(
    processes, database, caddy
):
    nodes = await asyncio.gather(*(processes.serve("--database", database) for _ in range(2)))
    url = await caddy(*(port for _, port in nodes))
    status, out, _ = await in_process.run("conform", "server", url)
    assert (status, out.endswith(" 0 failed\n")) == (0, True), out
    for node, _ in nodes:
        node.terminate()
        log = [json.loads(line) for line in (await node.communicate())[1].splitlines()]
        assert "table created" in [line["event"] for line in log]


async def test_tls_with_no_proxy(processes, certificate):
    chain, key = certificate
    _, port = await processes.serve("--tls-cert", chain, "--tls-key", key)
    await play_a_game(url := f"https://localhost:{port}")
    assert await asyncio.to_thread(fetch, url) == 200
    with pytest.raises(ssl.SSLCertVerificationError):
        await open_peer(url, ssl=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


async def test_a_mistake_in_the_flags_gets_one_line(certificate):
    chain, key = certificate
    mistakes = {
        "needs --tls-cert": ["--tls-key", key],
        "must be PEM": ["--tls-cert", key, "--tls-key", chain],
        "nothing.pem: No such file": ["--tls-cert", chain, "--tls-key", "nothing.pem"],
        "--tls-key names": ["--tls-cert", chain],
        "--allow-origin takes": ["--allow-origin", "example.org"],
        "--trusted-proxy takes": ["--trusted-proxy", "caddy"],
        "--node-address needs --database": ["--node-address", "127.0.0.2"],
        "--node-address takes": ["--database", "postgresql://", "--node-address", "0.0.0.0"],
    }
    runs = await asyncio.gather(*(in_process.run("serve", *flags) for flags in mistakes.values()))
    for cause, (status, _, said) in zip(mistakes, runs, strict=True):
        assert (status, said.count("\n"), cause in said) == (1, 1, True), said
