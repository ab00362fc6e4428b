"""What a handler that is not at a table may use."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from tableside_protocol import Refused, codes
from tableside_protocol.request_base import Request
from tableside_protocol.values import Message
from tableside_server.faults import refusal_for
from tableside_server.kit import Game
from tableside_server.limits.quotas import Quotas
from tableside_server.players.receipts import Receipts
from tableside_server.rooms.jobs import Job, Step
from tableside_server.rooms.lobby import Lobby
from tableside_server.rooms.long_outages import LongOutages
from tableside_server.rooms.night_followers import NightFollowers
from tableside_server.rooms.offers import Offers
from tableside_server.rooms.online import Online
from tableside_server.rooms.ownership import RemoteRoom
from tableside_server.rooms.registry import Rooms
from tableside_server.rooms.room import Room, not_at_a_table
from tableside_server.rooms.viewer import Viewer
from tableside_server.settings import NEW_ADDRESS_MS, Settings
from tableside_server.storage import nights
from tableside_server.storage.commits import Commit, Receipt
from tableside_server.storage.database import Database, StoreError
from tableside_server.storage.store import Store
from tableside_server.tables.door import Badge
from tableside_server.tables.hosting import ORGANISER
from tableside_server.tasks import Tasks, future_and_callback
from tableside_server.timers import Clock

if TYPE_CHECKING:
    from tableside_server.notifications.notifier import Notifier


@dataclass
class Services:
    games: Mapping[str, Game[Any]]
    settings: Settings
    clock: Clock
    tasks: Tasks
    store: Store
    rooms: Rooms
    lobby: Lobby
    online: Online
    nights: NightFollowers
    offers: Offers
    long_outages: LongOutages
    quotas: Quotas
    receipts: Receipts
    lan_address: str | None = None
    """Guests on the local network reach this server there."""
    moved_at: int | None = None
    """That address last changed then."""
    listening_address: str = ""
    planning: asyncio.Lock = field(default_factory=asyncio.Lock)
    """One night's tables are planned at a time."""
    notifier: "Notifier | None" = None

    @property
    def has_new_address(self) -> bool:
        return self.moved_at is not None and self.clock.unix_ms() - self.moved_at < NEW_ADDRESS_MS

    def own_address(self) -> str:
        """Give the best address for a link to this server. It ends in a slash."""
        return self.settings.public_url or self.lan_address or self.listening_address

    def receipt_for(
        self, viewer: Viewer, request: Request
    ) -> Callable[[str, Message], Receipt] | None:
        return partial(self.receipts.write, viewer.player, request.once) if request.once else None

    async def commit(
        self, viewer: Viewer, request: Request, work: Callable[[Database], object], reply: Message
    ) -> Message:
        """Store a change that belongs to no table, in one commit with its receipt."""
        receipt_for = self.receipt_for(viewer, request)
        stored, done = future_and_callback()
        self.store.commit(Commit(work=work, receipt=receipt_for and receipt_for("", reply)), done)
        await stored
        return reply

    async def recognise(self, viewer: Viewer, table: str = "") -> Badge | None:
        """Find which players are one person with this connection's. That may change at any time.

        Give their badge too, if they are on the way to a night's table.
        """
        code = codes.normal_code(table)
        asked = code if codes.could_be_code(code) else None, viewer.player
        try:
            players, badge = await self.store.read(nights.recognise, *asked)
        except StoreError as error:  # It is refused as a room would, which callers expect.
            raise refusal_for(error) from None
        viewer.aliases = tuple(players[1:])
        return badge

    async def at_own_table(
        self, viewer: Viewer, step: Step, request: Request | None = None
    ) -> Message:
        """Run a step at the table that this connection is at. It answers `request`, if given."""
        place = viewer.place
        if not isinstance(place, Room):
            raise place.elsewhere() if isinstance(place, RemoteRoom) else not_at_a_table()
        receipt = self.receipt_for(viewer, request) if request else None
        return await self.rooms.run(place.code, Job(step, asker=viewer, receipt=receipt))


def own_seat(viewer: Viewer) -> int:
    """Give a person's seat."""
    if viewer.is_program:
        raise Refused("not_allowed", "A program can only move and chat.")
    return seat_to_move(viewer)


def seat_to_move(viewer: Viewer) -> int:
    if viewer.seat is None:
        raise Refused("not_allowed", "You are a spectator. Only seated players can do that.")
    return viewer.seat


def as_host(viewer: Viewer) -> int:
    """Say who is asking for something that only a host may do."""
    return ORGANISER if viewer.is_organiser else own_seat(viewer)
