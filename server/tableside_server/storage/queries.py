"""Whatever the store is asked besides a request's commit. Each runs on the store's thread."""

from typing import Any, NamedTuple

import msgspec
import structlog
from msgspec.structs import replace

from tableside_protocol.labels import labelled
from tableside_protocol.view import ChatLine, Listing
from tableside_server.storage.database import Database
from tableside_server.tables.record import Saved

log = structlog.get_logger()

_TABLES = "tables JOIN positions ON positions.table_id = id"


class TableRow(NamedTuple):
    """A table, as a list of them has it."""

    number: int
    listing: Listing
    changed_at: int


def add_player(db: Database, token_hash: bytes) -> int:
    player = db.insert_numbered("players")
    db.insert("devices (token_hash, player)", [(token_hash, player)])
    return player


def find_player(db: Database, token_hash: bytes) -> int | None:
    player: int | None = _first(db, "SELECT player FROM devices WHERE token_hash = ?", token_hash)
    return player


def seated_at(db: Database, player: int) -> list[str]:
    """List the codes of the player's unfinished tables, newest first."""
    own = "seats JOIN tables ON id = table_id WHERE player = ? AND finished = 0"
    return _column(db, f"SELECT code FROM {own} ORDER BY id DESC", player)


def receipt(db: Database, player: int, key: bytes, now: int) -> bytes | None:
    query = "SELECT body FROM receipts WHERE player = ? AND key = ? AND expires_at > ?"
    body: bytes | None = _first(db, query, player, key, now)
    return body


def remove_old_receipts(db: Database, now: int) -> None:
    db.execute("DELETE FROM receipts WHERE expires_at <= ?", now)


def has_table(db: Database, code: str) -> bool:
    return bool(db.select("SELECT 1 FROM tables WHERE code = ?", code))


def listing(db: Database, code: str) -> Listing | None:
    body = _first(db, "SELECT listing FROM tables WHERE code = ?", code)
    found: Listing | None = body and _unless_damaged(body, Listing, code)
    return found


def load(db: Database, code: str) -> Saved | None:
    rows = db.select(
        f"SELECT id, record, progress, state, body, changed_at FROM {_TABLES}"
        " JOIN packs ON digest = pack WHERE code = ?",
        code,
    )
    if not rows:
        return None
    number, record, progress, state, pack, changed_at = rows[0]
    undo = _column(db, "SELECT state FROM undo_states WHERE table_id = ? ORDER BY depth", number)
    return Saved(number, record, progress, state, pack, changed_at, undo)


def journal(db: Database, code: str, seqs: range) -> list[bytes]:
    return _column(
        db,
        "SELECT entry FROM journal WHERE table_id = (SELECT id FROM tables WHERE code = ?)"
        " AND seq >= ? AND seq < ? ORDER BY seq",
        *(code, seqs.start, seqs.stop),
    )


def chat(db: Database, code: str) -> list[ChatLine]:
    """Give the lines that are kept, oldest first."""
    query = "SELECT line FROM chat JOIN tables ON id = table_id WHERE code = ? ORDER BY number"
    lines = (_unless_damaged(body, ChatLine, code) for body in _column(db, query, code))
    return list(filter(None, lines))


def lobby(db: Database, before: int | None, limit: int, player: int | None) -> list[TableRow]:
    """List unfinished tables by number, newest first: the listed ones, or a player's own."""
    page = "AND id < ? ORDER BY id DESC LIMIT ?"
    before = 2**63 - 1 if before is None else before
    if player is None:
        return _rows(db, f"WHERE in_lobby = 1 {page}", before, limit)
    own = f"JOIN seats ON seats.table_id = id WHERE player = ? AND finished = 0 {page}"
    return _rows(db, own, player, before, limit)


def in_lobby(db: Database, code: str) -> Listing | None:
    found = _rows(db, "WHERE code = ? AND in_lobby = 1", code)
    return found[0].listing if found else None


def every_table(db: Database, finished_too: bool) -> list[TableRow]:
    which = "" if finished_too else "WHERE status != 'finished'"
    return _rows(db, f"{which} ORDER BY id")


def awake_tables(db: Database, owner: int) -> list[str]:
    return _column(db, f"SELECT code FROM {_TABLES} WHERE awake = 1 AND owner = ?", owner)


def expired_tables(
    db: Database, open_before: int, finished_before: int, only: str | None = None
) -> list[str]:
    """List the open and the finished tables that last changed before those times."""
    query = (
        f"SELECT code FROM {_TABLES} WHERE status != 'playing'"
        " AND (status = 'open' AND changed_at < ? OR status = 'finished' AND changed_at < ?)"
    )
    if only is None:
        return _column(db, query, open_before, finished_before)
    return _column(db, f"{query} AND code = ?", open_before, finished_before, only)


def mark_for_closing(db: Database, code: str, marked: bool) -> None:
    db.execute("UPDATE tables SET closing = ? WHERE code = ?", int(marked), code)


def marked_for_closing(db: Database) -> list[str]:
    return _column(db, "SELECT code FROM tables WHERE closing = 1")


def heartbeat(db: Database, owner: int, now: int) -> None:
    """Note that a lone server is up. Also write where moves do, to learn whether they could."""
    if owner == 0:
        db.execute("UPDATE alive SET time = ?", now)
    any_awake = "SELECT table_id FROM positions WHERE awake = 1 AND owner = ? LIMIT 1"
    db.execute(f"UPDATE positions SET awake = awake WHERE table_id = ({any_awake})", owner)


def last_alive(db: Database) -> int | None:
    time: int | None = _first(db, "SELECT time FROM alive")
    return time


def _column(db: Database, query: str, *values: object) -> list[Any]:
    return [row[0] for row in db.select(query, *values)]


def _first(db: Database, query: str, *values: object) -> Any:
    return next(iter(_column(db, query, *values)), None)


def _rows(db: Database, which: str, *values: object) -> list[TableRow]:
    rows = db.select(f"SELECT id, code, listing, changed_at FROM {_TABLES} {which}", *values)
    return [
        # A listing that was stored without labels stays so until its table changes.
        TableRow(number, replace(found, seats=labelled(found.seats)), changed_at)
        for number, code, body, changed_at in rows
        if (found := _unless_damaged(body, Listing, code))
    ]


def _unless_damaged(body: bytes, kind: type, code: str) -> Any:
    """Pass over one bad row, so that it can't spoil a whole list."""
    try:
        return msgspec.msgpack.decode(body, type=kind)
    except (msgspec.DecodeError, TypeError, ValueError):
        log.error("a stored row is damaged, and was passed over", table=code, row=kind.__name__)
        return None
