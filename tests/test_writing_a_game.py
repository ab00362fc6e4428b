"""The manual's game, taken from its page, installed with pip, and played everywhere."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest

from tableside_client import Client
from tableside_server.commands.new import new

DOCS = Path(__file__).parents[1] / "docs"
PAGES = "".join((DOCS / name).read_text("utf-8") for name in ("writing-a-game.md", "teaching.md"))


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("author")):
        new("lanterns")
        folder = Path("lanterns").absolute()
    for name, body in re.findall(r"```\w+ (\S+)\n(.*?)```", PAGES, re.DOTALL):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(body, "utf-8")
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--quiet"]
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", folder / "site", folder]
    subprocess.run(pip, check=True, capture_output=True)
    return folder


@pytest.fixture(autouse=True)
def installed(package, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(package / "site"), prepend=os.pathsep)


async def test_its_own_test_passes_and_catches_the_leak_that_the_page_suggests(
    package, processes, tmp_path
):
    pytest_there = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    test = (package / "test_lanterns.py").read_text()
    (tmp_path / "test_lanterns.py").write_text(test)
    assert (await processes.run(tmp_path / "test_lanterns.py", command=pytest_there))[0] == 0

    leaky = shutil.copytree(package / "lanterns", tmp_path / "leaky")
    rules = (leaky / "__init__.py").read_text()
    (leaky / "__init__.py").write_text(rules.replace('"added", ', '"added", deck=self.deck, '))
    (tmp_path / "test_leaky.py").write_text(test.replace("lanterns", "leaky"))
    _, out, _ = await processes.run(tmp_path / "test_leaky.py", command=pytest_there)
    assert "BrokenContract: Leak" in out


async def test_bots_of_every_level_play_it(processes):
    flags = ["--seats=3", "--games=30", "--seed=1", "--playouts=30", "--json"]
    _, out, _ = await processes.run("simulate", "lanterns", "--bots=hard,normal,random", *flags)
    hard, normal, random = json.loads(out)["wins"]
    assert min(hard, normal) > random


async def test_its_lesson_tip_and_rules_reach_a_player(processes):
    _, port = await processes.serve()
    async with Client(f"127.0.0.1:{port}", "Ann") as ann:
        await ann.learn("lanterns")
        described = await ann.describe("lanterns")
        lesson = ann.view["table"]["lesson"]
    assert [page["text"] for page in lesson["pages"]] == ["lesson.goal", "lesson.add"]
    assert lesson["move"] == {"action": "add", "card": 9}
    assert described["texts"].keys() >= {"tip.add", "game.blurb", "prompt.add"}
    assert described["move_schema"]["$defs"]["Add"]["required"] == ["action", "card"]
    assert [rule["id"] for rule in described["rulebook"][0]["entries"]] == [
        "hand",
        "lantern",
        "end",
    ]


async def test_a_server_hosts_it_for_both_clients(processes, phones):
    _, port = await processes.serve()
    flags = ["--game=lanterns", "--bots=1", "--name=Ann", "--plain"]
    code, out, _ = await processes.run("play", f"127.0.0.1:{port}", *flags, typed="1\n" * 20)
    assert (code, "Ann added a " in out, "Final scores" in out) == (0, True, True)

    bo = await phones(port=port)
    await bo.arrive("Bo")
    await bo.page.get_by_label("Lanterns").get_by_text("Play with friends").click()
    await bo.press("Create the table")
    await bo.press("Add a bot")
    await bo.press("Start the game")
    await bo.shows("The lantern holds")
    for _ in range(12):
        await bo.page.wait_for_selector(".hand .lit")
        await bo.pause()
        await bo.page.locator(".hand .lit").first.click()
        await bo.press("Confirm")
    await bo.press("The result")
    await bo.shows("Final scores")
    await bo.logs("Bo added a")
    styled = "it => getComputedStyle(it).backgroundColor"
    assert await bo.page.locator(".lantern").evaluate(styled) == "rgb(122, 36, 24)"


async def test_a_broken_plug_in_is_named_and_stops_no_other_game(
    package, processes, tmp_path, monkeypatch
):
    shutil.copytree(package / "site", tmp_path / "site")
    (tmp_path / "site/lanterns/texts/en.toml").write_text("[move]\nadd = oops")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)
    code, _, err = await processes.run("simulate", "story-of-stories", "--games=1")
    assert code == 0
    assert re.match(r"tableside: the game lanterns is left out.*en\.toml.*line 2", err)
