"""From the command line to a table: which server, under what name, and then which game."""

import getpass
import shlex
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass, replace
from importlib.metadata import entry_points

from tableside_client import Client, ConnectionLost, Refused, TablesideError
from tableside_client.address import Address
from tableside_client.language import explain, system_cause, tr
from tableside_client.terminal.lobby import Lobby, SwitchServer
from tableside_client.terminal.new_table import TableSettings
from tableside_client.terminal.ui import UI, ExitTable, LessonRequested, UserCancelled
from tableside_client.tokens import TokenFile
from tableside_protocol.requests import MAX_NAME
from tableside_protocol.typed import one_line

BOT_DELAY_MS = 500
THIS_MACHINE = "127.0.0.1"


@dataclass
class PlaySession:
    ui: UI
    settings: TableSettings
    url: str | None
    name: str | None
    password: str | None
    search: bool
    exit_message: str = ""

    async def run(self) -> None:
        settings = self.settings
        self.url = await self._found_server() if self.search else self.url
        offline = (
            self.url is None
            and settings.bots is not None
            and not (settings.table or settings.claim)
        )
        while True:
            try:
                return await self._connect_and_play(offline)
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
        self.name = await self._ask_name() if self.name is None else self.name
        async with AsyncExitStack() as stack:
            if offline:
                server = _private_server(BOT_DELAY_MS if ui.interactive else 0)
                address = Address.parse(await stack.enter_async_context(server))
                client = await stack.enter_async_context(Client(str(address), self.name))
                ui.say(
                    tr("This game ends when you quit. To keep games, run tableside serve."), "dim"
                )
            else:
                address = Address.parse(self.url or THIS_MACHINE)
                client = await self._sign_in(stack, address, self.name)
            settings, self.settings = (
                replace(self.settings, table=self.settings.table or address.table),
                TableSettings(),
            )
            while True:
                await Lobby(client, ui, settings).find_table()
                try:
                    await self._play_table(client, address, self.name)
                finally:
                    self.exit_message = (
                        "" if offline else _rejoin_message(client, address, self.name)
                    )
                if not ui.stays_after_a_game:
                    return
                # Or the others would see this player as present, and go on waiting.
                await client.request("detach")
                settings = TableSettings()

    async def _play_table(self, client: Client, address: Address, name: str) -> None:
        while client.view:
            game = client.view["table"]["game"]
            try:
                return await self.ui.play_table(client, address)
            except LessonRequested:
                # A second connection, so that the others see this player as present meanwhile.
                learner = Client(str(address), name, token=client.token, password=self.password)
            except ExitTable:
                break
            try:
                async with learner:
                    await learner.learn(game)
                    with suppress(ExitTable):
                        await self.ui.play_table(learner, address, waiting=client)
            except TablesideError as error:
                self.ui.say(explain(error), "yellow")
        return None

    async def _ask_name(self) -> str:
        usual = "Player"
        with suppress(OSError, KeyError):
            usual = getpass.getuser()[:MAX_NAME]
        if not self.ui.interactive:
            return usual
        name = await self.ui.ask(tr("Your name? (Enter for {usual})", usual=usual))
        while len(name := one_line(name)) > MAX_NAME:
            name = await self.ui.ask(
                tr("A shorter one, please: {most} letters at most.", most=MAX_NAME)
            )
        return name or usual

    async def _sign_in(self, stack: AsyncExitStack, address: Address, name: str) -> Client:
        tokens = TokenFile(address, name)
        saved = tokens.read()
        while not (client := await self._hello(stack, address, name, saved)):
            if not self.ui.interactive:
                raise TablesideError(tr("This server needs its password. Give it with --password."))
            question = (
                tr("That is not the password. Try again:")
                if self.password
                else tr("This server needs its password:")
            )
            self.password = await self.ui.ask(question, secret=True)
        if client.token and client.token not in saved:
            if saved:
                self.ui.say(tr("This server has no record of you, so you start as a new player."))
            try:
                tokens.add(client.token)
            except OSError as error:
                cause = f"{tokens.path.parent}: {system_cause(error)}"
                self.ui.say(
                    tr("Can't save your token ({cause}), so don't quit.", cause=cause), "yellow"
                )
        return client

    async def _hello(
        self, stack: AsyncExitStack, address: Address, name: str, saved: list[str]
    ) -> Client | None:
        """Sign in. Return None if even a new player is refused, which only a password explains."""
        for token in [*saved, None]:
            try:
                client = Client(str(address), name, token=token, password=self.password)
                return await stack.enter_async_context(client)
            except Refused as refusal:
                if refusal.code != "unauthorized":
                    raise
        return None


def _private_server(bot_delay_ms: int) -> AbstractAsyncContextManager[str]:
    """Clients never import the server, so it is looked up like a plug-in."""
    start = entry_points(group="tableside.servers")["private"].load()
    server: AbstractAsyncContextManager[str] = start(bot_delay_ms)
    return server


def _rejoin_message(client: Client, address: Address, name: str) -> str:
    view = client.view
    if view is None or view["you"] is None or view["table"]["status"] == "finished":
        return ""
    command = f"tableside play {address.link(view['table']['code'])} --name {shlex.quote(name)}"
    return tr("Your seat is kept. To come back:\n  {command}", command=command)
