"""`tableside admin`. It goes to the store itself, so only those who can read that can use it."""

import asyncio
import json
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from rich.console import Console
from rich.table import Table
from typer import Argument, Option, Typer

from tableside_protocol import TablesideError, game_file
from tableside_protocol.codes import could_be_code, normal_code
from tableside_protocol.typed import normalised
from tableside_protocol.view import Result
from tableside_server.commands.flags import (
    Data,
    DatabaseUrl,
    OrDatabaseUrl,
    data_folder,
    open_database,
)
from tableside_server.commands.logs import set_up_logging
from tableside_server.handlers.playing import seat_code
from tableside_server.kit.registry import installed_games
from tableside_server.rooms.loader import last_sent
from tableside_server.storage import errands, queries
from tableside_server.storage.copying import check_empty, copy_store
from tableside_server.storage.database import FORMAT_VERSION, Database, StoreError
from tableside_server.storage.sqlite import Sqlite
from tableside_server.storage.store import Store
from tableside_server.tables.history import as_seen, revealed
from tableside_server.tables.loading import load_table, read_journal, reading
from tableside_server.tables.outline import seat_views
from tableside_server.tables.record import Damaged, Record
from tableside_server.timers import Clock

admin = Typer(no_args_is_help=True, help="Look after a server's tables and its store.")

T = TypeVar("T")
Code = Annotated[str, Argument(help="A table's code.")]
CLOSING_SECONDS = 5


@admin.command("list")
def list_tables(
    data: Data = None,
    database: OrDatabaseUrl = None,
    finished_too: Annotated[
        bool, Option("--all", help="Finished games and their results too.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON list.")] = False,
) -> None:
    """List the tables, unlisted ones too."""

    async def read(store: Store) -> tuple[list[queries.TableRow], dict[str, Result]]:
        records = await store.read(queries.finished_records) if finished_too else {}
        return await store.read(queries.every_table, finished_too), _results(records)

    rows, results = _with_store(data, database, read)
    if as_json:
        listed = [
            msgspec.to_builtins(listing) | {"changed_at": at, "result": results.get(listing.code)}
            for _, listing, at in rows
        ]
        print(json.dumps(msgspec.to_builtins(listed)))
        return
    table = Table("Code", "Game", "Status", "Last change", "Players", box=None)
    for _, listing, changed_at in rows:
        changed = f"{datetime.fromtimestamp(changed_at / 1000):%Y-%m-%d %H:%M}"
        result, seats = results.get(listing.code), enumerate(listing.seats)
        names = ", ".join(
            seat.label + _outcome(result, at) if seat else "(free)" for at, seat in seats
        )
        table.add_row(listing.code, listing.game, listing.status, changed, names)
    Console(markup=False, emoji=False, highlight=False).print(table if rows else "No tables.")


def _results(records: dict[str, bytes]) -> dict[str, Result]:
    results = {}
    for code, body in records.items():
        with suppress(Damaged), reading("record"):
            if result := msgspec.msgpack.decode(body, type=Record).result:
                results[code] = result
    return results


def _outcome(result: Result | None, seat: int) -> str:
    if result is None:
        return ""
    mark = " (won)" if seat in result.winners else " (resigned)" if seat in result.resigned else ""
    return f" {result.scores[seat]}{mark}"


@admin.command()
def close(code: Code, data: Data = None, database: OrDatabaseUrl = None) -> None:
    """End a game with no winner, or remove a table that has not started or can't be read."""

    async def ask(store: Store) -> str:
        found = await _find(store, code)
        await store.write(queries.mark_for_closing, found, True)
        # The server does it, since the players must be told.
        for _ in range(10 * CLOSING_SECONDS):
            await asyncio.sleep(0.1)
            if found not in await store.read(queries.marked_for_closing):
                listing = await store.read(queries.listing, found)
                if listing and listing.status != "finished":
                    cause = f"its game {listing.game!r} is not installed on the server"
                    raise TablesideError(f"Table {found} is kept, since {cause}.")
                return f"Table {found} is closed."
        return f"No server has answered. Table {found} will be closed as soon as one runs."

    print(_with_store(data, database, ask, in_any_format=True))


@admin.command()
def seat(
    code: Code,
    whose: Annotated[str, Argument(help="The player's name, or the seat's place from 1.")],
    data: Data = None,
    database: OrDatabaseUrl = None,
) -> None:
    """Make a code that gives a seat to a player who has lost their device."""

    async def offer(store: Store) -> str:
        saved = await store.read(queries.load, await _find(store, code))
        if saved is None:
            raise _not_there(code, store)
        with reading("record"):
            record = msgspec.msgpack.decode(saved.record, type=Record)
        number, player, label = _seat_named(record, whose)
        secret, hashed = seat_code(record.code)
        await store.write(errands.add, record.code, errands.OfferSeat(number, player, hashed))
        for _ in range(10 * CLOSING_SECONDS):
            await asyncio.sleep(0.1)
            if all(table != record.code for _, table, _ in await store.read(errands.waiting)):
                break
        return (
            f"{secret}\n\nWhoever types this into the lobby within a day gets {label}'s seat."
            " The table is shown\nthat they did, and the old device can take the seat back."
        )

    print(_with_store(data, database, offer, writes=True))


def _seat_named(record: Record, typed: str) -> tuple[int, int, str]:
    """Give the number, the player and the label of a person's seat."""
    people = [
        (number, seat.player, view.label)
        for number, (seat, view) in enumerate(zip(record.seats, seat_views(record), strict=True))
        if seat and view and seat.player is not None
    ]
    wanted = normalised(typed).strip().casefold()
    found = [
        each for each in people if wanted in (normalised(each[2]).casefold(), str(each[0] + 1))
    ]
    if len(found) != 1:
        choices = ", ".join(f"{number + 1} ({label})" for number, _, label in people) or "none"
        raise TablesideError(f"{typed!r} is not one person's seat. The seats are: {choices}.")
    return found[0]


@admin.command()
def export(
    code: Code,
    file: Annotated[Path | None, Argument(show_default="CODE.json")] = None,
    data: Data = None,
    database: OrDatabaseUrl = None,
) -> None:
    """Write a game for `tableside replay`. One that is not over shows what spectators saw."""

    async def fetch(store: Store) -> game_file.GameFile:
        saved = await store.read(queries.load, await _find(store, code))
        if saved is None:
            raise _not_there(code, store)
        table = load_table(installed_games(), saved)
        record, seqs = table.record, range(table.progress.seq + 1)
        entries = read_journal(await store.read(queries.journal, record.code, seqs), seqs)
        await last_sent(store, table)  # It finds where the game last made its players forget.
        steps = (revealed if record.status == "finished" else as_seen)(record, entries, None)
        texts, pack = table.game.texts(), msgspec.to_builtins(table.pack, str_keys=True)
        version, rules = game_file.VERSION, table.record.rules
        return game_file.GameFile("tableside-game", version, texts, pack, rules, steps)

    file = file or Path(f"{normal_code(code)}.json")
    try:
        content = _with_store(data, database, fetch).encode()
        with file.open("xb") as new:
            new.write(content)
    except Damaged as error:
        raise TablesideError(f"Table {normal_code(code)} can't be read: {error}.") from None
    except OSError as error:
        raise TablesideError(f"Can't write {file}: {error.strerror}.") from None
    print(f"Wrote {file}.")


@admin.command()
def backup(file: Path, data: Data = None, database: OrDatabaseUrl = None) -> None:
    """Copy the whole store, as it is at this moment, to a new file. The server can keep running."""
    if file.exists():
        raise TablesideError(f"{file} exists already. Choose another name.")
    try:
        with (
            closing(open_database(data, database, to_keep=False)) as source,
            # Under another name until it is whole.
            tempfile.TemporaryDirectory(prefix=".backup-", dir=file.parent) as scratch,
        ):
            with closing(Sqlite(draft := Path(scratch, file.name), create=True)) as target:
                copied = copy_store(source, target)
                target.select("PRAGMA journal_mode = DELETE")  # One file, readable anywhere.
            draft.rename(file)
    except OSError as error:
        raise TablesideError(f"Can't write {file}: {error.strerror}.") from None
    print(f"Backed up {_counted(copied)} to {file}.")


@admin.command()
def restore(file: Path, data: Data = None, database: OrDatabaseUrl = None) -> None:
    """Fill a new or empty store from a backup."""
    with (
        closing(Sqlite(file, create=False)) as source,
        closing(_open_to_fill(data, database)) as target,
    ):
        print(f"Restored {_counted(copy_store(source, target))} to {target.where}.")


@admin.command()
def move(data: Data = None, database: DatabaseUrl = None) -> None:
    """Copy a data folder into an empty PostgreSQL database. Its server must be stopped."""
    if not database:
        raise TablesideError("Say where to, with --database postgresql://...")
    with (
        closing(Sqlite.held(data_folder(data), create=False)) as source,
        closing(_open_to_fill(None, database)) as target,
    ):
        copied = copy_store(source, target)
    print(f"Moved {_counted(copied)} to {target.where}. {source.where} is left as it was.")


def _open_to_fill(data: Path | None, url: str | None) -> Database:
    """Look first. Opening it to keep would upgrade a store in use, and so stop its nodes."""
    try:
        found = open_database(data, url, to_keep=False)
    except StoreError:
        pass  # It is yet to be made, or else opening it to keep will say what is wrong.
    else:
        with closing(found):
            try:
                if found.version < FORMAT_VERSION:
                    check_empty(found)
            except StoreError as error:
                raise StoreError(f"Can't copy to {found.where}: {error}.") from None
    return open_database(data, url, to_keep=True)


def _with_store(
    data: Path | None,
    url: str | None,
    use: Callable[[Store], Awaitable[T]],
    in_any_format: bool = False,
    writes: bool = False,
) -> T:
    """Use the store. Only a server may upgrade it, so an earlier format is read from a copy."""

    async def run(scratch: Path) -> T:
        database = open_database(data, url, to_keep=False)
        if database.version < FORMAT_VERSION and not in_any_format:
            with closing(database) as old:
                if writes:
                    raise TablesideError(f"Start this version's server on {old.where} first.")
                copy_store(old, database := Sqlite(scratch / "copy.db", create=True))
            database.where = old.where
        store = Store(database, Clock())
        try:
            return await use(store)
        except StoreError as error:
            raise TablesideError(f"Can't use {store.where}: {error}.") from None
        finally:
            await store.close()

    set_up_logging()
    with tempfile.TemporaryDirectory() as scratch:
        return asyncio.run(run(Path(scratch)))


async def _find(store: Store, typed: str) -> str:
    code = normal_code(typed)
    if not (could_be_code(code) and await store.read(queries.has_table, code)):
        raise _not_there(typed, store)
    return code


def _not_there(code: str, store: Store) -> TablesideError:
    return TablesideError(f"There is no table {code!r} in {store.where}.")


def _counted(rows: Counter[str]) -> str:
    return f"{rows['tables']} table(s) and {rows['players']} player(s)"
