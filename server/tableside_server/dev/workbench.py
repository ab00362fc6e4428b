"""What the author's page asks for, done one thing at a time, and all that the page is shown."""

import asyncio
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tableside_protocol import Refused
from tableside_protocol.values import Message
from tableside_server.app import App
from tableside_server.dev.script import Deal, Script
from tableside_server.dev.stage import Stage
from tableside_server.faults import refusal_for
from tableside_server.kit import Game
from tableside_server.rooms.jobs import Removal


class NewDeal(Struct, tag="deal"):
    deal: Deal


class GoTo(Struct, tag="go_to"):
    moves: Annotated[int, Meta(ge=0)]


class BotMove(Struct, tag="bot"):
    seat: int
    version: str = ""
    """If it is given, the bot moves only if the page has missed nothing since then."""


class Dismiss(Struct, tag="dismiss"):
    pass


Command = NewDeal | GoTo | BotMove | Dismiss


class Workbench:
    def __init__(self, app: App, game: Game[Any] | None, scratch: Path, changed: list[str]) -> None:
        self.version, self.shown = "", b""
        """The page is shown this JSON. Its version is new whenever it is."""
        self._app, self._game = app, game
        self._file = scratch / "script.json"
        self._script = Script.read(self._file)
        self._stage: Stage | None = None
        self._seen: Message = {}
        self._fault = ""
        self._notices = [f"Reloaded for {', '.join(changed)}."] if changed else []
        self._commands: list[Command] = []
        self._news = asyncio.Event()

    def show_fault(self, fault: str) -> None:
        if fault != self._fault:
            self._fault = fault
            print(fault, end="", file=sys.stderr)
            self._news.set()

    def take(self, command: Command) -> None:
        self._commands.append(command)
        self._news.set()

    async def open(self) -> None:
        await self._replay()
        self._publish()

    async def run(self) -> None:
        while await self._news.wait():
            self._news.clear()
            await self._follow_play()
            while self._commands:
                await self._carry_out(self._commands.pop(0))
                await self._follow_play()
            self._publish()

    async def _carry_out(self, command: Command) -> None:
        script = self._script
        if isinstance(command, BotMove) and command.version not in ("", self.version):
            return
        self._fault, self._notices = "", []
        match command:
            case NewDeal(deal):
                if deal.clocks == script.deal.clocks:  # They alone change nothing that is dealt.
                    script.line, script.wanted = [], 0
                script.deal = deal
                await self._replay()
            case GoTo(moves):
                script.wanted = min(moves, len(script.line))
                await self._replay()
            case BotMove(seat) if self._stage:
                try:
                    await self._stage.play_for(seat)
                except Refused as refusal:
                    self._notices += [] if self._fault else [_reason(refusal)]

    async def _replay(self) -> None:
        """Play the script on a new table, as far as it goes."""
        game, script = self._game, self._script
        if game is None:
            return
        if script.table:
            with suppress(Refused):
                await self._app.rooms.run(script.table, Removal())
        stage = self._stage = Stage(self._app, game, self._news.set)
        script.table, self._seen = stage.code, {}
        script.write(self._file)
        deal = script.deal.fitted(game)
        if script.deal.seats not in (0, deal.seats) or deal.options != script.deal.options:
            self._notices.append("The game does not take the seats or options that were chosen.")
        made = 0
        try:
            await stage.start(deal)
            for played in script.line[: script.wanted]:
                await stage.play(played)
                made += 1
        except Exception as error:
            refusal = refusal_for(error)
            why = "It raises an exception." if self._fault else _reason(refusal)
            if stage.has_started:
                why = f"Only {made} of {script.wanted} moves still apply. Move {made + 1}: {why}"
            self._notices.append(why if stage.has_started else f"The game can't start. {why}")
        with suppress(Refused):
            self._seen = await stage.look()

    async def _follow_play(self) -> None:
        if not (stage := self._stage):
            return
        before = list(stage.moves)
        with suppress(Refused):
            self._seen = await stage.look()
        if stage.moves != before:
            self._fault, self._notices = "", []
            self._script.follow(stage.moves)
            self._script.write(self._file)

    def _publish(self) -> None:
        game, script, stage = self._game, self._script, self._stage
        shown = {
            "fault": self._fault,
            "notices": self._notices,
            "game": game and _about(game),
            "deal": script.deal.fitted(game) if game else script.deal,
            "line": script.line,
            "made": len(stage.moves) if stage else 0,
            "table": {"code": stage.code, **self._seen} if stage and self._seen else None,
        }
        if (encoded := msgspec.json.encode(shown)) != self.shown:
            self.version, self.shown = secrets.token_hex(8), encoded


def _reason(refusal: Refused) -> str:
    return "That seat is not asked anything." if refusal.code == "stale_prompt" else str(refusal)


def _about(game: Game[Any]) -> Message:
    return {
        "title": game.title,
        "min_seats": game.min_seats,
        "max_seats": game.max_seats,
        "options": dict(game.options),
        "teams": game.teams.names if game.teams else (),
    }
