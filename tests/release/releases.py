"""The releases that today's code is held to, and installing each from git history."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

from tests.release.installation import Installation

REPOSITORY = Path(__file__).parents[2]
# In the venv that runs the tests, usually .venv, so that each Python has its own.
CACHE = Path(sys.prefix).resolve() / "releases"


@dataclass(frozen=True)
class Release:
    commit: str
    rules_changed_since: tuple[str, ...] = ()
    """These games may ask other questions today, and their old exports need not replay."""

    def __str__(self):
        return self.commit

    @property
    def source(self):
        return CACHE / self.commit / "source"

    def page(self, path):
        return (self.source / path).read_text("utf-8")

    def games(self):
        """Their ids are read from git, since tests are collected before anything is installed."""
        shown = _git("show", f"{self.commit}:pyproject.toml")
        if shown.returncode:
            return []
        project = tomllib.loads(shown.stdout.decode())["project"]
        return list(project["entry-points"]["tableside.games"])

    def install(self):
        """The first caller installs it, while any other worker waits."""
        _require_in_history(self.commit)
        folder = CACHE / self.commit
        python = folder / "venv" / "bin" / "python"
        # Written last, so an install that was cut short, moved or for another Python is redone.
        stamp, wanted = folder / "installed", f"{sys.version}\n{folder.resolve()}\n"
        with self._lock():
            if not (python.exists() and stamp.exists() and stamp.read_text("utf-8") == wanted):
                shutil.rmtree(folder, ignore_errors=True)
                self._unpack()
                _run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
                pip = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet"]
                pip += ["--constraint", self.source / ".ci" / "constraints.txt"]
                # An isolated build would take the newest backend rather than the pinned one.
                _run(*pip, *tomllib.loads(self.page("pyproject.toml"))["build-system"]["requires"])
                _run(*pip, "--no-build-isolation", f"{self.source}[postgres]")
                stamp.write_text(wanted, "utf-8")
        return Installation(python, isolated=True)

    def install_node_modules(self, folder):
        stamp = folder / "node_modules" / ".installed"
        with self._lock():
            if not stamp.exists():
                _run("npm", "--prefix", folder, "ci", "--no-audit", "--no-fund", "--ignore-scripts")
                stamp.touch()

    def _lock(self):
        CACHE.mkdir(parents=True, exist_ok=True)
        return FileLock(CACHE / f"{self.commit}.lock")

    def _unpack(self):
        archive = _git("archive", self.commit)
        assert archive.returncode == 0, archive.stderr.decode()
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
            # As an attribute, since the first releases of Python 3.11 have no filters.
            tar.extraction_filter = getattr(tarfile, "data_filter", None)
            tar.extractall(self.source)


RELEASES = [
    Release("ff115bb", rules_changed_since=("petrichor", "cryptic-nature")),
]


def _git(*args):
    return subprocess.run(["git", "-C", REPOSITORY, *args], capture_output=True)


def _require_in_history(commit):
    if _git("cat-file", "-e", f"{commit}^{{commit}}").returncode:
        why = f"The release {commit} is not in this clone's history. Run: git fetch --unshallow"
        if os.environ.get("CI"):
            pytest.fail(why, pytrace=False)
        pytest.skip(why)


def _run(*command):
    # With today's code on the path, pip could take the release for installed already.
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, capture_output=True, text=True, env=variables)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
