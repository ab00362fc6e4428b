"""The connections that follow a game night, and the patches that keep them up to date."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tableside_protocol import Codec, TablesideError, diff
from tableside_protocol.diffing import as_sent
from tableside_protocol.values import Message
from tableside_server.nights.record import Night
from tableside_server.nights.view import night_view
from tableside_server.rooms.viewer import IN_DOUBT, Viewer
from tableside_server.storage import nights
from tableside_server.storage.nights import StoredNight
from tableside_server.storage.store import Store
from tableside_server.tasks import Tasks


@dataclass
class _Followed:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0
    """This many hold the lock or wait for it."""
    guests: dict[Viewer, str] = field(default_factory=dict)
    shown: Message = field(default_factory=dict)
    version: int = -1
    is_due: bool = False


class NightFollowers:
    """A night is read back from the store whenever it may have changed, at this node or another."""

    def __init__(self, store: Store, tasks: Tasks) -> None:
        self.nights_by_viewer: dict[Viewer, str] = {}
        self._store = store
        self._tasks = tasks
        self._nights: dict[str, _Followed] = {}

    @asynccontextmanager
    async def turn(self, code: str) -> AsyncIterator[None]:
        """Wait until nothing else at this node is reading or changing that night."""
        followed = self._nights.setdefault(code, _Followed())
        followed.users += 1
        try:
            async with followed.lock:
                yield
        finally:
            followed.users -= 1
            self._drop_if_idle(code)

    def follow(self, viewer: Viewer, stored: StoredNight, guest: str) -> None:
        """Call it in that night's turn, with what was read in it."""
        self.unfollow(viewer)
        code = self.nights_by_viewer[viewer] = stored.night.code
        self._show(self._nights[code], stored)
        self._nights[code].guests[viewer] = guest
        viewer.send({"type": "night", "view": self._nights[code].shown, "you": guest})

    def unfollow(self, viewer: Viewer) -> None:
        if code := self.nights_by_viewer.pop(viewer, None):
            del self._nights[code].guests[viewer]
            self._drop_if_idle(code)

    def connected(self, code: str) -> set[str]:
        """Name the guests who follow that night at this node. Call it in the night's turn."""
        return set(self._nights[code].guests.values())

    def note_change(self, code: str) -> None:
        """Changes that come while the night is being read share one more reading."""
        if (followed := self._nights.get(code)) and not followed.is_due:
            followed.is_due = True
            self._tasks.spawn(self.catch_up(code))

    async def catch_up(self, code: str) -> None:
        async with self.turn(code):
            followed = self._nights[code]
            followed.is_due = False
            try:
                if followed.guests and (stored := await self._store.read(nights.load, code)):
                    self._show(followed, stored)
            except TablesideError:
                for viewer in list(followed.guests):
                    viewer.link.close(*IN_DOUBT)

    def _show(self, followed: _Followed, stored: StoredNight) -> None:
        before, followed.shown = followed.shown, as_sent(night_view(stored.night, stored.tables))
        renewed = self._renew(followed, stored.night) if stored.version != followed.version else ()
        followed.version = stored.version
        if followed.guests and (ops := diff(before, followed.shown)):
            patch = {"type": "night_patch", "ops": ops}
            frames: dict[Codec, bytes] = {}
            for viewer in followed.guests.keys() - renewed:
                if viewer.codec not in frames:
                    frames[viewer.codec] = viewer.codec.encode(patch)
                viewer.link.send(frames[viewer.codec])

    def _renew(self, followed: _Followed, night: Night) -> list[Viewer]:
        """Tell those who have been banned, or have turned out to be another guest."""
        renewed = []
        for viewer, was in list(followed.guests.items()):
            guest = night.merged.get(was, was)
            if night.guests[guest].status == "banned":
                self.unfollow(viewer)
                viewer.send({"type": "night", "view": None, "you": None})
            elif guest != was:
                followed.guests[viewer] = guest
                viewer.send({"type": "night", "view": followed.shown, "you": guest})
                renewed.append(viewer)
        return renewed

    def _drop_if_idle(self, code: str) -> None:
        if not (self._nights[code].users or self._nights[code].guests):
            del self._nights[code]
