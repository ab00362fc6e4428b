"""Slow tables, which stay out of memory until something is due, and the outages they are owed."""

from tableside_server.storage.database import Database

OUTAGES_KEPT = 100


def due_tables(db: Database, now: int, limit: int) -> list[str]:
    joined = "positions JOIN tables ON id = table_id"
    query = f"SELECT code FROM {joined} WHERE due_at <= ? ORDER BY due_at LIMIT ?"
    return [code for (code,) in db.select(query, now, limit)]


def put_off(db: Database, code: str, now: int, until: int) -> None:
    table = "(SELECT id FROM tables WHERE code = ?)"
    query = f"UPDATE positions SET due_at = ? WHERE table_id = {table} AND due_at <= ?"
    db.execute(query, until, code, now)


def outages(db: Database) -> list[tuple[int, int | None]]:
    return [(began, ended) for began, ended in db.select("SELECT began_at, ended_at FROM outages")]


def pulse(db: Database, now: int, longest_gap: int) -> None:
    """Note that a server runs. If none has said so for too long, that was an outage."""
    silent = "ended_at IS NULL AND began_at < ?"
    if db.execute(f"UPDATE outages SET ended_at = ? WHERE {silent}", now, now - longest_gap):
        latest = f"SELECT began_at FROM outages ORDER BY began_at DESC LIMIT {OUTAGES_KEPT}"
        db.execute(f"DELETE FROM outages WHERE began_at NOT IN ({latest})")
    if not db.execute("UPDATE outages SET began_at = ? WHERE ended_at IS NULL", now):
        db.insert("outages (began_at)", [(now,)])


def stop_pulse(db: Database) -> None:
    db.execute("DELETE FROM outages WHERE ended_at IS NULL")
