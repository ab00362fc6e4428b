"""The addresses that a server chooses, and listens on."""

import socket
from contextlib import AsyncExitStack

import pytest
from ifaddr import IP, Adapter

from tableside_client import Client
from tableside_server.app import App
from tableside_server.storage.sqlite import Sqlite
from tableside_server.storage.store import Store
from tableside_server.transport.lan import guest_addresses


def adapters(**addresses):
    def entry(name, address):
        ip, prefix = address.split("/")
        return IP((ip, 0, 0) if ":" in ip else ip, int(prefix), name)

    return [Adapter(name, name, [entry(name, address)]) for name, address in addresses.items()]


@pytest.mark.parametrize(
    ("machine", "expected"),
    [
        (
            {"lo": "127.0.0.1/8", "docker0": "172.17.0.1/16", "br-1f2e": "192.168.49.1/24"}
            | {"tun0": "10.8.0.2/24", "tailscale0": "100.101.1.2/10", "wlp3s0": "192.168.1.20/24"},
            ["192.168.1.20"],
        ),
        ({"utun3": "10.2.0.2/24", "work": "10.9.0.7/32", "en0": "172.20.10.3/28"}, ["172.20.10.3"]),
        (
            {"Hyper-V Virtual Ethernet Adapter": "172.29.0.1/20", "Ethernet": "169.254.3.4/16"}
            | {"VirtualBox Host-Only": "192.168.56.1/24", "Intel(R) Wi-Fi 6": "10.0.0.8/24"},
            ["10.0.0.8", "169.254.3.4"],
        ),
        ({"eth0": "203.0.113.9/24", "wlan0": "192.168.4.1/24"}, ["192.168.4.1", "203.0.113.9"]),
        ({"lo": "127.0.0.1/8", "eth0": "fe80::1/64"}, []),
    ],
)
def test_the_address_for_guests_is_not_a_containers_or_a_vpns(machine, expected):
    assert guest_addresses(adapters(**machine)) == expected


def has_ipv6():
    try:
        with socket.socket(socket.AF_INET6) as probe:
            probe.bind(("::1", 0))
    except OSError:
        return False
    return True


@pytest.mark.parametrize("ipv6", [True, False])
async def test_a_name_for_both_loopbacks_binds_whichever_exist(served, tmp_path, monkeypatch, ipv6):
    if ipv6 and not has_ipv6():
        pytest.skip("this machine has no IPv6 loopback")
    real_lookup, real_socket = socket.getaddrinfo, socket.socket

    def lookup(host, *args, **options):
        hosts = ["::1", "127.0.0.1"] if host == "both.test" else [host]
        return [found for each in hosts for found in real_lookup(each, *args, **options)]

    class Ipv4Only(real_socket):
        def __init__(self, family=-1, *args, **options):
            if family == socket.AF_INET6:
                raise OSError("Address family not supported by protocol")
            super().__init__(family, *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", lookup)
    monkeypatch.setattr(socket, "socket", real_socket if ipv6 else Ipv4Only)
    store = Store(Sqlite.held(tmp_path / "both"), served.clock)
    app = App(served.games, store, served.settings, served.clock)
    async with AsyncExitStack() as stack:
        port = await stack.enter_async_context(app.serving("both.test", 0))
        for host in ["127.0.0.1", "[::1]"][: 1 + ipv6]:
            client = await stack.enter_async_context(Client(f"{host}:{port}", "Ann"))
            assert await client.games()
