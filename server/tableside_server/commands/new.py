"""`tableside new`: a small working game, for an author to make their own."""

import keyword
import re
import shutil
import sys
from importlib.metadata import distributions, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument

from tableside_protocol import TablesideError

STARTER = Path(__file__).with_name("starter")
"""Its files end in `.in`, so that no tool takes them for Tableside's own code."""
LONGEST_NAME = 40


def new(
    name: Annotated[str, Argument(help="The game's id and its folder, such as my-game.")],
) -> None:
    """Start a game of your own: a package with rules, texts, a board and a test."""
    module, folder = name.replace("-", "_"), Path(name)
    try:
        _check_name(name, module)
        _write(folder, _files(name, module))
    except OSError as error:
        raise TablesideError(f"Can't write ./{name}: {error.strerror}.") from None
    print(
        f"Made ./{name}. Its rules are in {folder / module / '__init__.py'}.\n\n"
        "Play every seat in a browser, which reloads whenever you save a file:\n"
        f"  tableside dev {name}\n\n"
        "Install it for `tableside serve` and `simulate`, and run its test:\n"
        f"  pip install -e ./{name} pytest\n"
        f"  pytest {name}"
    )


def _check_name(name: str, module: str) -> None:
    if len(name) > LONGEST_NAME or not re.fullmatch("[a-z][a-z0-9]*([-_][a-z0-9]+)*", name):
        raise TablesideError(
            f"{name!r} can't be a game's id. Give a name such as my-game, not a path: a letter and"
            f" then letters, digits or single hyphens, in lower case, {LONGEST_NAME} at most."
        )
    folder = Path(name)
    if folder.is_symlink() or (folder.exists() and (not folder.is_dir() or any(folder.iterdir()))):
        fault = f"./{name} is there already, and is not an empty folder"
    elif name in entry_points(group="tableside.games").names:
        fault = f"{name} is the id of an installed game"
    elif keyword.iskeyword(module):
        fault = f"{name} is a Python keyword, so it could not be imported"
    elif _is_a_module(module, folder):
        fault = f"Python already has a module {module}, which the game would shadow"
    elif any(distributions(name=name)):
        fault = f"A package called {name} is installed, which the game would replace"
    else:
        return
    raise TablesideError(f"{fault}. Choose another name.")


def _is_a_module(module: str, folder: Path) -> bool:
    # The game's test needs pytest, which may not be installed yet.
    if module in sys.stdlib_module_names or module in ("pytest", "conftest"):
        return True
    spec = find_spec(module)
    if spec is None:
        return False
    # To Python, the empty folder that is about to be filled may look like a package.
    places = {Path(place).resolve() for place in spec.submodule_search_locations or ()}
    return places != {folder.resolve()}


def _files(name: str, module: str) -> dict[str, str]:
    words = {"ID": name, "MODULE": module, "TITLE": module.replace("_", " ").title()}
    files = {}
    for file in STARTER.rglob("*.in"):
        path = str(file.relative_to(STARTER).with_suffix("")).replace("MODULE", module)
        files[path] = re.sub("@([A-Z]+)@", lambda it: words[it[1]], file.read_text("utf-8"))
    return files


def _write(folder: Path, files: dict[str, str]) -> None:
    was_there = folder.exists()
    folder.mkdir(exist_ok=was_there)
    try:
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")
    except OSError:
        # Half a game would only make the next try refuse the folder.
        for made in list(folder.iterdir()) if was_there else [folder]:
            if made.is_dir():
                shutil.rmtree(made)
            else:
                made.unlink()
        raise
