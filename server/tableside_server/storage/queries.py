"""Whatever the store is asked besides a request's commit. Each runs on the store's thread."""

from typing import Any, NamedTuple

import msgspec
import structlog
from msgspec.structs import replace

from tableside_protocol.labels import labelled
from tableside_protocol.view import ChatLine, Listing
from tableside_server.settings import OPEN_TABLE_MS, SLOW_OPEN_TABLE_MS
from tableside_server.storage.database import Database
from tableside_server.storage.people import PERSON
from tableside_server.tables.record import Saved

log = structlog.get_logger()

_TABLES = "tables JOIN positions ON positions.table_id = id"


class TableRow(NamedTuple):
    """A table, as a list of them has it."""

    number: int
    listing: Listing
    changed_at: int


class OwnRow(NamedTuple):
    """One of a person's tables."""

    ended_at: int
    number: int
    listing: Listing
    changed_at: int
    record: bytes
    progress: bytes | None
    unseen_chat: list[ChatLine]


class Chores(NamedTuple):
    has_closings: bool
    has_errands: bool
    next_due: int | None
    """The first of the slow tables wakes then."""
    pulse: int | None


def receipt(db: Database, player: int, key: bytes, now: int) -> bytes | None:
    query = "SELECT body FROM receipts WHERE player = ? AND key = ? AND expires_at > ?"
    body: bytes | None = _first(db, query, player, key, now)
    return body


def remove_expired(db: Database, now: int) -> None:
    for table in ("receipts", "device_codes"):
        db.execute(f"DELETE FROM {table} WHERE expires_at <= ?", now)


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
    starts = dict(db.select("SELECT seat, state FROM turn_starts WHERE table_id = ?", number))
    return Saved(number, record, progress, state, pack, changed_at, undo, starts)


def journal(db: Database, code: str, seqs: range) -> list[bytes]:
    return _column(
        db,
        "SELECT entry FROM journal WHERE table_id = (SELECT id FROM tables WHERE code = ?)"
        " AND seq >= ? AND seq < ? ORDER BY seq",
        *(code, seqs.start, seqs.stop),
    )


def chat(db: Database, code: str, after: int = 0) -> list[ChatLine]:
    """Give the lines that are kept, oldest first."""
    said = "chat JOIN tables ON id = table_id WHERE code = ? AND number > ?"
    bodies = _column(db, f"SELECT line FROM {said} ORDER BY number", code, after)
    return list(filter(None, (_unless_damaged(body, ChatLine, code) for body in bodies)))


def lobby(db: Database, before: int, limit: int) -> list[TableRow]:
    """List the listed, unfinished tables by number, newest first."""
    return _rows(db, "WHERE in_lobby = 1 AND id < ? ORDER BY id DESC LIMIT ?", before, limit)


def own_tables(
    db: Database, player: int, finished: bool, before: tuple[int, int], limit: int
) -> list[OwnRow]:
    """List a person's tables by when they ended and then by number, latest first."""
    own = (
        "SELECT table_id AS own_id, max(finished) AS ended_at, max(seen_chat) AS seen FROM seats"
        f" WHERE player IN ({PERSON}) AND finished {'>' if finished else '='} 0 GROUP BY table_id"
    )
    rows = db.select(
        "SELECT ended_at, id, code, listing, changed_at, record, progress, seen"
        f" FROM ({own}) AS own JOIN tables ON id = own_id JOIN positions ON table_id = id"
        " WHERE (ended_at, id) < (?, ?) ORDER BY ended_at DESC, id DESC LIMIT ?",
        *(player, player, *before, limit),
    )
    return [
        OwnRow(ended_at, number, found, changed_at, record, progress, chat(db, code, seen))
        for ended_at, number, code, body, changed_at, record, progress, seen in rows
        if (found := _labelled_listing(body, code))
    ]


def note_seen(db: Database, code: str, player: int, seq: int) -> int | None:
    """Note that a person has seen a table up to `seq`, and say how far they had seen it before."""
    number, theirs = _first(db, "SELECT id FROM tables WHERE code = ?", code), (player, player)
    own = f"table_id = ? AND player IN ({PERSON})"
    before: int | None = _first(db, f"SELECT max(seen_seq) FROM seats WHERE {own}", number, *theirs)
    last_line = "(SELECT coalesce(max(number), 0) FROM chat WHERE table_id = ?)"
    query = f"UPDATE seats SET seen_seq = ?, seen_chat = {last_line} WHERE {own}"
    db.execute(query, max(seq, before or 0), number, number, *theirs)
    return before


def in_lobby(db: Database, code: str) -> Listing | None:
    found = _rows(db, "WHERE code = ? AND in_lobby = 1", code)
    return found[0].listing if found else None


def every_table(db: Database, finished_too: bool) -> list[TableRow]:
    which = "" if finished_too else "WHERE status != 'finished'"
    return _rows(db, f"{which} ORDER BY id")


def finished_records(db: Database) -> dict[str, bytes]:
    return dict(db.select("SELECT code, record FROM tables WHERE status = 'finished'"))


def awake_tables(db: Database, owner: int) -> list[str]:
    return _column(db, f"SELECT code FROM {_TABLES} WHERE awake = 1 AND owner = ?", owner)


def expired_tables(
    db: Database, open_before: int, finished_before: int, only: str | None = None
) -> list[str]:
    """List the open and the finished tables that last changed before those times.

    A night keeps its finished games for as long as it is kept itself.
    """
    query = (
        f"SELECT code FROM {_TABLES} WHERE status != 'playing' AND (status = 'open'"
        " AND changed_at + slow * ? < ? OR status = 'finished' AND changed_at < ?"
        " AND night IS NULL)"
    )
    limits = SLOW_OPEN_TABLE_MS - OPEN_TABLE_MS, open_before, finished_before
    if only is None:
        return _column(db, query, *limits)
    return _column(db, f"{query} AND code = ?", *limits, only)


def chores(db: Database) -> Chores:
    """Say, in one statement, whether anything needs doing. An idle server asks each second."""
    (row,) = db.select(
        "SELECT EXISTS (SELECT 1 FROM tables WHERE closing = 1), EXISTS (SELECT 1 FROM errands),"
        " (SELECT min(due_at) FROM positions WHERE due_at IS NOT NULL),"
        " (SELECT max(began_at) FROM outages WHERE ended_at IS NULL)"
    )
    return Chores(*row)


def mark_for_closing(db: Database, code: str, marked: bool) -> None:
    db.execute("UPDATE tables SET closing = ? WHERE code = ?", int(marked), code)


def marked_for_closing(db: Database) -> list[str]:
    return _column(db, "SELECT code FROM tables WHERE closing = 1")


def heartbeat(db: Database, owner: int, now: int | None) -> None:
    """Note when a lone server was up. Also write where moves do, to learn whether they could."""
    if owner == 0:
        db.execute("UPDATE alive SET time = coalesce(?, time)", now)
    any_awake = "SELECT table_id FROM positions WHERE awake = 1 AND owner = ? LIMIT 1"
    db.execute(f"UPDATE positions SET awake = awake WHERE table_id = ({any_awake})", owner)


def note_lan_address(db: Database, address: str, now: int) -> int | None:
    """Say when it last changed, which may have been while the server was down."""
    body = _first(db, "SELECT body FROM server_keys WHERE name = 'lan_address'")
    was, moved_at = msgspec.msgpack.decode(body) if body else (address, None)
    when: int | None = moved_at if was == address else now
    row = "lan_address", msgspec.msgpack.encode((address, when))
    db.insert("server_keys", [row], "ON CONFLICT (name) DO UPDATE SET body = excluded.body")
    return when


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
        TableRow(number, found, changed_at)
        for number, code, body, changed_at in rows
        if (found := _labelled_listing(body, code))
    ]


def _labelled_listing(body: bytes, code: str) -> Listing | None:
    """A listing that was stored without labels stays so until its table changes."""
    found: Listing | None = _unless_damaged(body, Listing, code)
    return found and replace(found, seats=labelled(found.seats))


def _unless_damaged(body: bytes, kind: type, code: str) -> Any:
    """Pass over one bad row, so that it can't spoil a whole list."""
    try:
        return msgspec.msgpack.decode(body, type=kind)
    except (msgspec.DecodeError, TypeError, ValueError):
        log.error("a stored row is damaged, and was passed over", table=code, row=kind.__name__)
        return None
