"""What the line-by-line client and the full-screen one each provide, so that the rest is shared."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from rich.console import RenderableType

from tableside_client import Client
from tableside_client.address import Address
from tableside_protocol.game_file import GameFile


class UserCancelled(Exception):
    """The person backed out of a question."""


class ExitTable(Exception):
    """The person is done with this table, and keeps any seat that they still hold."""


class LessonRequested(ExitTable):
    """The person will take the game's lesson, and then come back to this table."""


@dataclass(frozen=True)
class Entry:
    key: str
    label: str
    do: Callable[[], Awaitable[object]]


class LobbyMenu(Protocol):
    """What a UI needs in order to show the lobby."""

    client: Client

    async def entries(self) -> list[Entry]: ...

    async def game_entries(self) -> list[Entry]: ...


class UI(Protocol):
    interactive: bool
    """This is true if a person is typing, rather than a script."""
    stays_after_a_game: bool

    def say(self, text: str, style: str = "") -> None: ...

    async def tell(self, text: str) -> None:
        """Show something that has to stay in sight, such as a code to copy."""

    async def show(self, drawing: RenderableType) -> None:
        """Show something to read at leisure, such as rules."""

    async def ask(self, question: str, secret: bool = False) -> str: ...

    async def pick(self, question: str, choices: Sequence[str]) -> int: ...

    async def browse(self, lobby: LobbyMenu) -> None:
        """Offer the lobby's entries, and carry out the one that is picked."""

    async def play_table(
        self, client: Client, address: Address, waiting: Client | None = None
    ) -> None:
        """Play at the client's table. During a lesson, `waiting` holds a seat at another."""

    async def replay(self, file: GameFile) -> None: ...
