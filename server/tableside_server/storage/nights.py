"""Game nights in the store. Each function runs on the store's thread.

No node owns a night. A change is stored only if its `version` is still the one that was read.
"""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from tableside_protocol.night_view import NightListing, NightTable
from tableside_server.nights import guests
from tableside_server.nights.record import Night, Tables
from tableside_server.storage.commits import CodeTaken
from tableside_server.storage.database import Conflict, Database
from tableside_server.storage.people import PERSON, same_person
from tableside_server.tables.door import Badge

MOST_LISTED = 20

_decode_night = msgspec.msgpack.Decoder(Night).decode
_decode_table = msgspec.msgpack.Decoder(NightTable).decode


class Overtaken(Conflict):
    """Another node changed the night first."""


class StoredNight(NamedTuple):
    version: int
    night: Night
    tables: Tables


def load(db: Database, code: str) -> StoredNight | None:
    # In one statement, so that no table can name a guest whom the record lacks.
    rows = db.select(
        "SELECT 0 AS place, code, version, record FROM nights WHERE code = ? UNION ALL"
        " SELECT tables.id, tables.code, 0, glance FROM tables JOIN nights ON nights.id = night"
        " WHERE nights.code = ? ORDER BY place",
        *(code, code),
    )
    if not rows:
        return None
    tables = {table: _decode_table(glance) for _, table, _, glance in rows[1:]}
    return StoredNight(rows[0][2], _decode_night(rows[0][3]), tables)


def add(db: Database, night: Night, now: int) -> None:
    row = night.code, 0, now, msgspec.msgpack.encode(night)
    if not db.insert("nights (code, version, changed_at, record)", [row], "ON CONFLICT DO NOTHING"):
        raise CodeTaken(night.code)


def save(db: Database, owner: int, night: Night, version: int, now: int) -> None:
    changed = db.execute(
        "UPDATE nights SET version = ?, changed_at = ?, record = ? WHERE code = ? AND version = ?",
        *(version + 1, now, msgspec.msgpack.encode(night), night.code, version),
    )
    if not changed:
        raise Overtaken(night.code)
    db.tell_other_nodes(f"{owner} night {night.code}")


def add_guest(db: Database, code: str, player: int) -> None:
    ((number,),) = db.select("SELECT id FROM nights WHERE code = ?", code)
    db.insert("guests", [(number, player)], "ON CONFLICT DO NOTHING")


def attended(db: Database, player: int) -> list[NightListing]:
    own = f"SELECT night FROM guests WHERE player IN ({PERSON})"
    query = f"SELECT record, changed_at FROM nights WHERE id IN ({own}) ORDER BY changed_at DESC"
    players, listed = same_person(db, player), []
    for body, changed_at in db.select(f"{query} LIMIT ?", player, player, MOST_LISTED):
        night = _decode_night(body)
        badge = night.badge(night.guest_of(players))
        if badge.status not in ("screen", "banned"):
            listed.append(NightListing(night.code, night.name, badge.organiser, changed_at))
    return listed


def forget(db: Database, owner: int, player: int, now: int) -> list[str]:
    """Take a person out of each of their nights, and list those."""
    own = f"id IN (SELECT night FROM guests WHERE player IN ({PERSON}))"
    db.execute(f"UPDATE nights SET version = version + 1 WHERE {own}", player, player)
    rows = db.select(f"SELECT code, version, record FROM nights WHERE {own}", player, player)
    for _, version, body in rows:
        guests.forget(night := _decode_night(body), same_person(db, player))
        save(db, owner, night, version, now)
    return [code for code, _, _ in rows]


def recognise(db: Database, table: str | None, player: int) -> tuple[Sequence[int], Badge | None]:
    """List a person's players, with their badge if that table is a night's."""
    players, joined = same_person(db, player), "nights JOIN tables ON nights.id = night"
    query = f"SELECT nights.record FROM {joined} WHERE tables.code = ?"
    for (body,) in db.select(query, table) if table else ():
        night = _decode_night(body)
        return players, night.badge(night.guest_of(players))
    return players, None


def remove_old(db: Database, changed_before: int) -> None:
    """Remove each night in which nothing has changed since then. Its tables then expire."""
    lately = "tables JOIN positions ON table_id = tables.id WHERE positions.changed_at >= ?"
    is_idle = f"changed_at < ? AND NOT EXISTS (SELECT 1 FROM {lately} AND night = nights.id)"
    db.execute(f"DELETE FROM nights WHERE {is_idle}", changed_before, changed_before)
