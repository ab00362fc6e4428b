"""The line-by-line UI of the client."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import RenderableType

from tableside_client import Client
from tableside_client.address import Address
from tableside_client.language import tr
from tableside_client.terminal.home import Home, window_title
from tableside_client.terminal.keyboard import Keyboard, chosen_index, numbered
from tableside_client.terminal.lobby import language_entry
from tableside_client.terminal.replay import Replay, save_game
from tableside_client.terminal.screen import Screen
from tableside_client.terminal.table import PlainTable
from tableside_client.terminal.ui import Entry, LobbyMenu, UserCancelled
from tableside_protocol.game_file import GameFile


async def _look_again() -> None:
    raise UserCancelled


class PlainUI:
    stays_after_a_game = False

    def __init__(self, export: Path | None) -> None:
        self._export = export
        self._screen = Screen()
        self._keys = Keyboard(self._screen)
        self.interactive = self._keys.interactive

    def say(self, text: str, style: str = "") -> None:
        self._screen.say(text, style)

    def count_waiting(self, count: int, news: list[str]) -> None:
        if self.interactive:
            self._screen.set_title(window_title(count))
            for code in news:
                self.say(tr("Table {code} is now waiting for you.", code=code), "cyan")
                self._screen.restore_cursor()

    async def tell(self, text: str) -> None:
        self.say(text, "bold")

    async def show(self, drawing: RenderableType) -> None:
        self._screen.say()
        self._screen.show(drawing)

    async def ask(self, question: str, secret: bool = False) -> str:
        self.say(question, "bold")
        self._screen.show_cursor()
        with self._keys.unechoed(secret):
            return await self._keys.take()

    async def pick(self, question: str, choices: Sequence[str]) -> int:
        """A question with one answer is not asked."""
        if len(choices) == 1:
            return 0
        self.say("")
        self.say(question, "bold")
        self._screen.show(numbered(choices))
        while True:
            self._screen.show_cursor()
            if (index := chosen_index(await self._keys.take(), len(choices))) is not None:
                return index
            self.say(tr("Type a number from 1 to {count}.", count=len(choices)), "yellow")

    async def browse(self, lobby: LobbyMenu) -> None:
        # Not live: the numbers must not shift under someone who is typing one.
        entries = await lobby.entries()
        entries += [Entry("again", tr("Look again for tables"), _look_again), language_entry()]
        entries += await lobby.game_entries()
        # These come last, so that the numbers which scripts answer with stay the same.
        entries += [*await lobby.finished_entries(), *lobby.identity_entries()]
        labels = [entry.label for entry in entries]
        await entries[await self.pick(tr("What would you like to do?"), labels)].do()

    async def play_table(
        self, client: Client, address: Address, home: Home, waiting: Client | None = None
    ) -> None:
        try:
            await PlainTable(
                client, address, home, self, self._screen, self._keys, waiting
            ).play_to_the_end()
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        if self._export and not waiting:
            self.say(await save_game(client, self._export))

    async def replay(self, file: GameFile) -> None:
        """A person steps through it. A script gets the whole story, and the final position."""
        replay, index = Replay(file), 0
        while index < len(replay):
            self._screen.show(replay.story(index))
            step = 1
            if self.interactive or index == len(replay) - 1:
                self._screen.show(replay.picture(index))
            if self.interactive:
                question = tr(
                    "Step {step} of {steps}. Enter: next. b: back. A number: go there. q: stop.",
                    step=index + 1,
                    steps=len(replay),
                )
                line = (await self.ask(question)).lower()
                chosen = chosen_index(line, len(replay))
                step = (
                    {"b": -1, "q": len(replay)}.get(line, 1) if chosen is None else chosen - index
                )
            index = max(0, index + step)
