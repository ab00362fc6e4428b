"""The server as a process."""

import asyncio
import json
import signal
from pathlib import Path
from random import Random

import pytest
import typer

from tableside_client import Client
from tableside_server.commands.serve import serve
from tests.support.peer import Peer
from tests.support.processes import server_with

DIES_AT_THE_FIRST_MOVE = """
import os, signal
from tableside_server.storage.store import Store
real = Store.commit
def commit(store, commit, done):
    die = lambda error: os.kill(os.getpid(), signal.SIGKILL)
    if not (commit.save and commit.save.seq == 3):
        real(store, commit, done)
    elif {after_commit}:
        real(store, commit, die)
    else:
        die(None)
Store.commit = commit
"""

AS_ON_WINDOWS = """
import asyncio, sys
sys.modules["uvloop"] = None
def refuse(*args):
    raise NotImplementedError
asyncio.SelectorEventLoop.add_signal_handler = refuse
"""


async def next_view(client, holds):
    async for _ in client.updates():
        if holds(client.view):
            return client.view
    return None


@pytest.mark.parametrize("after_commit", [False, True])
async def test_a_move_applies_once_whichever_side_of_its_commit_the_server_dies(
    processes, after_commit
):
    command = server_with(DIES_AT_THE_FIRST_MOVE.format(after_commit=after_commit))
    server, port = await processes.serve(command=command)
    async with Client(f"127.0.0.1:{port}", "Ann") as ann, Client(f"127.0.0.1:{port}", "Bo") as bo:
        await bo.join(await ann.create("story-of-stories", 2))
        await ann.start()
        mover = [ann, bo][ann.view["public"]["active"]]
        view = await next_view(mover, lambda view: view["prompt"])
        moving = asyncio.create_task(mover.move(view["prompt"], {"action": "draw"}))
        assert await server.wait() == -signal.SIGKILL
        await processes.serve(port=port)
        assert await moving == mover.seq == 3
        assert len(mover.view["private"]["hand"]) == 6


async def test_clients_finish_a_game_through_repeated_kills_with_every_acknowledged_move(processes):
    server, port = await processes.serve()
    acknowledged, rng = [], Random(1)
    progress = asyncio.Queue()

    async def play(client):
        while True:
            view = await next_view(client, lambda view: view["prompt"] or view["table"]["result"])
            if view["table"]["result"]:
                return
            acknowledged.append(
                await client.move(view["prompt"], rng.choice(view["prompt"]["moves"]))
            )
            progress.put_nowait(None)

    async with Client(f"127.0.0.1:{port}", "Ann") as ann, Client(f"127.0.0.1:{port}", "Bo") as bo:
        await bo.join(await ann.create("story-of-stories", 2, options={"storm": "action"}))
        await ann.start()
        playing = asyncio.gather(play(ann), play(bo))
        for _ in range(3):
            for _ in range(10):
                await progress.get()
            server.kill()
            await server.wait()
            server, _ = await processes.serve(port=port)
        await playing
    assert sorted(acknowledged) == list(range(3, ann.seq + 1))
    assert ann.view["public"] == bo.view["public"]


async def test_a_busy_folder_or_port_gets_one_clear_line(processes, tmp_path):
    _, port = await processes.serve()
    (tmp_path / "file").touch()
    for flags, cause in [
        (["--data", processes.data, "--port", 0], f"Another server is using {processes.data}"),
        (["--data", tmp_path / "other", "--port", port], f"Port {port} is already in use"),
        (["--data", tmp_path / "file", "--port", 0], "Can't use"),
    ]:
        status, out, err = await processes.run("serve", *flags)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert cause in err


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("patch", ["", AS_ON_WINDOWS], ids=["here", "without signal handlers"])
async def test_a_signal_stops_it_cleanly_even_with_a_deaf_client(processes, patch, number):
    server, port = await processes.serve(command=server_with(patch))
    peer = await Peer.open(port)
    await peer.hello()
    peer.socket.transport.pause_reading()
    server.send_signal(number)
    _, err = await server.communicate()
    assert server.returncode == 0
    assert [json.loads(line)["event"] for line in err.splitlines()] == ["stopping"]
    peer.socket.transport.abort()


async def test_by_default_games_go_in_the_users_data_folder(processes, tmp_path):
    server = await processes.start("serve", "--port", 0)
    line = json.loads(await server.stderr.readline())
    assert line["host"] == "127.0.0.1"
    assert [file.parent for file in (tmp_path / "home").rglob("tableside.db")] == [
        type(tmp_path)(line["data"])
    ]


def test_every_flag_has_an_environment_variable():
    app = typer.Typer(add_completion=False)
    app.command()(serve)
    flags = {flag.opts[0]: flag.envvar for flag in typer.main.get_command(app).params}
    assert len(flags) > 15
    for name, variable in flags.items():
        assert variable == f"TABLESIDE_{name[2:].upper().replace('-', '_')}"
        assert f"`{name}" in (Path(__file__).parents[3] / "docs/hosting.md").read_text()


async def test_the_environment_stands_in_for_flags_which_override_it(processes, monkeypatch):
    origins = "https://a.example https://b.example"
    for name, value in {"PORT": "1", "NO_RATE_LIMITS": "yes", "ALLOW_ORIGIN": origins}.items():
        monkeypatch.setenv(f"TABLESIDE_{name}", value)
    _, port = await processes.serve()
    async with (peer := await Peer.open(port, origin="https://b.example")).socket:
        assert (await peer.hello())["limits"]["burst"] == 1_000_000


async def test_a_lone_server_never_imports_the_cluster_or_its_driver(processes):
    without = "import sys; sys.modules['psycopg'] = sys.modules['tableside_server.cluster'] = None"
    _, port = await processes.serve(command=server_with(without))
    async with Client(f"127.0.0.1:{port}", "Ann") as ann:
        await ann.create("petrichor", 2)
    asked = "serve", "--database", "postgresql://127.0.0.1/x"
    status, _, said = await processes.run(*asked, command=server_with(without))
    assert (status, said.count("\n"), '".[postgres]"' in said) == (1, 1, True)
