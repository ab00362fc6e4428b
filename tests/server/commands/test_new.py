"""`tableside new`, and the game that it makes."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tableside_protocol import TablesideError
from tableside_server.commands.new import new
from tableside_server.kit.packs import read_texts


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def test_its_game_installs_passes_its_test_and_is_played_by_bots(
    processes, tmp_path, monkeypatch, capsys
):
    new("high-card")
    assert "tableside dev high-card" in capsys.readouterr().out
    folder, site = tmp_path / "high-card", tmp_path / "site"
    assert sum(len(file.read_text().splitlines()) for file in folder.rglob("*.py")) <= 50

    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--quiet"]
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", site, folder]
    subprocess.run(pip, check=True, capture_output=True)
    texts = read_texts(site / "high_card/texts")
    assert texts["ja"].keys() == texts["en"].keys()
    assert (site / "high_card/board/board.js").is_file()

    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    code, out, _ = await processes.run(folder, command=[sys.executable, "-m", "pytest", "-q"])
    assert code == 0, out
    flags = ["--bots=normal,random", "--games=60", "--seed=1", "--json"]
    normal, random = json.loads((await processes.run("simulate", "high-card", *flags))[1])["wins"]
    assert normal > random


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("class", "keyword"),
        ("random", "shadow"),
        ("winreg", "shadow"),
        ("tableside-server", "shadow"),
        ("pytest-xdist", "would replace"),
        ("petrichor", "installed game"),
        *((name, "can't be a game's id") for name in ("a/b", ".", "", "7up", "Go", "a-", "a" * 41)),
    ],
)
def test_a_bad_name_is_refused_and_nothing_is_made(name, reason, tmp_path):
    with pytest.raises(TablesideError, match=reason):
        new(name)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("path", ["mine", "mine/notes.txt"])
def test_what_is_there_is_left_alone(path, tmp_path):
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_text("my notes")
    before = list(tmp_path.rglob("*"))
    with pytest.raises(TablesideError, match="there already"):
        new("mine")
    assert (list(tmp_path.rglob("*")), (tmp_path / path).read_text()) == (before, "my notes")


def test_an_empty_folder_is_filled(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    new("mine")
    project = tomllib.loads((tmp_path / "mine/pyproject.toml").read_text())["project"]
    assert project["entry-points"]["tableside.games"] == {"mine": "mine:GAME"}


def test_a_full_disk_leaves_no_half_of_a_game(tmp_path, monkeypatch):
    def full(*args):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full)
    with pytest.raises(TablesideError, match="No space left"):
        new("mine")
    assert not any(tmp_path.iterdir())
