"""The lobby, kept up to date as tables come and go."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import OptionList, Static

from tableside_client import TablesideError
from tableside_client.language import explain, tr
from tableside_client.terminal.fullscreen.dialogs import Choices, line
from tableside_client.terminal.lobby import language_entry
from tableside_client.terminal.ui import Entry, LobbyMenu

REFRESH_SECONDS = 60


def _heading() -> str:
    return tr(" Tableside: what would you like to do?")


class LobbyScreen(Screen[Entry]):
    BINDINGS = [("q", "app.quit")]

    def __init__(self, lobby: LobbyMenu) -> None:
        super().__init__()
        self._lobby = lobby
        self._entries: list[Entry] = []

    def compose(self) -> ComposeResult:
        yield Static(_heading(), id="status", classes="bar")
        yield Choices()
        yield Static(tr(" ↑↓ Enter choose   q quit"), classes="bar")

    def on_mount(self) -> None:
        self.run_worker(self._follow())
        self.set_interval(REFRESH_SECONDS, lambda: self.run_worker(self._update_times()))

    async def _update_times(self) -> None:
        if self._lobby.client.online:
            with suppress(TablesideError):
                await self._refill()

    async def _follow(self) -> None:
        client, status = self._lobby.client, self.query_one("#status", Static)
        updates = client.updates()
        try:
            await client.follow_lobby()
            await self._refill()
            async for update in updates:
                status.update(
                    _heading() if client.online else tr(" RECONNECTING… The link is down.")
                )
                if update.kind in ("lobby", "mine", "reconnected"):
                    await self._refill()
        except TablesideError as error:
            status.update(line(f" {explain(error)}"))
            if client.ended and self.is_active:
                # Any request now raises the reason, which ends the session.
                self.dismiss(Entry("ended", "", client.games))

    async def _refill(self) -> None:
        entries = [*await self._lobby.entries(), *self._lobby.identity_entries(), language_entry()]
        # Other people's tables must not push the games off the screen.
        at = [entry.key for entry in entries].index("create") + 1
        entries[at:at] = await self._lobby.game_entries()
        entries[at - 1 : at - 1] = await self._lobby.finished_entries()
        if nights := await self._lobby.night_entries():
            at = [entry.key for entry in entries].index("join")
            entries = [*nights[:-1], *entries[:at], nights[-1], *entries[at:]]
        choices = self.query_one(Choices)
        # The highlight stays on its table, wherever that has moved to.
        keys = [entry.key for entry in entries]
        before = self._entries[choices.highlighted or 0].key if self._entries else keys[0]
        self._entries = entries
        choices.urgent = [index for index, entry in enumerate(entries) if entry.is_urgent]
        choices.offer([e.label for e in entries], keys.index(before) if before in keys else None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(self._entries[event.option_index])
