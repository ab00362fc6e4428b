"""What every command at a table has to hand."""

import asyncio
import textwrap
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from tableside_client import Client, ConnectionLost
from tableside_client.address import Address
from tableside_client.boards import Scene
from tableside_client.language import tr
from tableside_client.terminal.description import Description
from tableside_client.terminal.guide import Guide
from tableside_client.terminal.home import Home
from tableside_client.terminal.night.facts import organises
from tableside_client.terminal.ui import UI, UserCancelled
from tableside_protocol.request_base import MAX_CHAT
from tableside_protocol.typed import one_line

Run = Callable[[str], Awaitable[object]]
Offer = tuple[object, str, str, Run]
"""This is whether a command is on offer, its word, its label, and what it does."""


@dataclass(frozen=True)
class AtTable:
    client: Client
    address: Address
    home: Home
    ui: UI
    guide: Guide
    waiting: Client | None
    """It holds the player's seat at another table, while they take a lesson at this one."""
    game: Description
    scene: Scene
    reword: Callable[[], Awaitable[None]]
    """It fetches the game's texts in the new language, and shows the table with them."""

    @property
    def _is_host(self) -> bool:
        """A night's organiser can do all that a host can."""
        table = self.scene.table
        return self.scene.you == table["host"] or organises(self.client, table.get("night"))

    def _check_online(self) -> None:
        if not self.client.online:
            raise ConnectionLost(tr("The server is out of reach, so that was not done."))

    async def _send(self, kind: str, /, **fields: object) -> dict[str, object]:
        self._check_online()
        # News cancels a command, but a request that is in doubt must still be resent.
        return await asyncio.shield(self.client.request(kind, **fields))

    async def _chat(self, text: str, team: bool = False) -> None:
        # Not `_send`: what has been typed waits for the link to come back, rather than be lost.
        for part in textwrap.wrap(one_line(text), MAX_CHAT):
            await asyncio.shield(self.client.say(part, team=team))

    def _request(self, kind: str, /, **fields: object) -> Run:
        return lambda _: self._send(kind, **fields)

    async def _pick_seat(self, question: str, seats: list[int]) -> int:
        names = [self.scene.texts.names[seat] for seat in seats]
        index = await self.ui.pick(question, [*names, tr("Nobody")])
        if index == len(seats):
            raise UserCancelled
        return seats[index]
