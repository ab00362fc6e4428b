"""Running `tableside simulate` from a folder that has the tests' bots in it."""

import json
import shlex
import shutil
import sys
from pathlib import Path

from tests.support import in_process


def move_in(folder, monkeypatch):
    shutil.copy(Path(__file__).with_name("arena_bots.py"), folder / "mine.py")
    monkeypatch.chdir(folder)


def command(bot):
    return f"cmd:{shlex.quote(sys.executable)} mine.py {bot}"


def simulate(game, bots, *flags, games=2):
    args = ["simulate", game, "--bots", bots, "--games", games, "--seed", 1, "--json", *flags]
    status, out, err = in_process.call(*args)
    assert status == 0, err
    return json.loads(out)


def verified(folder):
    """Give the games that were saved there, each of which must pass `verify`."""
    files = sorted(Path(folder).iterdir())
    for file in files:
        assert "Playing the moves again gives" in in_process.call("verify", file)[1]
    return [json.loads(file.read_bytes()) for file in files]
