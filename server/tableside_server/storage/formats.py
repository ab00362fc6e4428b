"""What each format of the store holds, and how format 1's rows become today's."""

from importlib.resources import files

import msgspec
from msgspec import Struct

from tableside_server.storage.database import Database

# In an order that their references allow. Owners are left out: they mean nothing elsewhere.
COLUMNS = {
    "players": "id, person, recovery_hash",
    "devices": "token_hash, player, details",
    "receipts": "player, key, expires_at, body",
    "packs": "digest, body",
    "nights": "id, code, version, changed_at, record",
    "guests": "night, player",
    "tables": "id, code, pack, night, in_lobby, closing, slow, listing, status, record, glance",
    "positions": "table_id, awake, changed_at, progress, state, due_at",
    "undo_states": "table_id, depth, state",
    "turn_starts": "table_id, seat, state",
    "journal": "table_id, seq, entry",
    "seats": "table_id, player, finished, seen_seq, seen_chat",
    "chat": "table_id, number, line",
    "errands": "id, table_id, body",
    "outages": "began_at, ended_at",
    "device_codes": "code_hash, player, expires_at",
    "subscriptions": "id, player, device, endpoint, host, body, failures, ready_at, leased_until",
    "notifications": "subscription, topic, seq, made_at, expires_at, body",
    "server_keys": "name, body",
}
NUMBERED = [table for table, columns in COLUMNS.items() if columns.startswith("id,")]

# For each of today's tables: the columns that format 1 can fill, and where it has them.
# A record is copied as it is, and `tables/format_1.py` reads its progress when it is loaded.
FROM_FORMAT_1 = {
    "players": ("id", "id FROM {old}players"),
    "devices": ("token_hash, player", "token_hash, id FROM {old}players"),
    "packs": ("digest, body", "digest, body FROM packs"),
    "tables": (
        "id, code, pack, in_lobby, closing, listing, status, record",
        "id, code, pack, in_lobby, closing, listing, status, record FROM {old}tables",
    ),
    "positions": (
        "table_id, awake, changed_at, state",
        "id, awake, coalesce(changed_at, 0), state FROM {old}tables",
    ),
    "journal": ("table_id, seq, entry", "table_id, seq, entry FROM journal"),
    "seats": ("table_id, player", "table_id, player FROM {old}seats"),
    "chat": ("table_id, number, line", "table_id, number, line FROM {old}chat"),
}
_REBUILT = ("chat", "seats", "tables", "players")
_LEFT_IN_PLACE = ("packs", "journal")


def script(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def upgrade_format_1(db: Database) -> None:
    """Rebuild the tables that differ, within the caller's transaction.

    Every write of a format 1 server names a table or a column that is gone afterwards. So one that
    is still running can do no harm.
    """
    db.execute("DROP VIEW changes")
    for table in _REBUILT:
        db.execute(f"CREATE TABLE old_{table} AS SELECT * FROM {table}")
        db.execute(f"DROP TABLE {table}")
    db.create_tables()
    for table, (columns, source) in FROM_FORMAT_1.items():
        if table not in _LEFT_IN_PLACE:
            db.execute(f"INSERT INTO {table} ({columns}) SELECT {source.format(old='old_')}")
    for table in _REBUILT:
        db.execute(f"DROP TABLE old_{table}")
    for table in NUMBERED:
        db.count_on(table)
    add_seats_of_finished_games(db)


class _Seat(Struct):
    player: int | None = None


class _Seats(Struct):
    seats: list[_Seat | None]


def add_seats_of_finished_games(db: Database) -> None:
    """Read them from the records, since format 1 dropped a game's seats when it ended."""
    known = {player for (player,) in db.select("SELECT id FROM players")}
    finished = "tables JOIN positions ON table_id = id WHERE status = 'finished'"
    for rows in db.stream(f"SELECT id, record, changed_at FROM {finished}"):
        seats = [
            (table, player, max(1, ended_at))
            for table, record, ended_at in rows
            for player in _players(record) & known
        ]
        db.insert("seats (table_id, player, finished)", seats)


def _players(record: bytes) -> set[int | None]:
    try:
        return {seat.player for seat in msgspec.msgpack.decode(record, type=_Seats).seats if seat}
    except (msgspec.DecodeError, TypeError, ValueError):
        return set()  # One damaged table must not stop the upgrade.
