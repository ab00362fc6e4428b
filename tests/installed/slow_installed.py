"""Every command starts from a wheel, with the pinned libraries and with the oldest allowed."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tableside_server.kit.registry import installed_games
from tests.release.installation import ALWAYS_FIRST, FLAT_OUT, Installation, fetch
from tests.support.terminal import real_terminal, start_a_quick_game

REPOSITORY = Path(__file__).parents[2]
REAL_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
STORY = "story-of-stories"


def floors():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["postgres"]]
    return ["==".join(re.match(r"([\w-]+).*?>=([\d.]+)", each).groups()) for each in wanted]


def pip(*args):
    subprocess.run([sys.executable, "-m", "pip", "-q", *args], check=True, env=REAL_ENVIRONMENT)


def install(folder, versions):
    python, constraints = folder / "venv/bin/python", folder / "constraints.txt"
    constraints.write_text("\n".join(versions))
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, REPOSITORY)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    (wheel,) = folder.glob("*.whl")
    pip("--python", python, "install", "--constraint", constraints, f"{wheel}[postgres]")
    return Installation(python, isolated=True).at_home(folder / "home")


def in_a_terminal(installed, *args):
    return real_terminal(installed.command, *args, env=installed.environment(), cwd=installed.home)


# One test for each, so that no two workers install the same thing.
@pytest.mark.parametrize("lowest", [True, False], ids=["lowest", "pinned"])
def test_every_command_runs(tmp_path, database, lowest):
    pinned = (REPOSITORY / ".ci/constraints.txt").read_text().splitlines()
    installed, ran = install(tmp_path, floors() if lowest else pinned), {"serve"}

    def run(command, *args, **more):
        ran.add(command)
        return installed.run(command, *args, **more)

    with in_a_terminal(installed, "play", "--bots=1") as terminal:
        start_a_quick_game(terminal)
    for game in installed_games():
        flags = ["--game", game, "--bots=1", f"--export={game}.json"]
        assert "Final scores" in run("play", *flags, typed=ALWAYS_FIRST)
    assert "Playing the moves again" in run("verify", f"{STORY}.json")
    assert "Final scores" in run("replay", f"{STORY}.json")
    with in_a_terminal(installed, "replay", f"{STORY}.json") as terminal:
        terminal.shows(r"Step \d+ of")
    assert json.loads(run("simulate", STORY, "--games=2", "--json"))["games"] == 2
    run("pack", "export", STORY, "-o", "mine.toml")
    assert "The pack is good" in run("pack", "check", "mine.toml")
    run("schema", "schemas")
    assert (installed.home / "schemas/messages.json").exists()

    (installed.home / "first.py").write_text("def choose(view): return view['prompt']['moves'][0]")
    for store in ([], ["--database", database]):
        with installed.serving(*FLAT_OUT, *store) as address:
            assert fetch(address, "/js/main.js")[:2] == (200, "text/javascript")
            assert fetch(address, "/sdk/index.js")[:2] == (200, "text/javascript")
            assert " 0 failed" in run("conform", "server", address, "--only", STORY)
            load = run("loadtest", address, "--tables=1", "--seconds=0.5", "--json")
            assert json.loads(load)["moves"] > 0
            assert json.loads(run("admin", "list", "--all", "--json", *store))
            with in_a_terminal(installed, "sniff", address, "--port=0") as terminal:
                terminal.shows(r"127\.0\.0\.1:\d+")
                ran.add("sniff")
            run("play", address, "--game", STORY, "--bots=1", "--name=Ann", typed=ALWAYS_FIRST)
            assert json.loads(run("games", address, "--finished", "--json"))
            with in_a_terminal(installed, "bot", "first:choose", address) as terminal:
                terminal.shows("first is on offer")
                ran.add("bot")

    run("new", "my-game")
    with in_a_terminal(installed, "dev", "my-game", "--port=0") as terminal:
        terminal.shows(r"127\.0\.0\.1:\d+")
        ran.add("dev")

    listed = run("--help").partition("Commands:")[2]
    assert set(re.findall(r"(?m)^  (\w+)", listed)) == ran - {"--help"}
