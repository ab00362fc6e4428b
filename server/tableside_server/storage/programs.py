"""The outside bots that are on offer, at any node. Each function runs on the store's thread."""

import msgspec
from msgspec import Struct

from tableside_protocol.typed import normalised
from tableside_server.storage.database import Database
from tableside_server.tables.record import Program

MOST_ON_OFFER = 50

_UNLESS_ANOTHERS = (
    "ON CONFLICT (name) DO UPDATE SET player = excluded.player, expires_at = excluded.expires_at,"
    " body = excluded.body WHERE programs.player = excluded.player"
)


class Offer(Struct, frozen=True):
    name: str
    program: Program
    games: list[str]
    nonce: bytes
    """It tells this offer from a later one of the same program."""


def key(name: str) -> str:
    return normalised(name).strip().casefold()


def put(db: Database, offer: Offer, now: int, expires_at: int) -> bool:
    """Make or renew an offer, unless its name is another player's or there are too many."""
    db.execute("DELETE FROM programs WHERE expires_at <= ?", now)
    ((others,),) = db.select("SELECT count(*) FROM programs WHERE name != ?", key(offer.name))
    row = key(offer.name), offer.program.player, expires_at, msgspec.msgpack.encode(offer)
    return others < MOST_ON_OFFER and bool(db.insert("programs", [row], _UNLESS_ANOTHERS))


def withdraw(db: Database, offer: Offer) -> None:
    body = msgspec.msgpack.encode(offer)
    db.execute("DELETE FROM programs WHERE name = ? AND body = ?", key(offer.name), body)


def on_offer(db: Database, now: int) -> list[Offer]:
    rows = db.select("SELECT body FROM programs WHERE expires_at > ? ORDER BY name", now)
    return [msgspec.msgpack.decode(body, type=Offer) for (body,) in rows]
