"""`tableside conform`, the examples that pass it, and proof that it can fail."""

import asyncio
import re
import sys
from pathlib import Path

import pytest

from tableside_client.address import Address
from tableside_client.conformance import client_checks
from tableside_client.conformance.client_runner import check_client
from tableside_client.conformance.results import CheckFailed
from tableside_client.conformance.server_runner import check_server
from tableside_client.sniff import Sniffer
from tableside_protocol import MSGPACK
from tableside_server.kit.registry import installed_games
from tests.support import in_process
from tests.support.processes import COMMAND
from tests.support.tools import node

EXAMPLES = Path(__file__).parents[2] / "clients" / "examples"


async def test_no_server_fails(unused_tcp_port):
    code, out, _ = await in_process.run("conform", "server", f"127.0.0.1:{unused_tcp_port}")
    assert (code, out.splitlines()[-1]) == (1, "0 passed, 18 failed")


def changed(kind, change):
    return lambda message: change(message) if message["type"] == kind else [message]


@pytest.mark.parametrize(
    ("tamper", "check", "complaint"),
    [
        (changed("patch", lambda m: [m, m]), "wrong move", "follows"),
        (
            changed("patch", lambda m: [m | {"ops": m["ops"][:-1]}]),
            "showdown plays",
            "no prompt|not a fresh|twice|stale",
        ),
        (changed("error", lambda m: [m | {"code": "oops"}]), "does not exist", "got `oops`"),
        (changed("ok", lambda m: [m | {"time": 1.0}]), "in order", "float"),
        (
            changed("snapshot", lambda m: [m | {"view": m["view"] | {"private": {"hand": []}}}]),
            "spectator",
            "A spectator has",
        ),
    ],
)
async def test_a_server_that_errs_fails(served, capsys, tamper, check, complaint):
    class Tamperer(Sniffer):
        def passed_on(self, number, arrow, frame):
            if arrow == ">" or isinstance(frame, str):
                return [frame]
            return [MSGPACK.encode(message) for message in tamper(MSGPACK.decode(frame))]

    async with Tamperer(Address.parse(served.url)).listening(0) as port:
        assert not await check_server(Address.parse(f"127.0.0.1:{port}"), None, only=check)
    assert re.search(f"FAIL .*{check}.*\n +.*({complaint})", capsys.readouterr().out)


async def test_the_python_example_and_so_the_sdk_passes():
    command = [sys.executable, str(EXAMPLES / "bot.py")]
    await asyncio.gather(*(check_client(command, script, 60) for script in client_checks.SCRIPTS))


async def test_the_terminal_client_can_be_checked_through_a_shell():
    play = f"yes 1 | {' '.join(COMMAND)} play {{url}} --table {{table}} --name Ann --plain"
    await check_client(["sh", "-c", play], client_checks.resends_a_move_that_was_lost, 60)


def impatiently(script):
    """Once the client has started, there is no need to wait long for what it will never send."""

    async def hurried(server):
        server.timeout = 0.2
        await script(server)

    return hurried


@pytest.mark.parametrize(
    ("right", "wrong", "check", "complaint"),
    [
        ("parent.splice(path.at(-1), 1)", "parent.pop()", "applies_every_kind_of_op", "It sent"),
        ("message.seq !== ++seq", "false", "syncs_once_after_a_gap", "did not send `sync`"),
        ("view = null;", "", "syncs_once_after_a_gap", "times for one gap"),
        ("message.seq !== ++seq", "false", "does_not_apply_a_patch_twice", "not its present"),
        (", token }", " }", "resends_a_move_that_was_lost", "without its token"),
        ("code === 1008", "false", "stays_away_after_close_1008", "It reconnected"),
        ("message.retry_after", "0", "waits_out_a_rate_limit", "did not wait"),
        (
            'message.type === "snapshot"',
            "message.view",
            "plays_through_what_features_add",
            "exited with 1 before",
        ),
        ("process.exit(0)", "process.exit(3)", "plays_a_plain_game", "exited with 3"),
        (
            'message.type === "error" &&',
            '!["ok", "presence"].includes(message.type) &&',
            "ignores_unknown_pushes_and_keeps_unknown_fields",
            "exited with 1 before",
        ),
    ],
)
async def test_a_client_that_errs_is_told_how(tmp_path, right, wrong, check, complaint):
    runner, example = node(EXAMPLES / "client.js")
    source = Path(example).read_text("utf-8")
    assert right in source
    (tmp_path / "node_modules").symlink_to(EXAMPLES / "node_modules")
    faulty = tmp_path / "client.mjs"
    faulty.write_text(source.replace(right, wrong))
    script = getattr(client_checks, check)
    if complaint.startswith("did not send"):
        script = impatiently(script)
    with pytest.raises(CheckFailed, match=complaint):
        await check_client([runner, str(faulty)], script, 5)


@pytest.mark.parametrize("game", installed_games())
async def test_the_javascript_example_plays_a_real_game(served, processes, game):
    example = node(EXAMPLES / "client.js")
    code, out, err = await processes.run(f"ws://{served.url}/ws", game, command=example)
    assert (code, err) == (0, "")
    assert re.fullmatch(r"Scores: -?\d+ -?\d+\n", out)
