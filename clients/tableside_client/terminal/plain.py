"""The line-by-line UI of the client."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from tableside_client import Client
from tableside_client.address import Address
from tableside_client.following import code_of
from tableside_client.language import tr
from tableside_client.terminal.home import Home, window_title
from tableside_client.terminal.keyboard import Keyboard, chosen_index, numbered, numbered_in_columns
from tableside_client.terminal.lobby import language_entry
from tableside_client.terminal.replay import Replay, save_game
from tableside_client.terminal.screen import Screen
from tableside_client.terminal.table import PlainTable
from tableside_client.terminal.ui import Entry, LobbyMenu, NightMenu, QuitRequested, UserCancelled
from tableside_protocol.game_file import GameFile


async def _look_again() -> None:
    raise UserCancelled


async def _quit() -> None:
    raise QuitRequested


class PlainUI:
    stays_after_a_game = False

    def __init__(self, export: Path | None) -> None:
        self._export = export
        self._screen = Screen()
        self._keys = Keyboard(self._screen)
        self.interactive = self._keys.interactive

    def say(self, text: str, style: str = "") -> None:
        self._screen.say(text, style)

    def ring(self) -> None:
        self._screen.ring()

    def alert(self, text: str) -> None:
        self.ring()
        self.say(text, "bold yellow")
        self._screen.restore_cursor()

    async def make_way(self) -> None:
        self._screen.withdraw_question()
        self._keys.forget_typing()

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

    async def ask(self, question: str, secret: bool = False, draft: str = "") -> str:
        """A draft is still in sight, on the line where it was typed."""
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
        entries += await lobby.night_entries()
        labels = [entry.label for entry in entries]
        await entries[await self.pick(tr("What would you like to do?"), labels)].do()

    async def attend(self, night: NightMenu) -> None:
        # Not live, as the lobby is not. Calls and announcements come through all the same.
        async def show_results() -> None:
            for zone in night.zones()[2:]:
                await self.show(zone.drawing)

        await self.show(Text(night.heading(), "bold reverse"))
        for zone in night.zones()[:2]:
            self._screen.show(zone.drawing)
        entries = [
            *night.entries(),
            Entry("results", tr("Standings and results"), show_results),
            Entry("quit", tr("Quit"), _quit),
        ]
        await self.show(night.notices())
        self._screen.show(numbered_in_columns([entry.label for entry in entries]))
        line = await self.ask(tr("Type a number, or Enter to look again."))
        while (index := chosen_index(line, len(entries))) is None and line:
            line = await self.ask(tr("Type a number from 1 to {count}.", count=len(entries)))
        if index is not None:
            await entries[index].do()
            if entries[index].key in ("link", "results"):  # The night's page would scroll it away.
                await self.ask(tr("Enter goes back."))

    async def play_table(
        self, client: Client, address: Address, home: Home, waiting: Client | None = None
    ) -> None:
        may_stay, at = self.interactive and not (self._export or waiting), None
        # A rematch takes the client straight to the next table.
        while client.view and code_of(client.view) != at:
            at = code_of(client.view)
            table = PlainTable(
                client, address, home, self, self._screen, self._keys, waiting, may_stay
            )
            try:
                await table.play_to_the_end()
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
