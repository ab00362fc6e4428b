"""Where a game's code is, found without running any of it."""

import sys
import tomllib
from importlib.machinery import PathFinder
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

import msgspec
from msgspec import Struct

from tableside_protocol import TablesideError

GAMES, BOARDS = "tableside.games", "tableside.web_boards"


class _Project(Struct, rename="kebab"):
    name: str = "game"
    entry_points: dict[str, dict[str, str]] = {}


class Source(Struct, frozen=True):
    game: EntryPoint
    board: EntryPoint | None
    project: Path | None = None
    """This is its `pyproject.toml`, if it is taken from there and not from what is installed."""

    @property
    def import_path(self) -> list[str]:
        return [str(self.project.parent / it) for it in ("src", "")] if self.project else []

    def places(self) -> set[Path]:
        """List the packages, or lone modules, that hold the game and its board."""
        found: set[Path] = set()
        for entry in filter(None, (self.game, self.board)):
            name = entry.module.partition(".")[0]
            if spec := PathFinder.find_spec(name, self.import_path) or find_spec(name):
                found.update(map(Path, spec.submodule_search_locations or [spec.origin or name]))
        return found

    def make_importable(self, scratch: Path) -> None:
        """Do for this process what `pip install -e` would, ahead of any copy that is installed."""
        if self.project is None:
            return
        project = _read(self.project)
        name = project.name.replace("-", "_")
        record = scratch / "site" / f"{name}-0.dist-info"
        record.mkdir(parents=True, exist_ok=True)
        (record / "METADATA").write_text(f"Name: {name}\nVersion: 0\n", "utf-8")
        lines = [
            f"[{group}]\n" + "".join(f"{key} = {value}\n" for key, value in entries.items())
            for group, entries in project.entry_points.items()
        ]
        (record / "entry_points.txt").write_text("".join(lines), "utf-8")
        sys.path[:0] = [str(record.parent), *self.import_path]


def find(game_id: str) -> Source:
    """Look in this folder, then in the one named for the game, and then at what is installed."""
    installed = entry_points(group=GAMES)
    known, unreadable = set(installed.names), None
    for folder in (Path.cwd(), Path.cwd() / game_id):
        if not (file := folder / "pyproject.toml").is_file():
            continue
        try:
            groups = _read(file).entry_points
        except TablesideError as error:
            unreadable = error
            continue
        known.update(groups.get(GAMES, ()))
        if target := groups.get(GAMES, {}).get(game_id):
            board = groups.get(BOARDS, {}).get(game_id)
            own_board = _entry(file, game_id, board, BOARDS) if board else None
            return Source(_entry(file, game_id, target, GAMES), own_board, file)
    if game_id in installed.names:
        boards = entry_points(group=BOARDS, name=game_id)
        return Source(installed[game_id], next(iter(boards), None))
    raise unreadable or TablesideError(
        f"There is no game {game_id!r}, installed or in this folder's pyproject.toml."
        f" Games: {', '.join(sorted(known))}."
    )


def _entry(file: Path, name: str, target: str, group: str) -> EntryPoint:
    if not EntryPoint.pattern.match(target) or target.startswith("."):
        raise TablesideError(f"Can't read {file}: {target!r} is not written as module:NAME.")
    return EntryPoint(name, target, group)


def _read(file: Path) -> _Project:
    try:
        return msgspec.convert(tomllib.loads(file.read_text("utf-8")).get("project", {}), _Project)
    except (OSError, ValueError, msgspec.ValidationError) as error:
        raise TablesideError(f"Can't read {file}: {error}.") from None
