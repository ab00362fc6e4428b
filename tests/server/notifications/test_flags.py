"""`--public-url`, `--notify` and `--notify-host`, on the real command."""

import asyncio

import pytest
import segno
from websockets.exceptions import InvalidStatus

from tableside_protocol import TablesideError
from tableside_server.commands import invitation, public_url
from tableside_server.notifications.hosts import USUAL_HOSTS
from tests.support.peer import Peer
from tests.support.processes import read_until, server_with


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" HTTPS://Games.Example:443 ", "https://games.example/"),
        ("http://games.example:8765/Play//", "http://games.example:8765/Play/"),
        ("http://[::1]:80/", "http://[::1]/"),
        ("https://例え.example/遊ぶ", "https://xn--r8jz45g.example/%E9%81%8A%E3%81%B6/"),
    ],
)
def test_a_public_url_is_written_as_a_browser_would(typed, clean):
    assert public_url.checked(typed) == clean


@pytest.mark.parametrize(
    "typed",
    [
        *("games.example", "ftp://games.example", "https://", "https://a:b@games.example"),
        *("https://games.example/?a", "https://games.example/#a", "https://games.example:x"),
        *("https://games example", "https://games..example", "https://[::1"),
    ],
)
def test_a_bad_public_url_is_refused(typed):
    with pytest.raises(TablesideError, match="--public-url takes"):
        public_url.checked(typed)


def test_the_qr_code_holds_the_public_url(capsys):
    segno.make("https://games.example/play/").terminal(compact=True, border=2)
    code = capsys.readouterr().out
    invitation.invite_from_afar("https://games.example/play/")
    assert code in capsys.readouterr().out


async def test_a_server_behind_a_proxy_gives_its_public_address_everywhere(processes, hook):
    address = "https://games.example/play/"
    flags = ["--public-url", address.rstrip("/"), "--notify", "--notify-host", hook.host]
    process, port = await processes.serve(*flags)
    assert f"open {address} in" in await read_until(process, "tableside play")
    with pytest.raises(InvalidStatus, match="403"):
        await Peer.open(port, origin="https://other.example")

    ann, bo = await Peer.open(port, origin="https://games.example"), await Peer.open(port)
    async with ann.socket, bo.socket:
        hello = await ann.hello()
        assert (hello["address"], hello["public_url"]) == (address, address)
        assert (await ann.ok("notifications"))["hosts"] == [*USUAL_HOSTS, hook.host]
        code = (await ann.ok("create", game="petrichor", seats=2, slow=True))["table"]
        await bo.hello("Bo")
        await bo.ok("notify", webhook=hook.url())
        await bo.ok("join", table=code)
        await bo.ok("detach")
        await ann.ok("start")
        async with asyncio.timeout(10):
            assert (await hook.until(1)).json["url"] == f"{address}t/{code}"


async def test_a_server_without_notifications_loads_none_of_their_libraries(processes):
    unloadable = ["aiohttp", "cryptography", "http_ece", "py_vapid", "yarl"]
    command = server_with(f"import sys; sys.modules.update(dict.fromkeys({unloadable}))")
    _, port = await processes.serve(command=command)
    ann = await Peer.open(port)
    async with ann.socket:
        assert "public_url" not in await ann.hello()
        assert await ann.refused("notifications") == "not_allowed"
