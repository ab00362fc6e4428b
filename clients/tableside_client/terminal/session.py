"""From the command line to a table: which server, under what name, and then which game."""

import shlex
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass, replace
from importlib.metadata import entry_points

from tableside_client import Client, ConnectionLost, Refused, SignedOut, TablesideError
from tableside_client.address import Address
from tableside_client.language import explain, tr
from tableside_client.terminal.home import Home
from tableside_client.terminal.identity import Identity, IdentityDeleted, Linked
from tableside_client.terminal.lobby import Lobby, SwitchServer
from tableside_client.terminal.new_table import TableSettings
from tableside_client.terminal.night.calls import Calls
from tableside_client.terminal.night.hall import Hall
from tableside_client.terminal.signing_in import THIS_MACHINE, Credentials, ask_name
from tableside_client.terminal.ui import (
    UI,
    ExitTable,
    LessonRequested,
    NextGameRequested,
    QuitRequested,
    UserCancelled,
)

BOT_DELAY_MS = 500


@dataclass
class PlaySession:
    ui: UI
    settings: TableSettings
    url: str | None
    name: str | None
    password: str | None
    search: bool
    exit_message: str = ""
    moved_from: Address | None = None

    async def run(self) -> None:
        settings = self.settings
        self.url = await self._found_server() if self.search else self.url
        offline = (
            self.url is None
            and settings.bots is not None
            and not (settings.table or settings.claim or settings.identity_code)
        )
        while True:
            try:
                return await self._connect_and_play(offline)
            except Linked:
                pass
            except QuitRequested:
                return None
            except IdentityDeleted:
                self.exit_message = tr("Your identity on this server has been deleted.")
                return None
            except SignedOut:
                raise
            except SwitchServer:
                if found := await self._search():
                    self.url, offline = found, False
            except ConnectionLost as error:
                if not isinstance(error.__context__, ConnectionRefusedError) and self.url:
                    raise
                if self.url or offline or not self.ui.interactive:
                    raise TablesideError(
                        tr(
                            "{error} Start one with `tableside serve`, "
                            "or play offline with --bots 1.",
                            error=error,
                        )
                    ) from None
                offline = await self._start_menu()

    async def _start_menu(self) -> bool:
        """Ask how to go on, and return True to play offline. Otherwise, set the address."""
        ways = [
            tr("Look for a server on this network"),
            tr("Type a server's address"),
            tr("Play against bots"),
        ]
        while True:
            way = await self.ui.pick(tr("No server is running on this machine. What now?"), ways)
            if way == 2:
                return True
            with suppress(UserCancelled):
                self.url = await (self.ui.ask(tr("Its address:")) if way else self._search())
                if self.url is not None:
                    return False

    async def _search(self) -> str | None:
        """Search from a menu, where finding nothing or backing out must not end the session."""
        try:
            return await self._found_server()
        except TablesideError as error:
            self.ui.say(explain(error), "yellow")
        except UserCancelled:
            pass
        return None

    async def _found_server(self) -> str:
        # Imported here, so that it is plain that nothing else can send a query.
        from tableside_client.discovery import find_servers

        self.ui.say(tr("Looking for servers on this network…"), "dim")
        if not (found := await find_servers()):
            raise TablesideError(
                tr("No server answered. Is it running with --lan? Try its address.")
            )
        labels = [f"{server.name} ({server.address})" for server in found]
        return found[await self.ui.pick(tr("Which server?"), labels)].address

    async def _connect_and_play(self, offline: bool) -> None:
        ui = self.ui
        self.name = await ask_name(ui) if self.name is None else self.name
        async with AsyncExitStack() as stack:
            if offline:
                server = _private_server(BOT_DELAY_MS if ui.interactive else 0)
                address = Address.parse(await stack.enter_async_context(server))
                client = await stack.enter_async_context(Client(str(address), self.name))
                identity = None
                ui.say(
                    tr("This game ends when you quit. To keep games, run tableside serve."), "dim"
                )
            else:
                address = Address.parse(self.url or THIS_MACHINE)
                credentials = Credentials(ui, address, self.name, self.password)
                # Only the server that was named with it may be sent the old address's tokens.
                moved_from, self.moved_from = self.moved_from, None
                client = await credentials.sign_in(stack, moved_from)
                self.password, identity = credentials.password, Identity(client, credentials)
            try:
                await self._play_tables(client, address, identity)
            except (Refused, SignedOut) as error:
                if error is not client.ended:
                    raise
                self.exit_message = ""
                if isinstance(error, Refused) and error.code == "unauthorized":
                    raise SignedOut(
                        tr("This device has been signed out, or the server's password has changed.")
                    ) from None
                raise

    async def _play_tables(
        self, client: Client, address: Address, identity: Identity | None
    ) -> None:
        ui, asked = self.ui, self.settings
        settings = replace(asked, table=asked.table or address.table)
        self.settings, self.url = TableSettings(), self.url and str(address)
        home = Home(client, ui.count_waiting)
        hall, calls, at_night = Hall(client, address, ui), Calls(client, ui, home.declined), False
        async with home.following(), calls.listening():
            while True:
                async with calls.interruptible():
                    if await calls.answer():
                        at_night = True
                    elif client.view:
                        at_night = await self._attend_its_night(client, at_night)
                        try:
                            await self._play_table(client, address, home)
                        finally:
                            self.exit_message = _rejoin_message(client, address) if identity else ""
                        if not (ui.stays_after_a_game or at_night):
                            return
                        # Or the others would see this player as present, and go on waiting.
                        await client.request("detach")
                    elif at_night:
                        await hall.find_table()
                        at_night = client.view is not None
                    else:
                        flags, settings = settings, TableSettings()
                        await self._use_lobby(client, flags, identity)
                        at_night = client.view is None

    async def _use_lobby(
        self, client: Client, flags: TableSettings, identity: Identity | None
    ) -> None:
        try:
            await Lobby(client, self.ui, flags, identity).find_table()
        except Linked:
            if flags.identity_code:  # The other flags have yet to be carried out.
                self.settings = replace(flags, identity_code=None)
            raise
        if identity:
            await identity.offer_key()

    async def _attend_its_night(self, client: Client, came_from_it: bool) -> bool:
        """Follow the night that this table is part of, and say whether to go there afterwards."""
        night = client.view and client.view["table"].get("night")
        if not night or not (came_from_it or self.ui.interactive):
            return False
        if not (client.night and client.night["code"] == night):
            with suppress(Refused):  # The game can be played without it.
                await client.attend(night)
        return client.night is not None

    async def _play_table(self, client: Client, address: Address, home: Home) -> None:
        while client.view:
            game = client.view["table"]["game"]
            try:
                await self.ui.play_table(client, address, home)
                if not await self._wants_next_game(home):
                    break
                await self._go_to_next_game(home)
            except NextGameRequested:
                await self._go_to_next_game(home)
            except LessonRequested:
                await self._take_lesson(client, address, home, game)
            except ExitTable:
                break

    async def _wants_next_game(self, home: Home) -> bool:
        """Ask, where the end of a game would otherwise end the session."""
        if self.ui.stays_after_a_game or not (self.ui.interactive and home.elsewhere):
            return False
        ways = [tr("Go to the next game that waits for you"), tr("Quit")]
        return not await self.ui.pick(tr("What would you like to do?"), ways)

    async def _go_to_next_game(self, home: Home) -> None:
        try:
            await home.go_to_next()
        except Refused as refusal:
            self.ui.say(explain(refusal), "yellow")

    async def _take_lesson(self, client: Client, address: Address, home: Home, game: str) -> None:
        # A second connection, so that the others see this player as present meanwhile.
        learner = Client(str(address), client.name, token=client.token, password=self.password)
        try:
            async with learner:
                await learner.learn(game)
                with suppress(ExitTable):
                    await self.ui.play_table(learner, address, home, waiting=client)
        except TablesideError as error:
            self.ui.say(explain(error), "yellow")


def _private_server(bot_delay_ms: int) -> AbstractAsyncContextManager[str]:
    """Clients never import the server, so it is looked up like a plug-in."""
    start = entry_points(group="tableside.servers")["private"].load()
    server: AbstractAsyncContextManager[str] = start(bot_delay_ms)
    return server


def _rejoin_message(client: Client, address: Address) -> str:
    """Its link has the address that was typed, since the token is saved under that."""
    view, name = client.view, client.name
    if view is None or view["you"] is None or view["table"]["status"] == "finished":
        return ""
    command = f"tableside play {address.link(view['table']['code'])} --name {shlex.quote(name)}"
    return tr("Your seat is kept. To come back:\n  {command}", command=command)
