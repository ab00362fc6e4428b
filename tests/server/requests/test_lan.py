"""Being found. Whatever listens beyond loopback does so in network namespaces made here."""

import asyncio
import os
import socket
import subprocess
import sys
from contextlib import AsyncExitStack

import pytest
from ifaddr import IP, Adapter

from tableside_client import Client
from tableside_server.app import App
from tableside_server.storage.sqlite import Sqlite
from tableside_server.storage.store import Store
from tableside_server.transport.lan import guest_addresses
from tests.support.processes import COMMAND, read_until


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


@pytest.fixture
def room():
    """Two machines on one wire: what to put before a command to run it on each."""
    host, guest = names = [f"tableside-{os.getpid()}-{role}" for role in ("host", "guest")]
    script = f"""
        ip netns add {host}; ip netns add {guest}
        ip link add eth0 netns {host} type veth peer name eth0 netns {guest}
        ip -n {host} address add 192.168.77.1/24 dev eth0
        ip -n {guest} address add 192.168.77.2/24 dev eth0
        ip -n {host} link add docker0 type bridge
        ip -n {host} address add 192.168.49.1/24 dev docker0
        for n in {host} {guest}; do ip -n $n link set lo up; ip -n $n link set eth0 up; done
    """
    made = subprocess.run(["sh", "-ec", script], capture_output=True, text=True)
    try:
        if made.returncode and not os.environ.get("CI"):
            pytest.skip(f"network namespaces need root and iproute2: {made.stderr.strip()}")
        assert made.returncode == 0, made.stderr
        yield [["ip", "netns", "exec", name] for name in names]
    finally:
        for name in names:
            subprocess.run(["sh", "-c", f"ip netns delete {name}"], capture_output=True)


async def test_a_guest_finds_the_server_and_plays(room, processes):
    on_host, on_guest = ([*prefix, *COMMAND] for prefix in room)
    play = ["play", "--lan", "--game", "story-of-stories", "--bots", 1]
    status, _, err = await processes.run(*play, command=on_guest)
    assert (status, "No server answered" in err) == (1, True)

    server, port = await processes.serve("--lan", command=on_host)
    invitation = await read_until(server, "ufw")
    assert f"http://192.168.77.1:{port}" in invitation
    assert "192.168.49.1" not in invitation
    assert "▄▄▄▄▄" in invitation
    status, out, _ = await processes.run(*play, typed="1\n" * 200, command=on_guest)
    assert (status, "Final scores" in out) == (0, True)
    server.terminate()
    assert await server.wait() == 0


COUNT_PACKETS = "print(open('/proc/net/snmp').read().split('Udp: ')[2].split()[3])"


async def test_unless_asked_neither_side_sends_a_datagram_or_can_be_reached(room, processes):
    on_host, on_guest = ([*prefix, *COMMAND] for prefix in room)
    _, port = await processes.serve(command=on_host)
    play = ["play", "--game", "story-of-stories", "--bots", 1]
    near, far = await asyncio.gather(
        processes.run(*play, f"127.0.0.1:{port}", typed="1\n" * 200, command=on_host),
        processes.run(*play, f"192.168.77.1:{port}", command=on_guest),
    )
    assert (near[0], far[0]) == (0, 1)
    for prefix in room:
        assert (await processes.run(COUNT_PACKETS, command=[*prefix, sys.executable, "-c"]))[
            1
        ] == "0\n"


HELLO = """
import json, sys
from websockets.sync.client import connect
with connect(sys.argv[1], subprotocols=["tableside.v1.json"], proxy=None) as socket:
    socket.send(json.dumps({"type": "hello", "id": 1, "name": "Host"}))
    for _ in range(2):
        print(json.loads(socket.recv())["address"], flush=True)
"""


async def test_the_host_is_shown_a_new_address_and_the_way_to_a_night(room, processes):
    on_host = [*room[0], "env", "BROWSER=echo opened %s", *COMMAND]
    server, port = await processes.serve("--lan", "--open", command=on_host)
    page = f"http://localhost:{port}/#night"
    assert f"with a TV page, open {page}" in await read_until(server, f"opened {page}")
    hello = [*room[0], sys.executable, "-c", HELLO]
    screen = await processes.start(f"ws://127.0.0.1:{port}/ws", command=hello)
    await read_until(screen, f"http://192.168.77.1:{port}/")

    for change in ("del 192.168.77.1/24", "add 192.168.77.9/24"):
        subprocess.run([*room[0], "ip", "address", *change.split(), "dev", "eth0"], check=True)
    assert f"http://192.168.77.9:{port}" in await read_until(server, "ufw")
    await read_until(screen, f"http://192.168.77.9:{port}/")
