"""Who owns each table, as the database has it. Only the database's clock decides a lease."""

from typing import NamedTuple

import structlog

from tableside_server.storage.database import Database
from tableside_server.storage.store import Store

log = structlog.get_logger()

LEASE_SECONDS: float = 4
GRACE_SECONDS: float = 4
"""After the database restarts, every node gets this long to renew before it is taken for dead."""
ADOPTED_AT_ONCE = 5000

_TABLES = "tables JOIN positions ON table_id = tables.id"
_MILLISECONDS_SINCE = "(extract(epoch FROM clock_timestamp() - {}) * 1000)::bigint"


class Owner(NamedTuple):
    number: int
    host: str
    port: int


def _alive() -> str:
    return (
        f"(NOT stopped AND (renewed_at > clock_timestamp() - interval '{LEASE_SECONDS} s'"
        f" OR pg_postmaster_start_time() > clock_timestamp() - interval '{GRACE_SECONDS} s'))"
    )


class Leases:
    """A node has one lease, for all its tables. So an idle table costs no renewals."""

    def __init__(self, store: Store, renewer: Store) -> None:
        """Renewals have a connection of their own, so that no queue of work can delay one."""
        self._store = store
        self._renewer = renewer

    async def close(self) -> None:
        await self._renewer.close(patience=0.5)

    async def secret(self) -> bytes:
        rows = await self._store.read(lambda db: db.select("SELECT secret FROM tableside"))
        return bytes(rows[0][0])

    async def enrol(self, host: str, port: int) -> Owner:
        def enrol(db: Database) -> int:
            db.execute(
                "DELETE FROM leases WHERE renewed_at < clock_timestamp() - interval '7 days'"
                " AND NOT EXISTS (SELECT FROM positions WHERE awake = 1 AND owner = leases.id)"
            )
            query = "INSERT INTO leases (host, port) VALUES (?, ?) RETURNING id"
            return int(db.select(query, host, port)[0][0])

        self._store.owner = await self._store.write(enrol)
        return Owner(self._store.owner, host, port)

    async def renew(self, node: Owner) -> int:
        """Renew the lease, and say how many tables have ever been taken from this node."""
        query = (
            "INSERT INTO leases (id, host, port) VALUES (?, ?, ?) ON CONFLICT (id)"
            " DO UPDATE SET renewed_at = clock_timestamp() RETURNING losses"
        )
        return int((await self._renewer.write(lambda db: db.select(query, *node)))[0][0])

    async def release(self) -> None:
        query = "UPDATE leases SET stopped = TRUE, renewed_at = clock_timestamp() WHERE id = ?"
        await self._renewer.write(lambda db: db.execute(query, self._store.owner))

    async def still_owned(self, codes: list[str]) -> set[str]:
        query = f"SELECT code FROM {_TABLES} WHERE owner = ? AND code = ANY(?)"
        rows = await self._store.read(lambda db: db.select(query, self._store.owner, codes))
        return {code for (code,) in rows}

    async def orphans(self) -> list[str]:
        """List the tables that wait for a bot or a clock, and have no live owner to see to it."""
        query = (
            f"SELECT code FROM {_TABLES} WHERE awake = 1 AND owner != ? AND owner = ANY"
            f" (ARRAY(SELECT id FROM leases WHERE NOT {_alive()}) || 0::bigint)"
            " ORDER BY random() LIMIT ?"
        )
        asked = self._store.owner, ADOPTED_AT_ONCE
        return [code for (code,) in await self._store.read(lambda db: db.select(query, *asked))]

    async def claim(self, code: str) -> Owner | int:
        """Give its live owner if that is another node, or else the milliseconds it had none."""
        query = (
            f"SELECT owner, host, port, {_alive()} FROM {_TABLES}"
            " LEFT JOIN leases ON leases.id = owner WHERE code = ?"
        )
        while rows := await self._store.read(lambda db: db.select(query, code)):
            *found, alive = rows[0]
            owner = Owner(*found)
            if owner.number == self._store.owner:
                break
            if alive:
                return owner
            downtime = await self._store.write(self._take, code, owner)
            if downtime is not None:
                log.info("table taken over", table=code, from_node=owner.number)
                return downtime
        return 0

    def _take(self, db: Database, code: str, owner: Owner) -> int | None:
        """Take the table, unless the owner renewed just in time, or another node was quicker."""
        if not owner.host:  # It came from a lone server, or its node is long forgotten.
            since = _MILLISECONDS_SINCE.format("to_timestamp(time / 1000.0)")
            rows = db.select(f"SELECT coalesce({since}, 0) FROM alive")
        else:
            # This locks the owner's row. Its renewal is either seen here, or sees the loss.
            rows = db.select(
                f"UPDATE leases SET losses = losses + 1 WHERE id = ? AND NOT {_alive()}"
                f" RETURNING {_MILLISECONDS_SINCE.format('renewed_at')}",
                owner.number,
            )
        query = (
            "UPDATE positions SET owner = ?"
            " WHERE table_id = (SELECT id FROM tables WHERE code = ?) AND owner = ?"
        )
        if rows and db.execute(query, self._store.owner, code, owner.number):
            return int(rows[0][0])
        return None
