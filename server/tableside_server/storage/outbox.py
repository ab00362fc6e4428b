"""Notifications that have yet to be sent. Each function runs on the store's thread.

A sender leases a subscription, and not one notification. So each receiver is sent one at a time,
by one node, and a wait that it asks for holds for all that is meant for it.
"""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from tableside_server.storage import subscriptions
from tableside_server.storage.database import Database
from tableside_server.storage.subscriptions import Target, marks
from tableside_server.tables.record import Notice, Save

KEPT_MS = 3 * 24 * 60 * 60 * 1000

_OVER_THE_OLDER = (
    "ON CONFLICT (subscription, topic) DO UPDATE SET seq = excluded.seq,"
    " made_at = excluded.made_at, expires_at = excluded.expires_at, body = excluded.body"
)
_STILL_LEASED = "id = ? AND leased_until = ?"


class Claimed(Struct, frozen=True):
    subscription: int
    leased_until: int
    host: str
    failures: int
    target: Target
    topic: str
    seq: int
    expires_at: int
    body: bytes
    notice: Notice


def add(db: Database, saves: Iterable[Save]) -> None:
    rows = {}
    for save in saves:
        for notice in save.notices:
            # Nothing may replace the news that someone else can see this player's hand.
            topic = f"{notice.code}-seat" if notice.kind == "seat_taken" else notice.code
            expires_at = save.time + KEPT_MS
            if notice.deadline and notice.kind in ("turn", "reminder"):
                expires_at = min(expires_at, notice.deadline)
            row = topic, save.seq, save.time, expires_at, msgspec.msgpack.encode(notice)
            for subscription in subscriptions.of_person(db, notice.player, locked=True):
                rows[subscription.id, topic] = subscription.id, *row
    db.insert("notifications", [rows[key] for key in sorted(rows)], _OVER_THE_OLDER)


def due(db: Database, now: int, but_hosts: list[str], most: int) -> list[tuple[int, str]]:
    """List subscriptions that can be sent something now, each with its host."""
    return db.select(
        "SELECT id, host FROM subscriptions"
        " WHERE id IN (SELECT subscription FROM notifications WHERE expires_at > ?)"
        f" AND ready_at <= ? AND leased_until <= ? AND host NOT IN ({marks(len(but_hosts) + 1)})"
        " ORDER BY failures, ready_at LIMIT ?",
        *(now, now, now, "", *but_hosts, most),
    )


def claim(db: Database, chosen: list[int], now: int, until: int) -> list[Claimed]:
    """Lease those that no other node has, and give the oldest notification of each."""
    claimed = []
    lease = (
        "UPDATE subscriptions SET leased_until = ?"
        " WHERE id = ? AND leased_until <= ? AND ready_at <= ?"
    )
    oldest = (
        "SELECT host, failures, subscriptions.body, topic, seq, expires_at, notifications.body"
        " FROM subscriptions JOIN notifications ON subscription = id"
        " WHERE id = ? AND expires_at > ? ORDER BY made_at, seq LIMIT 1"
    )
    for number in sorted(chosen):
        if not db.execute(lease, until, number, now, now):
            continue
        if not (rows := db.select(oldest, number, now)):
            db.execute("UPDATE subscriptions SET leased_until = 0 WHERE id = ?", number)
            continue
        host, failures, stored, topic, seq, expires_at, body = rows[0]
        try:
            target = msgspec.msgpack.decode(stored, type=Target)
            notice = msgspec.msgpack.decode(body, type=Notice)
        except msgspec.DecodeError:
            continue  # One damaged row must not stop the others. It will expire.
        claimed.append(
            Claimed(number, until, host, failures, target, topic, seq, expires_at, body, notice)
        )
    return claimed


def finish(db: Database, it: Claimed) -> None:
    """Remove a notification that needs no other try, unless a newer one has replaced it."""
    query = (
        "DELETE FROM notifications WHERE subscription = ? AND topic = ? AND seq = ? AND body = ?"
    )
    db.execute(query, it.subscription, it.topic, it.seq, it.body)
    query = f"UPDATE subscriptions SET leased_until = 0, failures = 0 WHERE {_STILL_LEASED}"
    db.execute(query, it.subscription, it.leased_until)


def put_off(db: Database, it: Claimed, until: int) -> None:
    db.execute(
        "UPDATE subscriptions SET leased_until = 0, failures = failures + 1, ready_at = ?"
        f" WHERE {_STILL_LEASED}",
        *(until, it.subscription, it.leased_until),
    )


def drop_subscription(db: Database, it: Claimed) -> None:
    db.execute(f"DELETE FROM subscriptions WHERE {_STILL_LEASED}", it.subscription, it.leased_until)


def end_leases(db: Database) -> None:
    """Free what a lone server was sending when it last stopped."""
    db.execute(
        "UPDATE subscriptions SET leased_until = 0"
        " WHERE id IN (SELECT subscription FROM notifications) AND leased_until > 0"
    )


def remove_stale(db: Database, now: int) -> None:
    db.execute("DELETE FROM notifications WHERE expires_at <= ?", now)
