"""Players, their devices, and the secrets that add a device. Each runs on the store's thread.

Linking a device that had games of its own makes two players one *person*. No table is rewritten:
its seats keep their players' ids, and whoever looks for a seat asks with all of a person's.
"""

from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from tableside_server.storage import errands
from tableside_server.storage.database import Database

MOST_DEVICES = 50
MOST_PLAYERS = 500
"""A person is made of this many players at most, which bounds each query about them."""

PERSON = "SELECT id FROM players WHERE id = ? OR person = (SELECT person FROM players WHERE id = ?)"
"""It takes a player's id twice."""


class Details(Struct, frozen=True):
    """It is stored. A device from store format 1 has none until it next says hello."""

    name: str = ""
    device: str = ""
    added_at: int | None = None
    seen_at: int | None = None


class SignedIn(NamedTuple):
    player: int
    details: Details
    seated: list[str]


def same_person(db: Database, player: int) -> list[int]:
    """List this player, and then those that linking has made one with them."""
    every = db.select(f"{PERSON} ORDER BY id", player, player)
    return [player, *(other for (other,) in every if other != player)]


def add_player(db: Database, token_hash: bytes, details: Details) -> int:
    player = db.insert_numbered("players")
    db.insert("devices", [(token_hash, player, msgspec.msgpack.encode(details))])
    return player


def sign_in(db: Database, token_hash: bytes) -> SignedIn | None:
    query = "SELECT player, details FROM devices WHERE token_hash = ?"
    for player, details in db.select(query, token_hash):
        return SignedIn(player, _details(details), seated_at(db, player))
    return None


def seated_at(db: Database, player: int) -> list[str]:
    """List the codes of the person's unfinished tables, newest first."""
    own = f"SELECT table_id FROM seats WHERE player IN ({PERSON}) AND finished = 0"
    query = f"SELECT code FROM tables WHERE id IN ({own}) ORDER BY id DESC"
    return [code for (code,) in db.select(query, player, player)]


def describe_device(db: Database, token_hash: bytes, details: Details) -> None:
    body = msgspec.msgpack.encode(details)
    db.execute("UPDATE devices SET details = ? WHERE token_hash = ?", body, token_hash)


def devices(db: Database, player: int) -> dict[bytes, Details]:
    """Give the person's devices by their tokens' hashes, oldest first."""
    query = f"SELECT token_hash, details FROM devices WHERE player IN ({PERSON})"
    found = [(bytes(key), _details(body)) for key, body in db.select(query, player, player)]
    return dict(sorted(found, key=lambda each: (each[1].added_at or 0, each[0])))


def has_recovery_key(db: Database, player: int) -> bool:
    query = f"SELECT 1 FROM players WHERE id IN ({PERSON}) AND recovery_hash IS NOT NULL"
    return bool(db.select(query, player, player))


def set_recovery_key(db: Database, player: int, key_hash: bytes | None) -> None:
    db.execute(f"UPDATE players SET recovery_hash = NULL WHERE id IN ({PERSON})", player, player)
    db.execute("UPDATE players SET recovery_hash = ? WHERE id = ?", key_hash, player)


def set_device_code(db: Database, player: int, code_hash: bytes, expires_at: int) -> None:
    _cancel_device_codes(db, player)
    db.insert("device_codes", [(code_hash, player, expires_at)])


def add_device(
    db: Database, owner: int, secret_hash: bytes, token_hash: bytes, details: Details, now: int
) -> list[bytes] | Literal["wrong", "too many"]:
    """Give a token to the owner of a device code or a recovery key, with any player that it has.

    Return the devices that were signed out to make room.
    """
    db.execute("UPDATE alive SET time = time")  # In a cluster, this makes them take turns.
    by_code = "SELECT player FROM device_codes WHERE code_hash = ? AND expires_at > ?"
    by_key = "SELECT id FROM players WHERE recovery_hash = ?"
    found = db.select(f"{by_code} UNION ALL {by_key}", secret_hash, now, secret_hash)
    if not found:
        return "wrong"
    player = found[0][0]
    if known := sign_in(db, token_hash):
        players = {*same_person(db, player), *same_person(db, known.player)}
        if len(players) > MOST_PLAYERS:
            return "too many"
        for each in players:
            db.execute("UPDATE players SET person = ? WHERE id = ?", min(players), each)
    else:
        db.insert("devices", [(token_hash, player, msgspec.msgpack.encode(details))])
    db.execute("DELETE FROM device_codes WHERE code_hash = ?", secret_hash)
    others = {key: it for key, it in devices(db, player).items() if key != token_hash}
    latest_first = sorted(others, key=lambda key: others[key].seen_at or 0, reverse=True)
    surplus = latest_first[MOST_DEVICES - 1 :]
    _remove_devices(db, owner, surplus)
    return surplus


def sign_out(db: Database, owner: int, player: int, token_hash: bytes) -> None:
    """Remove a device, and cancel any code that it may have made."""
    _cancel_device_codes(db, player)
    for code in seated_at(db, player):
        errands.add(db, code, errands.CancelOffers(same_person(db, player)))
    _remove_devices(db, owner, [token_hash])


def delete_person(db: Database, owner: int, player: int) -> None:
    """Delete all but their ids, which old tables still name and so nobody else may get."""
    players, theirs = same_person(db, player), f"player IN ({PERSON})"
    every = f"SELECT DISTINCT code FROM tables JOIN seats ON table_id = id WHERE {theirs}"
    for (code,) in db.select(every, player, player):
        errands.add(db, code, errands.Forget(players))
    _remove_devices(db, owner, list(devices(db, player)))
    set_recovery_key(db, player, None)
    for table in ("device_codes", "subscriptions", "receipts", "seats", "guests"):
        db.execute(f"DELETE FROM {table} WHERE {theirs}", player, player)


def _remove_devices(db: Database, owner: int, token_hashes: list[bytes]) -> None:
    for token_hash in token_hashes:
        db.execute("DELETE FROM devices WHERE token_hash = ?", token_hash)
        db.tell_other_nodes(f"{owner} signed_out {token_hash.hex()}")


def _cancel_device_codes(db: Database, player: int) -> None:
    db.execute(f"DELETE FROM device_codes WHERE player IN ({PERSON})", player, player)


def _details(body: bytes | None) -> Details:
    return msgspec.msgpack.decode(body, type=Details) if body else Details()
