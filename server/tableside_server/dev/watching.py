"""Noticing that a game's files have changed. They are few, so it is enough to look often."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tableside_server.dev.finding import Source

Stamps = dict[Path, tuple[int, int]]

_CODE = (".py", ".toml", ".js", ".css", ".svg")
_NOT_THE_GAMES = (".pyc", ".log", ".swp", ".tmp", "~", "#")


def stamps(source: Source) -> Stamps:
    """Give the time and size of each of the game's files."""
    files = [source.project] if source.project else []
    for place in source.places():
        if place.is_dir():
            files += _files_in(place)
        elif place.parent.name in ("site-packages", "dist-packages"):
            files.append(place)
        else:  # A lone module shares its folder with whatever else its author keeps there.
            files += (file for file in _files_in(place.parent) if file.suffix in _CODE)
    found: Stamps = {}
    for file in files:
        with suppress(OSError):  # An editor may be replacing it.
            status = file.stat()
            found[file] = status.st_mtime_ns, status.st_size
    return found


def changed(before: Stamps, after: Stamps) -> list[str]:
    return sorted({file.name for file, _ in before.items() ^ after.items()})


def _files_in(top: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if _may_hold_the_game(Path(folder, name))]
        for name in names:
            if not (name.startswith(".") or name.endswith(_NOT_THE_GAMES)):
                yield Path(folder, name)


def _may_hold_the_game(folder: Path) -> bool:
    is_a_tools = folder.name.startswith(".") or folder.name in ("__pycache__", "node_modules")
    return not (is_a_tools or os.path.exists(folder / "pyvenv.cfg"))  # noqa: PTH110  It never raises.
