"""The app itself: it runs the same session as `--plain`, with screens for its questions."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from rich.console import RenderableType
from rich.control import Control
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Static

from tableside_client import Client, TablesideError
from tableside_client.address import Address
from tableside_client.language import tr
from tableside_client.terminal.fullscreen.dialogs import Ask, Page, Pick, line
from tableside_client.terminal.fullscreen.lobby import LobbyScreen
from tableside_client.terminal.fullscreen.night import NightScreen
from tableside_client.terminal.fullscreen.replay import ReplayScreen
from tableside_client.terminal.fullscreen.table import TableScreen
from tableside_client.terminal.home import Home, window_title
from tableside_client.terminal.replay import Replay
from tableside_client.terminal.screen import printable
from tableside_client.terminal.ui import UI, LobbyMenu, NightMenu, UserCancelled
from tableside_protocol.game_file import GameFile

T = TypeVar("T")
TYPING_SECONDS = 0.5


class FullScreenUI(App[TablesideError | None]):
    CSS_PATH = "app.tcss"
    TITLE = "Tableside"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("ctrl+c", "quit", priority=True)]
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide")]

    interactive = True
    stays_after_a_game = True

    def __init__(self, work: Callable[[UI], Awaitable[None]]) -> None:
        # The terminal's own colours, so that the boards look as they do with --plain.
        super().__init__(ansi_color=True)
        self._work = work

    def run_to_the_end(self) -> None:
        if error := self.run():
            raise error
        if self.return_code:
            raise SystemExit(self.return_code)

    def compose(self) -> ComposeResult:
        yield Static(id="title", classes="bar")
        yield Static(id="backdrop")

    def _translate_backdrop(self, heading: str = "") -> None:
        """It shows behind the lobby's questions, and the language may have changed."""
        backdrop = self.screen_stack[0]
        backdrop.query_one("#title", Static).update(
            line(f" {heading}" if heading else tr(" Tableside   (Ctrl-C quits)"))
        )
        backdrop.query_one("#backdrop", Static).update(
            tr("If nothing else shows, it is waiting for the server.")
        )

    def on_mount(self) -> None:
        self.theme = "ansi-dark"
        self._translate_backdrop()
        self.run_worker(self._run_work())

    async def _run_work(self) -> None:
        try:
            with suppress(UserCancelled):
                await self._work(self)
        except TablesideError as error:
            self.exit(error)
        else:
            self.exit()

    def say(self, text: str, style: str = "") -> None:
        self.notify(printable(text), markup=False, timeout=4)

    def ring(self) -> None:
        self.bell()

    def alert(self, text: str) -> None:
        self.bell()
        self.say(text)

    async def make_way(self) -> None:
        """Let a line that is being typed be finished, and acted on."""
        if isinstance(self.screen, Ask):
            self.alert(tr("You are being called to a table."))
        while isinstance(self.screen, Ask):
            await asyncio.sleep(TYPING_SECONDS)

    def count_waiting(self, count: int, news: list[str]) -> None:
        self.title = window_title(count)
        if self._driver:  # Textual's own title is only for its header.
            self._driver.write(str(Control.title(self.title)))

    async def tell(self, text: str) -> None:
        await self.show(Text(text))

    async def show(self, drawing: RenderableType) -> None:
        await self._wait_for(Page(drawing))

    async def ask(self, question: str, secret: bool = False, draft: str = "") -> str:
        return await self._answer(Ask(question, secret, draft))

    async def pick(self, question: str, choices: Sequence[str]) -> int:
        return await self._answer(Pick(question, choices)) if len(choices) > 1 else 0

    async def browse(self, lobby: LobbyMenu) -> None:
        self._translate_backdrop()
        entry = await self._wait_for(LobbyScreen(lobby))
        await entry.do()

    async def attend(self, night: NightMenu) -> None:
        self._translate_backdrop(night.heading())
        entry = await self._wait_for(NightScreen(night))
        await entry.do()

    async def play_table(
        self, client: Client, address: Address, home: Home, waiting: Client | None = None
    ) -> None:
        """Play until the person exits. A rematch takes them straight to the next table."""
        while client.view:
            screen = TableScreen(client, address, home, self, waiting)
            await self.push_screen(screen)
            try:
                await screen.follow()
            finally:
                await self._close(screen)

    async def replay(self, file: GameFile) -> None:
        await self._wait_for(ReplayScreen(Replay(file)))

    async def _wait_for(self, screen: Screen[T]) -> T:
        try:
            return await self.push_screen_wait(screen)
        except asyncio.CancelledError:  # A call to a table has broken in.
            await self._close(screen)
            raise

    async def _close(self, screen: Screen[T]) -> None:
        while screen in self.screen_stack and self.is_running and not self._exit:
            await self.pop_screen()

    async def _answer(self, dialog: Screen[T | None]) -> T:
        answer = await self._wait_for(dialog)
        if answer is None:
            raise UserCancelled
        return answer
