"""How far a player has looked at a table, and what they have missed since."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from tableside_client import Client, TablesideError, Update
from tableside_client.following import code_of
from tableside_client.terminal.journal import Entry, history
from tableside_protocol import patched
from tableside_protocol.values import Message

SEEN_SECONDS = 3
LEAVING_SECONDS = 1


@dataclass(frozen=True)
class Missed:
    since: int
    before: Message | None
    """This is the view that the player last had, if the game had started by then."""
    entries: list[Entry]


class Bookmark:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._code = code_of(client.view)
        self._shown = 0
        self._is_unsent = False
        self._sending: asyncio.Task[None] | None = None

    async def hear(self, update: Update) -> Missed | None:
        """Note an update as shown. For a snapshot, return what happened out of sight before it."""
        if not (update.view and update.view["you"] is not None and self._is_seated):
            return None
        shown, self._shown = self._shown, max(self._shown, update.seq)
        if update.kind == "snapshot":
            with suppress(TablesideError):  # The game can be played without it.
                since = await self._client.seen(update.seq)
                if since is not None and (since := max(since, shown)) < update.seq:
                    return await self._missed(since, update.seq)
        elif update.kind in ("patch", "chat"):
            self._is_unsent = True
            if self._sending is None or self._sending.done():
                self._sending = asyncio.create_task(self._send_now_and_then())
        return None

    async def close(self) -> None:
        if self._sending:
            self._sending.cancel()
        if self._sending and not self._sending.done() and self._client.online:
            with suppress(TimeoutError):
                async with asyncio.timeout(LEAVING_SECONDS):
                    await self._send()

    @property
    def _is_seated(self) -> bool:
        return "home" in self._client.features and code_of(self._client.view) == self._code

    async def _send_now_and_then(self) -> None:
        while self._is_unsent:
            await asyncio.sleep(SEEN_SECONDS)
            self._is_unsent = False
            await self._send()

    async def _send(self) -> None:
        if self._is_seated:
            with suppress(TablesideError):
                await self._client.seen(self._shown)

    async def _missed(self, since: int, up_to: int) -> Missed | None:
        view: Message = {}
        before, entries = None, list[Entry]()
        for step in (await history(self._client))[0]:
            view = patched(view, step["ops"])
            if step["seq"] <= since:
                before = view if view["public"] is not None else None
            elif step["seq"] <= up_to:
                entries += (Entry(step["seq"], view, event) for event in step["events"])
        return Missed(since, before, entries) if entries else None
