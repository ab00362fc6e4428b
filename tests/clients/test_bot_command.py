"""A bot that stays online, through the SDK and as `tableside bot`."""

import asyncio
import re
import threading
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tableside_client import Client, TablesideError, stay_online
from tableside_protocol.bots import load_bot
from tableside_server.handlers import programs
from tableside_server.settings import PROGRAM_SECONDS
from tests.clients.test_sdk import quick_retries  # noqa: F401
from tests.support.processes import read_until

MANUAL = Path(__file__).parents[2] / "docs" / "writing-a-bot.md"


def highest(view):
    return max(view["prompt"]["moves"], key=lambda move: move["card"])


@asynccontextmanager
async def online(served, choose, **options):
    """The queue of what it reports."""
    reports = asyncio.Queue()
    async with Client(served.url, "High") as client:
        task = asyncio.create_task(
            stay_online(client, choose, report=reports.put_nowait, **options)
        )
        await reported(reports, "on offer")
        yield reports
        task.cancel()
        await asyncio.wait([task])


async def reported(reports, text):
    while text not in (line := await reports.get()):
        pass
    return line


async def host(served, game="showdown", seats=2, level="High"):
    (ann,) = await served.open_table(game, seats, people=1)
    for _ in range(seats - 1):
        await ann.ok("add_bot", level=level)
    await ann.ok("start")
    return ann


async def play_out(ann):
    while not ann.table["result"]:
        await ann.until(lambda: ann.table["result"] or 0 in ann.table["waiting"])
        if not ann.table["result"]:
            await ann.ok("move", **ann.answer())
    assert ann.events("played_for") == []


async def test_it_plays_several_tables_and_seats_at_once_and_through_a_restart(served):
    async with online(served, highest) as reports:
        hosts = [await host(served, seats=seats) for seats in (2, 3)]
        for _ in range(3):
            await reported(reports, "playing showdown")
        await served.restart()
        await asyncio.gather(*[play_out(await served.resume(ann)) for ann in hosts])
        assert re.fullmatch(
            r"Table \w+, seat \d: (won|did not win), with \d+\.", await reports.get()
        )
        await play_out(await host(served))


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: {"action": "cheat"}, "not one of the prompt's moves"),
        (lambda view: threading.Event().wait(0.5), "took more than"),
    ],
)
async def test_a_fault_is_reported_and_that_move_is_left_to_the_server(
    served, monkeypatch, fault, said
):
    monkeypatch.setattr(programs, "PROGRAM_SECONDS", 0.2)
    async with online(served, fault) as reports:
        ann = await host(served)
        await reported(reports, said)
        await served.wait(PROGRAM_SECONDS)
        await ann.until(lambda: ann.events("played_for"))


async def test_the_manuals_bot_is_played_against_and_keeps_its_seat_when_started_again(
    served, processes, tmp_path, monkeypatch
):
    (tmp_path / "mybot.py").write_text(
        re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.S)[0]
    )
    monkeypatch.chdir(tmp_path)
    first = await processes.start("bot", "mybot:choose", served.url, "--note", "Hello")
    await read_until(first, "mybot is on offer")
    ann = await host(served, "story-of-stories", level="mybot")
    assert ann.table["seats"][1]["program"] == "Hello"
    first.terminate()
    assert await first.wait() == 0
    again = await processes.start("bot", "mybot:choose", served.url)
    await read_until(again, "playing story-of-stories")
    await play_out(ann)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("choose", "module:function"),
        ("nowhere:choose", "No module named"),
        ("json:pi", "no function"),
    ],
)
def test_a_bot_that_cannot_be_found_is_explained(name, cause, monkeypatch):
    monkeypatch.setattr("sys.path", [])
    with pytest.raises(TablesideError, match=cause):
        load_bot(name)


async def test_move_takes_a_prompts_id(served):
    (ann,) = await served.open_table(people=1)
    async with Client(served.url, "Bo") as bo:
        await bo.join(ann.table["code"])
        await ann.ok("start")
        await bo.request("ping")
        assert await bo.move(bo.view["prompt"]["id"], highest(bo.view)) == bo.seq
