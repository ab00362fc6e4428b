"""Where each person is told. Each function runs on the store's thread."""

import hashlib
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tableside_server.storage.database import Database
from tableside_server.storage.people import same_person


class Target(Struct, frozen=True, omit_defaults=True):
    """This is stored. Only a Web Push subscription has the two keys."""

    url: str
    lang: str
    p256dh: bytes = b""
    auth: bytes = b""


class New(NamedTuple):
    host: str
    target: Target


class Subscription(NamedTuple):
    id: int
    device: bytes | None
    """It is None for a webhook."""
    body: bytes

    @property
    def target(self) -> Target:
        return msgspec.msgpack.decode(self.body, type=Target)


def of_person(db: Database, player: int, *, locked: bool = False) -> list[Subscription]:
    """List them, with only the latest webhook if linking has brought several together.

    With `locked`, no other node can delete them until this transaction ends.
    """
    players, lock = same_person(db, player), db.AGAINST_DELETION if locked else ""
    query = f"SELECT id, device, body FROM subscriptions WHERE player IN ({marks(len(players))})"
    found = [Subscription(*row) for row in db.select(f"{query} ORDER BY id {lock}", *players)]
    return [it for it in found if it.device] + [it for it in found if not it.device][-1:]


def set_webhook(db: Database, player: int, new: New | None) -> None:
    same = [
        it.id
        for it in of_person(db, player)
        if new and not it.device and it.target.url == new.target.url
    ]
    players = same_person(db, player)
    db.execute(
        "DELETE FROM subscriptions WHERE device IS NULL AND id != ?"
        f" AND player IN ({marks(len(players))})",
        *(same or [0]),
        *players,
    )
    if new:
        body = msgspec.msgpack.encode(new.target)
        # Given again, it keeps what is waiting for it, and any wait that its service asked for.
        if not (same and db.execute("UPDATE subscriptions SET body = ? WHERE id = ?", body, *same)):
            db.insert("subscriptions (player, host, body)", [(player, new.host, body)])


def set_push(db: Database, player: int, device: bytes, new: New | None) -> None:
    if new is None:
        db.execute("DELETE FROM subscriptions WHERE device = ?", device)
        return
    endpoint = hashlib.sha256(new.target.url.encode()).digest()
    # A browser that has become another device keeps its endpoint.
    db.execute(
        "DELETE FROM subscriptions"
        " WHERE (device = ? OR endpoint = ?) AND NOT (device = ? AND endpoint = ?)",
        *(device, endpoint) * 2,
    )
    db.insert(
        "subscriptions (player, device, endpoint, host, body)",
        [(player, device, endpoint, new.host, msgspec.msgpack.encode(new.target))],
        "ON CONFLICT (device) DO UPDATE"
        " SET endpoint = excluded.endpoint, host = excluded.host, body = excluded.body",
    )


def server_key(db: Database, name: str, fresh: bytes) -> bytes:
    """Give the key of that name, which is `fresh` unless some node has stored one before."""
    db.insert("server_keys", [(name, fresh)], "ON CONFLICT DO NOTHING")
    return bytes(db.select("SELECT body FROM server_keys WHERE name = ?", name)[0][0])


def marks(count: int) -> str:
    return ",".join("?" * count)
