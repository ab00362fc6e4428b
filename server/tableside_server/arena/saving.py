"""A game of the arena as an exported game, made by playing it again at a real table."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from tableside_protocol import TablesideError, game_file
from tableside_protocol.game_file import GameFile
from tableside_server.arena.bout import Bout
from tableside_server.offline.game import blank_record, table_seed
from tableside_server.tables import history, hosting
from tableside_server.tables.loading import read_journal
from tableside_server.tables.record import Seat
from tableside_server.tables.table import Table

LONGEST_NAME = 32


def save(bout: Bout, names: Sequence[str], path: Path) -> None:
    game = bout.match.game
    record = blank_record(game, bout.seats, bout.options)
    record.seed, record.seats = table_seed(bout.seed), [Seat(it[:LONGEST_NAME]) for it in names]
    table = Table(game, game.pack, record, now=0)
    changes = [table.announce(), hosting.start(table, record.host)]
    changes += [turn.take_at(table) for turn in bout.turns]
    rows = [change.save.entry for change in changes if change.save.entry]
    steps = history.revealed(record, read_journal(rows, range(len(changes))), None)
    pack = msgspec.to_builtins(game.pack, str_keys=True)
    exported = GameFile(
        "tableside-game", game_file.VERSION, game.texts(), pack, record.rules, steps
    )
    try:
        with path.open("xb") as file:
            file.write(exported.encode())
    except OSError as error:
        raise TablesideError(f"Can't write {path}: {error.strerror}.") from None


def make_room(folder: Path, files: Sequence[Path]) -> None:
    """Find out before the run, and not after it, that its games can't be saved."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = next((file for file in files if file.exists()), None)
    except OSError as error:
        raise TablesideError(f"Can't save in {folder}: {error.strerror}.") from None
    if taken:
        raise TablesideError(f"{taken} is there already. Remove it, or save in another folder.")
