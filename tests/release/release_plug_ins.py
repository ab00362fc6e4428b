"""The game in a release's tutorial, taken from that page, works with today's kit and server."""

import json
import re

import pytest

from tests.release.installation import ALWAYS_FIRST, FLAT_OUT, TODAY
from tests.release.stored_tables import check_mid_game_table, write_mid_game_table

PIP = ["-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation", "--quiet"]


@pytest.fixture(scope="session")
def tutorial(release, installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial")
    page = release.page("docs/writing-a-game.md")
    for name, body in re.findall(r"```\w+ (\S+)\n(.*?)```", page, re.DOTALL):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(body, "utf-8")
    TODAY.at_home(folder / "home").run_python(*PIP, "--target", folder / "site", folder)
    return folder


@pytest.fixture
def plugged_in(new, tutorial):
    return new.with_plug_in(tutorial / "site")


def test_its_contract_test_passes(plugged_in, tutorial):
    test = tutorial / "test_lanterns.py"
    assert "1 passed" in plugged_in.run_python("-m", "pytest", "-p", "no:cacheprovider", test)


def test_the_contract_still_catches_the_leak_that_its_page_suggests(plugged_in):
    program = """
from dataclasses import replace
from lanterns import GAME
from tableside_server.kit.contract import BrokenContract, check_game
try:
    check_game(replace(GAME, public=lambda s: GAME.public_type(s.lantern, s.scores, s.deck)))
except BrokenContract as broken:
    print(broken)
"""
    assert "leak" in plugged_in.run_python("-c", program).lower()


def test_bots_of_every_level_play_it(plugged_in):
    flags = ["--bots=hard,normal,random", "--seats=3", "--games=4", "--playouts=10", "--seed=1"]
    wins = json.loads(plugged_in.run("simulate", "lanterns", *flags, "--json"))["wins"]
    assert len(wins) == 3
    assert sum(wins) > 0


def test_todays_server_hosts_it_for_its_client(plugged_in, old):
    with plugged_in.serving(*FLAT_OUT) as address:
        flags = ["--game=lanterns", "--bots=1", "--name=Ann"]
        printed = old.run("play", address, *flags, typed=ALWAYS_FIRST)
    assert "Ann added a " in printed
    assert "Final scores" in printed


def test_a_stored_table_of_it_goes_on(old, plugged_in, tutorial):
    with old.with_plug_in(tutorial / "site").serving(*FLAT_OUT) as address:
        stored = write_mid_game_table(address, "lanterns", most_moves=8)
    with plugged_in.serving(*FLAT_OUT) as address:
        check_mid_game_table(address, stored, same_rules=True)


def test_a_plug_in_can_still_add_a_command(old, new, tmp_path):
    metadata = tmp_path / "site" / "greeter-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: greeter\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[tableside.commands]\ngreet = greeter:greet\n")
    (tmp_path / "site/greeter.py").write_text("def greet(name: str):\n    print('Hello', name)\n")
    for each in (old, new):
        assert each.with_plug_in(tmp_path / "site").run("greet", "Ann") == "Hello Ann\n"
