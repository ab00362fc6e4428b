"""What is kept of a night. These types are stored, so fields and defaults are a file format."""

from collections.abc import Sequence

from msgspec import Struct

from tableside_protocol import Refused
from tableside_protocol.night_view import Announcement, GuestStatus, NightTable
from tableside_server.tables.door import Badge

Tables = dict[str, NightTable]
"""A night's tables by their codes, oldest first. Each table stores its own part."""


class Guest(Struct, omit_defaults=True):
    label: str
    players: list[int]
    status: GuestStatus = "here"
    organiser: bool = False
    muted: bool = False
    wishes: list[str] = []
    claims: str | None = None
    shares: str | None = None


class Night(Struct, omit_defaults=True):
    code: str
    name: str
    circle: bytes
    """It is each of its tables' `circle`."""
    guests: dict[str, Guest] = {}
    merged: dict[str, str] = {}
    """This leads from the id of a guest who turned out to be another, to that other."""
    open: bool = True
    round: int = 0
    tv: str = "overview"
    announcement: Announcement | None = None

    def guest_of(self, players: Sequence[int]) -> str | None:
        """Find a person among the guests. Linking two devices can make them several."""
        own = set(players)
        found = [key for key, guest in self.guests.items() if not own.isdisjoint(guest.players)]
        banned = (key for key in found if self.guests[key].status == "banned")
        return next(banned, found[0] if found else None)

    def guest(self, key: str) -> Guest:
        if key not in self.guests:
            raise Refused("not_found", "There is no such guest.")
        return self.guests[key]

    def badge(self, key: str | None) -> Badge:
        if key is None:
            return Badge()
        guest = self.guests[key]
        return Badge(key, guest.label, guest.status, guest.organiser, guest.muted)

    def guests_at(self, table: NightTable) -> list[str | None]:
        """Give each seat's guest, as they are known now."""
        keys = (seat.guest if seat else None for seat in table.seats)
        return [key and self.merged.get(key, key) for key in keys]

    def playing(self, tables: Tables) -> dict[str, str]:
        """Give, by guest, the latest table at which they have a game to play."""
        return {
            guest: code
            for code, table in tables.items()
            if table.status != "finished"
            for guest, seat in zip(self.guests_at(table), table.seats, strict=True)
            if guest and seat and not seat.bot
        }
