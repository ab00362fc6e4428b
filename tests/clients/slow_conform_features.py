"""A whole run of `conform server`, and `conform client` by feature: sound bots and faulty ones."""

import asyncio
import sys
from pathlib import Path

import pytest

from tableside_client.address import Address
from tableside_client.conformance import client_features as scripts
from tableside_client.conformance.client_runner import check_client
from tableside_client.conformance.results import CheckFailed
from tableside_client.conformance.server_runner import check_server
from tableside_server.handlers import greeting
from tests.support import in_process
from tests.support.showdown import SHOWDOWN

BOT = Path(__file__).parents[2] / "clients" / "examples" / "bot.py"
PRELUDE = """
import functools, secrets
from tableside_client import Client, connection

def change_requests(change):
    real = Client._send
    Client._send = lambda self, kind, id, fields: real(self, kind, id, change(kind, dict(fields)))
"""
POLITE = "Client.__init__ = functools.partialmethod(Client.__init__, take_back=False)"
WITH_ONCE = 'connection._NEEDS_ONCE.add("move")'


def bot(change="", right="", wrong=""):
    source = BOT.read_text("utf-8")
    assert right in source
    return [sys.executable, "-c", f"{PRELUDE}\n{change}\n{source.replace(right, wrong)}"]


async def test_a_whole_run_checks_what_is_listed_and_leaves_no_table_going(
    served, capsys, monkeypatch
):
    monkeypatch.setattr(greeting, "FEATURES", [*set(greeting.FEATURES) - {"chat"}, "juggling"])
    served.games = {SHOWDOWN.id: SHOWDOWN}
    await served.restart(notify_hosts=(served.url,))
    await check_server(Address.parse(served.url), None)
    out = capsys.readouterr().out
    assert out.endswith(" 0 failed\n"), out
    assert ("pass  notify: " in out, "chat: " in out) == (True, False)
    assert "skip  features that the server does not list: chat\n" in out
    assert "skip  features that have no checks here: juggling\n" in out
    statuses = await served.app.store.read(lambda db: db.select("SELECT status FROM tables"))
    assert {status for (status,) in statuses} == {"finished"}


async def test_the_example_bot_passes_all_that_apply_to_it():
    chosen = [f"--feature={name}" for name in scripts.BY_FEATURE]
    code, out, _ = await in_process.run("conform", "client", *chosen, "--", sys.executable, BOT)
    assert (code, out.splitlines()[-1]) == (0, "7 passed, 0 failed"), out
    skipped = [line.split()[1] for line in out.splitlines() if line.startswith("skip")]
    assert skipped == ["once:", "once:", "proposals:"]


async def test_a_client_that_uses_those_passes_them_too():
    command = bot(f"{POLITE}\n{WITH_ONCE}")
    both = [*scripts.BY_FEATURE["once"], *scripts.BY_FEATURE["proposals"]]
    await asyncio.gather(*(check_client(command, script, 60) for script in both))


def playing(condition, prompt='view["prompt"]'):
    """The example, with a loop of its own that moves whenever that holds. It joins in seat 0."""
    loop = f"""seat, answered = 0, []
        async for update in client.updates():
            view = update.view
            if result := view["table"]["result"]:
                break
            if {condition}:
                answered.append({prompt})
                await client._move_unless_stale(answered[-1], answered[-1]["moves"][0])
        #"""
    return {"right": "result = await client.play", "wrong": loop}


@pytest.mark.parametrize(
    ("fault", "script", "complaint"),
    [
        (
            {"change": 'change_requests(lambda kind, it: it | {"once": "same"})'},
            scripts.gives_each_request_a_new_once,
            "one `once` for two",
        ),
        (
            {"change": 'change_requests(lambda kind, it: it | {"once": secrets.token_hex()})'},
            scripts.keeps_its_once_when_it_resends,
            "another `once`",
        ),
        (
            {"change": f"{POLITE}\nClient.held = property(lambda _: None, lambda *_: None)"},
            scripts.watches_while_its_seat_is_held,
            "exited with 1 before",
        ),
        (
            {"change": 'connection._PASSING += ("unauthorized",)'},
            scripts.stops_when_it_was_signed_out_while_away,
            "tried its token again",
        ),
        (
            playing(
                'view["prompt"] and view["prompt"]["moves"] not in [a["moves"] for a in answered]'
            ),
            scripts.answers_the_same_prompt_again_after_a_take_back,
            "did not answer a prompt with a new id",
        ),
        (
            playing('view["prompt"] and seat in view["table"]["waiting"]'),
            scripts.plays_from_the_seat_that_it_is_moved_to,
            "did not play from seat 1",
        ),
        (
            playing('seat in view["table"]["waiting"]', 'view["prompt"] or answered[-1]'),
            scripts.sits_out_a_game_that_its_player_has_resigned,
            "had no prompt",
        ),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
async def test_a_client_that_errs_is_told_how(monkeypatch, fault, script, complaint):
    if complaint.startswith("did not"):
        lose_patience(monkeypatch)
    with pytest.raises(CheckFailed, match=complaint):
        await check_client(bot(**fault), script, 60)


def lose_patience(monkeypatch):
    real = scripts.ScriptedServer.move

    def move(server, otherwise=None):
        """A script gives its own words only for the move that this client will never send."""
        server.timeout = 0.3 if otherwise else 60
        return real(server, otherwise or "It did not answer.")

    monkeypatch.setattr(scripts.ScriptedServer, "move", move)
