"""Whole runs, with the processes that they start."""

import asyncio
import os
import signal
from pathlib import Path

import pytest

from tests.support import in_process
from tests.support.arena import command, move_in, simulate, verified


@pytest.fixture(autouse=True)
def beside_the_bots(tmp_path, monkeypatch):
    move_in(tmp_path, monkeypatch)


def moves(folder):
    return [[(it.get("seat"), it.get("move")) for it in game["steps"]] for game in verified(folder)]


def test_a_function_that_uses_random_repeats_on_any_number_of_cores(monkeypatch):
    report = simulate("story-of-stories", "mine:lucky,random", "--paired", games=6)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    assert simulate("story-of-stories", "mine:lucky,random", "--paired", games=6) == report
    assert report["forfeits"] == []


def test_commands_play_the_games_that_the_same_function_does():
    """In this game seats race to answer, and each command sends entropy and tries to undo."""
    for folder, bot in [("functions", "mine:first"), ("commands", command("first"))]:
        flags = ["--seats", 3, "--save", folder]
        assert simulate("hiizuru", f"{bot},{bot},normal", *flags, games=1)["forfeits"] == []
    assert moves("commands") == moves("functions")


def test_the_rest_play_on_after_a_command_forfeits():
    bots = f"{command('cheats')},{command('vanishes')},random,random"
    report = simulate("story-of-stories", bots, "--seats", 4, "--save", "out", games=1)
    lost = {row["bot"]: row for row in report["forfeits"]}
    assert (lost[0]["reason"], lost[1]["reason"]) == ("illegal_move", "crashed")
    assert lost[1]["detail"] == "Last words"
    assert report["wins"][:2] == [0, 0] < report["wins"][2:]
    assert report["by_bot"][0]["scores"]["max"] == 0
    assert len(moves("out")[0]) > 50


def test_a_team_loses_when_one_of_it_stalls():
    flags = ["--seats", 2, "--timeout", 0.5, "--save", "out"]
    report = simulate("hiizuru", f"{command('spins')},normal", *flags, games=1)
    assert [row["reason"] for row in report["forfeits"]] == ["timed_out"]
    assert (report["wins"], [bot["forfeits"] for bot in report["by_bot"]]) == ([0, 0], [1, 0])
    verified("out")
    assert not running()


def test_the_report_shows_the_first_traceback_as_text(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    flags = ["--bots", "mine:raises", "--bots", "normal", "--games", 2, "--save", "out"]
    status, out, _ = in_process.call("simulate", "petrichor", *flags)
    assert (status, out.count("Traceback"), "\x1b" in out) == (0, 1, False)
    assert "mine:raises forfeited 2 games: crashed." in out
    verified("out")
    assert in_process.call("replay", min(Path("out").iterdir()), typed="\n" * 9)[0] == 0


def running():
    """List the processes that `spins` has noted and that still run."""
    states = []
    for number in (it for file in Path().glob("*.pids") for it in file.stem.split()):
        try:
            states.append(Path(f"/proc/{number}/stat").read_text())
        except (FileNotFoundError, ProcessLookupError):
            continue
    return [state for state in states if ") Z " not in state]


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="It looks for processes in /proc.")
@pytest.mark.parametrize(
    ("bot", "ending"), [("mine:spins", signal.SIGKILL), (command("spins"), signal.SIGINT)]
)
async def test_no_process_outlives_the_run(processes, bot, ending):
    flags = ["--bots", f"{bot},normal", "--timeout", 100, "--games", 1]
    run = await processes.start("simulate", "petrichor", *flags)
    async with asyncio.timeout(60):
        while not running():
            await asyncio.sleep(0.02)
        run.send_signal(ending)
        assert b"Traceback" not in (await run.communicate())[1]
        while running():
            await asyncio.sleep(0.02)
