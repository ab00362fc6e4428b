"""What a table's owner is asked to do there, by someone who can't reach its queue."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from tableside_server.storage.database import Database
from tableside_server.tables.door import Badge


class Forget(Struct, tag=True, frozen=True):
    """These players have deleted their identity."""

    players: list[int]


class CancelOffers(Struct, tag=True, frozen=True):
    """A device of these players has been signed out, and may have made a code for their seat."""

    players: list[int]


class OfferSeat(Struct, tag=True, frozen=True):
    """The operator has made a code for this seat."""

    seat: int
    player: int
    """It is void unless this player still holds the seat, or may take it back."""
    secret_hash: bytes


class GoHome(Struct, tag=True, frozen=True):
    """A guest of the table's night has left, or has been seated elsewhere."""

    players: list[int]
    only_if_open: bool = False


class HandOver(Struct, tag=True, frozen=True):
    """A guest of the table's night has a new device."""

    former: list[int]
    player: int
    name: str


class NewBadge(Struct, tag=True, frozen=True):
    """The table's night has changed what a guest may do."""

    players: list[int]
    badge: Badge


Errand = Forget | CancelOffers | OfferSeat | GoHome | HandOver | NewBadge


def add(db: Database, code: str, errand: Errand) -> None:
    query = "INSERT INTO errands (table_id, body) SELECT id, ? FROM tables WHERE code = ?"
    db.execute(query, msgspec.msgpack.encode(errand), code)


def waiting(db: Database) -> list[tuple[int, str, Errand]]:
    """List each errand's number and its table's code, with the errand, oldest first."""
    joined = "errands JOIN tables ON tables.id = table_id"
    rows = db.select(f"SELECT errands.id, code, body FROM {joined} ORDER BY errands.id")
    found = []
    for number, code, body in rows:
        with suppress(msgspec.DecodeError):  # It may be a newer node's, which will see to it.
            found.append((number, code, msgspec.msgpack.decode(body, type=Errand)))
    return found


def remove(db: Database, number: int) -> None:
    db.execute("DELETE FROM errands WHERE id = ?", number)
