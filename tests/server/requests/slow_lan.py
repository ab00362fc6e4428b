"""Being found. Whatever listens beyond loopback does so in network namespaces made here."""

import asyncio
import os
import subprocess
import sys

import pytest

from tests.support.processes import COMMAND, read_until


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
