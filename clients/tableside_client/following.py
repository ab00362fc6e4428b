"""Keeping a table and a night up to date from the server's pushes, and passing on the news."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Literal
from weakref import WeakSet

from tableside_protocol import BadPatch, TablesideError, patched
from tableside_protocol.values import Message

CHAT_KEPT = 100


@dataclass(frozen=True)
class Update:
    kind: Literal[
        "snapshot",
        "patch",
        "presence",
        "chat",
        "lobby",
        "mine",
        "night",
        "address",
        "detached",
        "reconnecting",
        "reconnected",
    ]
    view: Message | None
    """This is the view just after this update. Later updates leave it alone."""
    events: list[Message] = field(default_factory=list)
    lines: list[Message] = field(default_factory=list)
    """These are the lines of chat that this client had not heard before."""
    reason: str = ""
    """This says why the client was detached."""
    seq: int = 0
    """This is the sequence number of a snapshot or a patch."""
    forgets: bool = False
    """The game makes its players forget here, so drop these events and all earlier ones."""
    code: str = ""
    """This names the table that a `mine` update is about."""
    night: Message | None = None
    """This is the night's view just after a `night` update, or None if it is no longer followed."""


class Follower(ABC):
    """The half of a `Client` that knows nothing of sockets."""

    def __init__(self) -> None:
        self.view: Message | None = None
        self.seq = 0
        self.held: int | None = None
        """This is your seat at this table, while you watch a bot or a newcomer play it."""
        self.connected: list[bool] = []
        self.chat: list[Message] = []
        self.night: Message | None = None
        self.guest: str | None = None
        """This is your id in that night."""
        self.guest_url: str | None = None
        self._listeners: WeakSet[asyncio.Queue[Update | None]] = WeakSet()
        self._ended: TablesideError | None = None
        self._resync: asyncio.Task[None] | None = None

    @abstractmethod
    async def _ask_for_snapshot(self) -> None: ...

    def updates(self) -> AsyncIterator[Update]:
        """Yield the present view, if there is one, and then everything that happens from now on."""
        queue: asyncio.Queue[Update | None] = asyncio.Queue()
        self._listeners.add(queue)
        if self.view:
            queue.put_nowait(Update("snapshot", self.view, seq=self.seq))
        if self._ended:
            queue.put_nowait(None)
        return self._drain(queue)

    async def _drain(self, queue: asyncio.Queue[Update | None]) -> AsyncIterator[Update]:
        while update := await queue.get():
            yield update
        assert self._ended
        raise self._ended

    def _take_push(self, message: Message) -> None:
        match message:
            case {"type": "snapshot", "seq": seq, "view": view}:
                self._stop_resync()
                if code_of(self.view) != code_of(view):
                    self.chat, self.held = [], None
                if view.get("you") is not None:
                    self.held = None
                self.seq, self.view = seq, view
                self._tell(Update("snapshot", view, seq=seq))
            case {"type": "patch"}:
                self._apply(message)
            case {"type": "presence", "connected": connected}:
                self.connected = connected
                self._tell(Update("presence", self.view))
            case {"type": "chat", "lines": lines, "earlier": earlier}:
                fresh = [line for line in lines if not (earlier and line in self.chat)]
                self.chat = [*self.chat, *fresh][-CHAT_KEPT:]
                self._tell(Update("chat", self.view, lines=fresh))
            case {"type": "lobby"}:
                self._tell(Update("lobby", self.view))
            case {"type": "mine", "code": code}:
                self._tell(Update("mine", self.view, code=code))
            case {"type": "detached", "reason": reason}:
                self._leave_table(reason)
            case {"type": "night", "view": night, "you": guest}:
                self._set_night(night, guest)
            case {"type": "night_patch", "ops": ops} if self.night:
                self._set_night(patched(self.night, ops), self.guest)
            case {"type": "address", "address": address}:
                self.guest_url = address
                self._tell(Update("address", self.view))

    def _set_night(self, night: Message | None, guest: str | None) -> None:
        if night or self.night:
            self.night, self.guest = night, guest
            self._tell(Update("night", self.view, night=night))

    def _apply(self, patch: Message) -> None:
        if self.view is None or self._resync or patch["seq"] <= self.seq:
            return
        try:
            if patch["seq"] != self.seq + 1:
                raise BadPatch("A patch is missing.")
            self.seq, self.view = patch["seq"], patched(self.view, patch["ops"])
        except BadPatch:
            self._resync = asyncio.create_task(self._ask_for_snapshot())
        else:
            forgets = patch.get("forgets", False)
            self._tell(Update("patch", self.view, patch["events"], seq=self.seq, forgets=forgets))

    def _stop_resync(self) -> None:
        if self._resync:
            self._resync.cancel()
            self._resync = None

    def _leave_table(self, reason: str) -> None:
        self._stop_resync()
        if self.view:
            self.view, self.connected, self.held = None, [], None
            self._tell(Update("detached", None, reason=reason))

    def _tell(self, update: Update | None) -> None:
        for queue in self._listeners:
            queue.put_nowait(update)


def code_of(view: Message | None) -> object:
    return view and view.get("table", {}).get("code")
