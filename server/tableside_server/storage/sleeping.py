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


def outages(db: Database) -> list[tuple[int, int]]:
    query = "SELECT began_at, ended_at FROM outages WHERE ended_at IS NOT NULL"
    return [(began, ended) for began, ended in db.select(query)]


def last_pulse(db: Database) -> int | None:
    """Say when a server last ran. It may have died before its first pulse, just after a change."""
    ((pulse,),) = db.select("SELECT max(began_at) FROM outages WHERE ended_at IS NULL")
    if pulse is None:
        ((pulse,),) = db.select("SELECT max(changed_at) FROM positions WHERE due_at IS NOT NULL")
    return None if pulse is None else int(pulse)


def pulse(db: Database, now: int, longest_gap: int) -> None:
    """Note that a server runs. If none has said so for too long, that was an outage."""
    if (last := last_pulse(db)) and now - last > longest_gap:
        db.insert("outages", [(last, now)])
        latest = f"SELECT began_at FROM outages ORDER BY began_at DESC LIMIT {OUTAGES_KEPT}"
        db.execute(f"DELETE FROM outages WHERE began_at NOT IN ({latest})")
    if not db.execute("UPDATE outages SET began_at = ? WHERE ended_at IS NULL", now):
        db.insert("outages (began_at)", [(now,)])


def stop_pulse(db: Database) -> None:
    db.execute("DELETE FROM outages WHERE ended_at IS NULL")
