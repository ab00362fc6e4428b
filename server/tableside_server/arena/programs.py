"""The bots of one game that are commands.

Their moves are held back until the referee wants them. So the order of play owes nothing to which
program is quicker, and a game repeats.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from tableside_protocol import Refused, requests
from tableside_protocol.request_base import Request
from tableside_protocol.values import Message
from tableside_server.arena.bout import Bout, Turn
from tableside_server.arena.children import Child
from tableside_server.arena.outcome import Forfeit, Forfeited
from tableside_server.arena.server import Server, serving
from tableside_server.kit import Move
from tableside_server.offline.game import CODE
from tableside_server.rooms.jobs import Done
from tableside_server.rooms.viewer import Viewer
from tableside_server.tables import hosting
from tableside_server.tables.change import Change
from tableside_server.tables.record import Seat
from tableside_server.tables.table import Table

START_SECONDS = 5
"""A command has this long to start and join, on top of the time for a move."""
OFFER_SECONDS = 0.05
"""The game waits this long for an answer to a new optional prompt."""
EXIT_SECONDS = 2

# Nothing else could leave the game as the referee has it.
_HARMLESS = (
    requests.Hello,
    requests.Ping,
    requests.Join,
    requests.Sync,
    requests.Games,
    requests.Describe,
    requests.Tables,
    requests.History,
    requests.Standing,
    requests.Hint,
    requests.WaveOn,
    requests.Seen,
    requests.Chat,
    requests.Detach,
)


class Held(NamedTuple):
    viewer: Viewer
    request: requests.Move
    done: Done
    move: Move


@dataclass
class Program:
    child: Child | None = None
    has_joined: bool = False
    held: Held | None = None
    offered: int | None = None
    """This is the id of the last optional prompt that it was given time for."""
    failure: Forfeit | None = None
    watcher: asyncio.Task[None] | None = None


class Programs:
    def __init__(self, bout: Bout, server: Server, timeout: float) -> None:
        self._bout, self._server, self._timeout = bout, server, timeout
        self._seated: dict[int, Program] = {}
        self._news = asyncio.Event()
        server.gate = self._gate

    async def start(self, commands: Mapping[int, list[str]]) -> None:
        """Only one seat is free at a time, so each command's `join` leads to its own."""
        for seat, command in commands.items():
            await self._server.change(partial(_set_seat, seat, None))
            await self._launch(seat, command)
            if not self._seated[seat].has_joined:
                await self._server.change(partial(_set_seat, seat, Seat(f"Player {seat + 1}")))
        await self._server.change(lambda table: hosting.start(table, table.record.host))

    async def collect(self) -> None:
        """Wait for the move of every command that must make one."""
        for seat, program in self._seated.items():
            prompt, number = self._bout.match.prompts[seat], self._bout.prompt_id(seat)
            is_needed = prompt is not None and not prompt.optional
            has_answered = partial(_has_answered, program)
            if is_needed and not await self._until(has_answered, self._timeout):
                late = f"It did not move in {self._timeout:g} s."
                program.failure = Forfeit(seat, "timed_out", late)
            elif prompt and program.offered != number:
                program.offered = number
                await self._until(has_answered, OFFER_SECONDS)
            # An exit counts only when it is missed, so that its timing changes no game.
            failure = program.failure
            is_missed = (is_needed and not program.held) or not program.has_joined
            if failure and (is_missed or failure.reason != "crashed"):
                printed = program.child.end() if program.child else ""
                raise Forfeited(replace(failure, detail=printed))

    def answer(self, seat: int) -> Move | None:
        held = self._seated[seat].held
        return held.move if held else None

    async def show(self, turn: Turn) -> None:
        """Do at the table what has just been done in the bout."""
        program, held = self._seated.get(turn.seat), None
        if program:
            held, program.held = program.held, None
        if turn.move is None and program:
            del self._seated[turn.seat]
            await _end(program)
        reply = await self._server.change(turn.take_at)
        if held:
            held.done(reply)
        for seat, other in self._seated.items():
            if other.held and other.held.request.prompt != self._bout.prompt_id(seat):
                stale, other.held = other.held, None
                self._pass_on(stale.viewer, stale.request, stale.done)

    async def stop(self) -> None:
        programs = self._seated.values()
        if self._bout.verdict:
            await self._until(lambda: all(it.failure for it in programs), EXIT_SECONDS)
        for program in programs:
            await _end(program)

    async def _launch(self, seat: int, command: list[str]) -> None:
        program = self._seated[seat] = Program()
        if not any("{url}" in word for word in command):
            command = [*command, "{url}", "{table}"]
        words = [it.replace("{url}", self._server.url).replace("{table}", CODE) for it in command]
        try:
            program.child = Child(words)
        except OSError as error:
            self._fail(Forfeit(seat, "crashed", f"Can't run {words[0]}: {error.strerror}."))
            return
        program.watcher = asyncio.create_task(self._watch(seat, program.child))
        seconds = START_SECONDS + self._timeout
        if not await self._until(lambda: program.has_joined or program.failure, seconds):
            self._fail(Forfeit(seat, "timed_out", f"It did not join the table in {seconds:g} s."))
            program.child.end()

    async def _watch(self, seat: int, child: Child) -> None:
        self._fail(Forfeit(seat, "crashed", await asyncio.to_thread(child.how_it_ended)))

    def _fail(self, forfeit: Forfeit) -> None:
        if program := self._seated.get(forfeit.seat):
            program.failure = program.failure or forfeit
            self._news.set()

    async def _until(self, holds: Callable[[], object], seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not holds():
                    self._news.clear()
                    await self._news.wait()
        return bool(holds())

    def _gate(self, viewer: Viewer, request: Request, done: Done) -> None:
        seat, is_on = viewer.seat, self._bout.verdict is None
        if isinstance(request, requests.Join):
            self._server.let_through(viewer, request, partial(self._joined, done))
        elif isinstance(request, _HARMLESS) or (isinstance(request, requests.Leave) and not is_on):
            self._server.let_through(viewer, request, done)
        elif seat not in self._seated or seat is None:
            done(Refused("not_allowed", "You are not at a table."))
        elif isinstance(request, requests.Move):
            self._hold(seat, viewer, request, done)
        elif isinstance(request, requests.Resign | requests.Leave) and is_on:
            self._fail(Forfeit(seat, "resigned", "It resigned, or left the table."))
            done({})
        else:
            done(Refused("not_allowed", "A program can only move and chat."))

    def _joined(self, done: Done, reply: Message | Exception) -> None:
        if isinstance(reply, dict) and (program := self._seated.get(reply["seat"])):
            program.has_joined = True
            self._news.set()
        done(reply)

    def _hold(self, seat: int, viewer: Viewer, request: requests.Move, done: Done) -> None:
        program, prompt = self._seated[seat], self._bout.match.prompts[seat]
        if prompt is None or request.prompt != self._bout.prompt_id(seat):
            self._pass_on(viewer, request, done)
            return
        try:
            move = self._bout.match.legal_move(seat, request.move)
        except Refused as refusal:
            self._fail(
                Forfeit(seat, "illegal_move", f"It answered {request.move!r:.100}. {refusal}")
            )
            done(refusal)
        else:
            if program.held:  # It has reconnected, and sent its move again.
                program.held.done(Refused("stale_prompt", "It is not your turn."))
            program.held = Held(viewer, request, done, move)
            self._news.set()

    def _pass_on(self, viewer: Viewer, request: requests.Move, done: Done) -> None:
        """Have the table refuse a stale move. With no `once`, it queues behind the referee's."""
        self._server.let_through(viewer, msgspec.structs.replace(request, once=None), done)


def _has_answered(program: Program) -> bool:
    return bool(program.held or program.failure)


def _set_seat(number: int, seat: Seat | None, table: Table) -> Change:
    table.record.seats[number] = seat
    return table.announce()


async def _end(program: Program) -> None:
    if program.child and program.watcher:
        program.child.end()
        await program.watcher


@asynccontextmanager
async def seated(
    bout: Bout, commands: Mapping[int, list[str]], timeout: float, scratch: Path | None
) -> AsyncIterator[Programs]:
    async with serving(bout, scratch) as server:
        programs = Programs(bout, server, timeout)
        try:
            await programs.start(commands)
            yield programs
        finally:
            await programs.stop()
