"""Who is let in at a table: its password, its bans, and the guest list of its night."""

import hashlib
import hmac
from collections.abc import Sequence

from msgspec import Struct

from tableside_protocol import Refused
from tableside_protocol.night_view import GuestStatus
from tableside_server.tables import outline, passwords
from tableside_server.tables.record import Record

MOST_BANNED = 1000


class Badge(Struct, frozen=True):
    """What a table's night knows of a person."""

    guest: str | None = None
    """It is None for someone who is not a guest."""
    label: str = ""
    status: GuestStatus = "here"
    organiser: bool = False
    muted: bool = False

    @property
    def only_watches(self) -> bool:
        return self.status == "screen"


def admit(
    record: Record, players: Sequence[int], password: str | None, badge: Badge | None = None
) -> None:
    check_not_banned(record, players, badge)
    if _belongs(record, players, badge):
        return
    _check_guest(badge)
    if record.password and not passwords.matches(password or "", record.password):
        raise Refused("wrong_password", "This table needs its password.")


def check_not_banned(record: Record, players: Sequence[int], badge: Badge | None) -> None:
    if badge and badge.status == "banned":
        raise Refused("not_allowed", "You have been banned from this game night.")
    if is_banned(record, players) and not _belongs(record, players, badge):
        raise Refused("not_allowed", "You have been banned from this table.")


def _check_guest(badge: Badge | None) -> None:
    if badge and badge.guest is None:
        raise Refused("not_allowed", "This table is part of a game night. Open its link first.")


def check_may_sit(badge: Badge | None) -> None:
    _check_guest(badge)
    if badge and badge.only_watches:
        raise Refused("not_allowed", "A screen can only watch.")


def may_watch(record: Record, players: Sequence[int], badge: Badge | None) -> bool:
    return not record.private or _belongs(record, players, badge)


def _belongs(record: Record, players: Sequence[int], badge: Badge | None) -> bool:
    return bool((badge and badge.organiser) or outline.seats_of(record, players))


def ban(record: Record, whom: str) -> None:
    record.banned = [*record.banned, whom][-MOST_BANNED:]


def is_banned(record: Record, players: Sequence[int]) -> bool:
    return bool(record.banned) and any(who(record, [it]) in record.banned for it in players)


def circle(record: Record) -> bytes:
    return record.circle or hashlib.sha256(b"circle " + record.seed).digest()


def who(record: Record, players: Sequence[int]) -> str:
    """Name a person in a way that holds for this table, its rematches and its night alone."""
    return hmac.digest(circle(record), str(min(players)).encode(), "sha256")[:6].hex()
