"""Copying a whole store, for a backup, a restore, or a move to another kind of database."""

from collections import Counter

from tableside_server.storage import formats
from tableside_server.storage.database import Database, StoreError


def check_empty(target: Database) -> None:
    if target.select("SELECT 1 FROM players LIMIT 1"):
        raise StoreError("it has players already, and only an empty store can be filled")


def copy_store(source: Database, target: Database) -> Counter[str]:
    """Copy the source as it stood at one moment, wholly or not at all, and count the rows.

    The source may be in an earlier format, and is left as it is.
    """
    copied, is_old = Counter[str](), source.version == 1
    current = {table: (all_, f"{all_} FROM {table}") for table, all_ in formats.COLUMNS.items()}
    try:
        source.begin_snapshot()
        target.begin()
        check_empty(target)
        for table, (columns, query) in (formats.FROM_FORMAT_1 if is_old else current).items():
            for rows in source.stream(f"SELECT {query.format(old='')}"):
                target.insert(f"{table} ({columns})", rows)
                copied[table] += len(rows)
        for table in formats.NUMBERED:
            target.count_on(table)
        if is_old:
            formats.add_seats_of_finished_games(target)
        (alive,) = source.select("SELECT time FROM alive")
        (changed,) = target.select("SELECT max(changed_at) FROM positions")
        latest = max(filter(None, [*alive, *changed]), default=None)
        target.execute("UPDATE alive SET time = ?", latest)
        target.commit()
    except StoreError as error:
        raise StoreError(f"Can't copy {source.where} to {target.where}: {error}.") from None
    finally:
        target.roll_back()
        source.roll_back()
    return copied
