"""Saying who a person is: under what name, with which saved token, and with which password."""

import getpass
import platform
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from typing import Any

from tableside_client import Client, Refused, TablesideError
from tableside_client.address import Address
from tableside_client.language import system_cause, tr
from tableside_client.terminal.ui import UI
from tableside_client.tokens import TokenFile, names_played
from tableside_protocol.request_base import MAX_NAME
from tableside_protocol.typed import one_line

THIS_MACHINE = "127.0.0.1"


def login_name() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()[:MAX_NAME]
    return "Player"


async def ask_name(ui: UI) -> str:
    usual = login_name()
    if not ui.interactive:
        return usual
    name = await ui.ask(tr("Your name? (Enter for {usual})", usual=usual))
    while len(name := one_line(name)) > MAX_NAME:
        name = await ui.ask(tr("A shorter one, please: {most} letters at most.", most=MAX_NAME))
    return name or usual


@dataclass
class Credentials:
    ui: UI
    address: Address
    name: str
    password: str | None

    def client(self, token: str | None, **code: Any) -> Client:
        device = f"Terminal, {platform.system().replace('Darwin', 'macOS')}"
        # A link that mends itself is no sign that anybody is there to play.
        options = {"password": self.password, "device": device, "take_back": False, **code}
        return Client(str(self.address), self.name, token=token, **options)

    async def sign_in(self, stack: AsyncExitStack, moved_from: Address | None = None) -> Client:
        saved = TokenFile(moved_from, self.name).read() if moved_from else []
        saved += TokenFile(self.address, self.name).read()
        while not (client := await self._hello(stack, saved)):
            if not self.ui.interactive:
                raise TablesideError(tr("This server needs its password. Give it with --password."))
            question = (
                tr("That is not the password. Try again:")
                if self.password
                else tr("This server needs its password:")
            )
            self.password = await self.ui.ask(question, secret=True)
        if saved and client.token not in saved:
            self.ui.say(tr("This server has no record of you, so you start as a new player."))
        self.save_token(client)
        return client

    def save_token(self, client: Client) -> None:
        tokens = TokenFile(self.address, self.name)
        names_played(self.address).add(self.name)
        try:
            if client.token and client.token not in tokens.read():
                tokens.add(client.token)
        except OSError as error:
            cause = f"{tokens.path.parent}: {system_cause(error)}"
            self.ui.say(
                tr("Can't save your token ({cause}), so don't quit.", cause=cause), "yellow"
            )

    async def _hello(self, stack: AsyncExitStack, saved: list[str]) -> Client | None:
        """Sign in. Return None if even a new player is refused, which only a password explains."""
        for token in [*saved, None]:
            try:
                return await stack.enter_async_context(self.client(token))
            except Refused as refusal:
                if refusal.code != "unauthorized":
                    raise
        return None
