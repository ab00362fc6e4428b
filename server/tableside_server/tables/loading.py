"""From what is stored of a table back to the table."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import msgspec

from tableside_protocol import BadPatch, Refused, TablesideError
from tableside_server.kit import Game
from tableside_server.kit.match import Match
from tableside_server.tables import format_1
from tableside_server.tables.history import Entries
from tableside_server.tables.record import Damaged, Entry, Progress, Record, Saved
from tableside_server.tables.table import Table

_decode_entry = msgspec.msgpack.Decoder(Entry).decode


class MissingGame(Refused):
    """The table is intact, but its game's plug-in is not installed."""

    def __init__(self, game: str) -> None:
        self.game = game
        super().__init__(
            "not_allowed",
            f"This server no longer has the game {game!r}. The table is kept until it is back.",
        )


@contextmanager
def reading(part: str) -> Iterator[None]:
    try:
        yield
    except Damaged:
        raise
    except (msgspec.DecodeError, BadPatch, ValueError, TypeError, LookupError):
        raise Damaged(f"its {part} is damaged") from None
    except TablesideError as error:
        raise Damaged(str(error).rstrip(".")) from None


def read_journal(rows: list[bytes], seqs: range) -> Entries:
    if len(rows) != len(seqs):
        raise Damaged("its journal is incomplete")
    with reading("journal"):
        return list(zip(seqs, map(_decode_entry, rows), strict=True))


def load_table(games: Mapping[str, Game[Any]], saved: Saved) -> Table:
    """Load the table. It must `resume` before it is played on."""
    with reading("record"):
        record = msgspec.msgpack.decode(saved.record, type=Record)
        if saved.progress is None:
            progress, undo_states = format_1.progress_and_undo_states(saved.record)
        else:
            progress = msgspec.msgpack.decode(saved.progress, type=Progress)
            undo_states = [saved.undo_states[at] for at in range(len(progress.undo_deadlines))]
    if record.game not in games:
        raise MissingGame(record.game)
    game = games[record.game]
    with reading("pack"):
        pack = _shared_pack(saved.pack, game.pack_type)
    table = Table(game, pack, record, saved.changed_at, progress, undo_states, saved.turn_starts)
    if saved.progress is not None:
        table.note_all_is_stored()
    if saved.state is not None:
        with reading("state"):
            table.match = Match.load(game, pack, len(record.seats), saved.state)
    return table


@lru_cache(maxsize=64)
def _shared_pack(body: bytes, kind: type) -> Any:
    """Decode a pack once for all the tables that play with it. Packs never change."""
    return msgspec.msgpack.decode(body, type=kind)
