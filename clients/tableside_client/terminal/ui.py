"""What the line-by-line client and the full-screen one each provide, so that the rest is shared."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from rich.console import RenderableType
from rich.text import Text

from tableside_client import Client, Refused
from tableside_client.address import Address
from tableside_client.boards import Zone
from tableside_client.language import language
from tableside_client.terminal.home import Home
from tableside_protocol.game_file import GameFile


class UserCancelled(Exception):
    """The person backed out of a question."""


class ExitTable(Exception):
    """The person is done with this table, and keeps any seat that they still hold."""


class LessonRequested(ExitTable):
    """The person will take the game's lesson, and then come back to this table."""


class NextGameRequested(ExitTable):
    """The person will go on to the next game that waits for them."""


class QuitRequested(Exception):
    """The person is done with the client."""


def mistake(message: str) -> Refused:
    """Make an error that a menu tells and survives, as it does a server's refusal."""
    return Refused("bad_request", message, None, {language(): message})


@dataclass(frozen=True)
class Entry:
    key: str
    label: str
    do: Callable[[], Awaitable[object]]
    is_urgent: bool = False


class LobbyMenu(Protocol):
    """What a UI needs in order to show the lobby."""

    client: Client

    async def entries(self) -> list[Entry]: ...

    async def game_entries(self) -> list[Entry]: ...

    async def finished_entries(self) -> list[Entry]: ...

    async def night_entries(self) -> list[Entry]: ...

    def identity_entries(self) -> list[Entry]: ...


class NightMenu(Protocol):
    """What a UI needs in order to show a game night."""

    client: Client

    def heading(self) -> str: ...

    def notices(self) -> Text: ...

    def zones(self) -> list[Zone]:
        """Draw the tables and the guests, and then the standings and the results."""

    def entries(self) -> list[Entry]: ...


class UI(Protocol):
    interactive: bool
    """This is true if a person is typing, rather than a script."""
    stays_after_a_game: bool

    def say(self, text: str, style: str = "") -> None: ...

    def ring(self) -> None: ...

    def alert(self, text: str) -> None:
        """Ring the bell, and say something that the person did not ask for."""

    async def make_way(self) -> None:
        """Return once whatever is on the screen may be broken off for another question."""

    def count_waiting(self, count: int, news: list[str]) -> None:
        """Put the number of waiting games in the title. `news` has the codes of the new ones."""

    async def tell(self, text: str) -> None:
        """Show something that has to stay in sight, such as a code to copy."""

    async def show(self, drawing: RenderableType) -> None:
        """Show something to read at leisure, such as rules."""

    async def ask(self, question: str, secret: bool = False, draft: str = "") -> str:
        """Ask for a line. A `draft` is an earlier answer, to be mended."""

    async def pick(self, question: str, choices: Sequence[str]) -> int: ...

    async def browse(self, lobby: LobbyMenu) -> None:
        """Offer the lobby's entries, and carry out the one that is picked."""

    async def attend(self, night: NightMenu) -> None:
        """Show a night with its entries, and carry out the one that is picked."""

    async def play_table(
        self, client: Client, address: Address, home: Home, waiting: Client | None = None
    ) -> None:
        """Play at the client's table. During a lesson, `waiting` holds a seat at another."""

    async def replay(self, file: GameFile) -> None: ...
