"""All that the server keeps, in either kind of database."""

import hashlib
from collections.abc import Awaitable
from typing import Any, NamedTuple

import msgspec
import structlog
from msgspec.structs import replace

from tableside_protocol.labels import labelled
from tableside_protocol.view import ChatLine, Listing
from tableside_server.storage.database import Database, Row, StoreError
from tableside_server.storage.worker import Worker
from tableside_server.tables.record import Save, Saved

log = structlog.get_logger()

CHAT_KEPT = 100
CLOSE_SECONDS = 1.5


class CodeTaken(StoreError):
    pass


class Entered(NamedTuple):
    """A table, as a list of them has it."""

    number: int
    listing: Listing
    changed_at: int


class Store:
    """A write is durable once its call returns. Calls take effect in the order they were made."""

    def __init__(self, database: Database) -> None:
        self.where = database.where
        self.worker = Worker(database)
        self.owner = 0
        """This node's number. A write to a table that another node owns is refused."""

    async def add_player(self, token_hash: bytes) -> int:
        def add(db: Database) -> int:
            db.execute("INSERT INTO players (token_hash) VALUES (?)", token_hash)
            return int(db.select("SELECT id FROM players WHERE token_hash = ?", token_hash)[0][0])

        return await self.worker.write(add)

    async def find_player(self, token_hash: bytes) -> int | None:
        found = await self._column("SELECT id FROM players WHERE token_hash = ?", token_hash)
        return found[0] if found else None

    async def seated_at(self, player: int) -> list[str]:
        """The codes of the player's unfinished tables, newest first."""
        return await self._column(
            "SELECT code FROM seats JOIN tables ON id = table_id WHERE player = ? ORDER BY id DESC",
            player,
        )

    async def add_table(self, save: Save, pack: bytes) -> None:
        def add(db: Database) -> None:
            digest = hashlib.sha256(pack).digest()
            if not db.select("SELECT 1 FROM packs WHERE digest = ?", digest):
                db.execute("INSERT INTO packs VALUES (?, ?) ON CONFLICT DO NOTHING", digest, pack)
            query = "INSERT INTO tables (code, pack, owner) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
            if not db.execute(query, save.code, digest, self.owner):
                raise CodeTaken(save.code)
            self._write(db, save)

        await self.worker.write(add)

    def save(self, save: Save) -> Awaitable[None]:
        if save.index:
            return self.worker.write(lambda db: self._write(db, save))
        return self.worker.insert("changes", self._row(save))

    async def has_table(self, code: str) -> bool:
        return bool(await self._column("SELECT id FROM tables WHERE code = ?", code))

    async def remove_table(self, code: str) -> bool:
        """Whether it was in the lobby."""

        def remove(db: Database) -> bool:
            in_lobby = db.select("SELECT 1 FROM tables WHERE code = ? AND in_lobby = 1", code)
            if not db.execute("DELETE FROM tables WHERE code = ? AND owner = ?", code, self.owner):
                raise StoreError("the table is gone, or has another owner")
            return bool(in_lobby)

        return await self.worker.write(remove)

    async def load(self, code: str) -> Saved | None:
        query = "SELECT record, state, body FROM tables JOIN packs ON digest = pack WHERE code = ?"
        rows = await self.worker.read(lambda db: db.select(query, code))
        return Saved(*rows[0]) if rows else None

    async def journal(self, code: str) -> list[bytes]:
        query = "SELECT entry FROM journal JOIN tables ON id = table_id WHERE code = ? ORDER BY seq"
        return await self._column(query, code)

    async def lobby(self, before: int | None, limit: int, player: int | None) -> list[Entered]:
        """Unfinished tables by number, newest first: the listed ones, or a player's own."""
        page = "AND id < ? ORDER BY id DESC LIMIT ?"
        before = 2**63 - 1 if before is None else before
        if player is None:
            return await self._entered(f"WHERE in_lobby = 1 {page}", before, limit)
        own = f"JOIN seats ON table_id = id WHERE player = ? {page}"
        return await self._entered(own, player, before, limit)

    async def in_lobby(self, code: str) -> Listing | None:
        found = await self._entered("WHERE code = ? AND in_lobby = 1", code)
        return found[0].listing if found else None

    async def every_table(self, finished_too: bool) -> list[Entered]:
        which = "" if finished_too else "WHERE status != 'finished'"
        return await self._entered(f"{which} ORDER BY id")

    async def awake_tables(self) -> list[str]:
        query = "SELECT code FROM tables WHERE awake = 1 AND owner = ?"
        return await self._column(query, self.owner)

    async def expired_tables(
        self, open_before: int, finished_before: int, only: str | None = None
    ) -> list[str]:
        """Open and finished tables that last changed before those times."""
        return await self._column(
            "SELECT code FROM tables WHERE status != 'playing'"
            " AND (status = 'open' AND changed_at < ? OR status = 'finished' AND changed_at < ?)"
            + ("" if only is None else " AND code = ?"),
            *[open_before, finished_before, only][: 2 if only is None else 3],
        )

    async def mark_for_closing(self, code: str, marked: bool) -> None:
        query = "UPDATE tables SET closing = ? WHERE code = ?"
        await self.worker.write(lambda db: db.execute(query, int(marked), code))

    async def marked_for_closing(self) -> list[str]:
        return await self._column("SELECT code FROM tables WHERE closing = 1")

    async def add_chat(self, code: str, line: ChatLine) -> None:
        def add(db: Database) -> None:
            rows = db.select(
                "SELECT id, (SELECT coalesce(max(number), 0) FROM chat WHERE table_id = id)"
                " FROM tables WHERE code = ? AND owner = ?",
                code,
                self.owner,
            )
            if not rows:
                raise StoreError("the table is gone, or has another owner")
            table_id, last = rows[0]
            db.insert("chat", [(table_id, last + 1, msgspec.msgpack.encode(line))])
            forgotten = "DELETE FROM chat WHERE table_id = ? AND number <= ?"
            db.execute(forgotten, table_id, last + 1 - CHAT_KEPT)

        await self.worker.write(add)

    async def chat(self, code: str) -> list[ChatLine]:
        """The last `CHAT_KEPT` lines, oldest first."""
        lines = await self._column(
            "SELECT line FROM chat JOIN tables ON id = table_id WHERE code = ? ORDER BY number",
            code,
        )
        return [line for body in lines if (line := _unless_damaged(body, ChatLine, code))]

    async def note_alive(self, time: int) -> None:
        await self.worker.write(lambda db: db.execute("UPDATE alive SET time = ?", time))

    async def last_alive(self) -> int | None:
        (time,) = await self._column("SELECT time FROM alive")
        return None if time is None else int(time)

    async def close(self) -> None:
        await self.worker.close(CLOSE_SECONDS)

    async def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.worker.read(lambda db: db.select(query, *values))]

    async def _entered(self, which: str, *values: object) -> list[Entered]:
        query = f"SELECT id, code, listing, changed_at FROM tables {which}"
        rows = await self.worker.read(lambda db: db.select(query, *values))
        return [
            # A listing that was stored without labels stays so until its table changes.
            Entered(number, replace(listing, seats=labelled(listing.seats)), changed_at)
            for number, code, body, changed_at in rows
            if (listing := _unless_damaged(body, Listing, code))
        ]

    def _row(self, save: Save) -> Row:
        code, seq, awake = save.code, save.seq, int(save.awake)
        return code, self.owner, seq, save.entry, save.record, save.state, awake, save.time

    def _write(self, db: Database, save: Save) -> None:
        db.insert("changes", [self._row(save)])
        if index := save.index:
            status = index.listing.status
            unfinished = status != "finished"
            ((table_id,),) = db.select("SELECT id FROM tables WHERE code = ?", save.code)
            db.execute(
                "UPDATE tables SET status = ?, in_lobby = ?, listing = ? WHERE id = ?",
                status,
                int(index.listed and unfinished),
                msgspec.msgpack.encode(index.listing),
                table_id,
            )
            db.execute("DELETE FROM seats WHERE table_id = ?", table_id)
            db.insert("seats", [(table_id, player) for player in index.players if unfinished])


def _unless_damaged(body: bytes, kind: type, code: str) -> Any:
    """One bad row must not spoil a whole list."""
    try:
        return msgspec.msgpack.decode(body, type=kind)
    except (msgspec.DecodeError, TypeError, ValueError):
        log.error("a stored row is damaged, and was passed over", table=code, row=kind.__name__)
        return None
