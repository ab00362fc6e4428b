"""A bot that is a Python function. It has a process of its own, so that it can fail in any way."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import TimeoutExpired

import msgspec

from tableside_protocol import TablesideError
from tableside_protocol.values import Message
from tableside_server.arena.children import Child
from tableside_server.arena.outcome import Forfeit, Forfeited, Reason

IMPORT_SECONDS = 60


class Function:
    """Its process lasts from game to game, and is started anew after a forfeit."""

    def __init__(self, name: str, timeout: float) -> None:
        self._name, self._timeout = name, timeout
        self._child: Child | None = None
        self._seat = 0
        self._seed: int | None = None
        self._talker = ThreadPoolExecutor(1)
        """A pipe has no time limit of its own, on every system, so a thread waits on it."""

    def sit_down(self, seat: int, seed: int) -> None:
        """Begin a game. The seed is for the process's `random`."""
        self._seat, self._seed = seat, seed

    def answer(self, view: Message) -> Message | None:
        self.load()
        seed, self._seed = self._seed, None
        line = msgspec.json.encode([seed, view]) + b"\n"
        move: Message | None = self._ask(line, self._timeout, "move")["move"]
        return move

    def load(self) -> None:
        if self._child is None:
            # -P, so that the bot's folder can't stand in for what the runner itself imports.
            runner = [sys.executable, "-P", "-m", "tableside_server.arena.runner", self._name]
            self._child = Child(runner, talks=True)
            self._ask(b"", max(self._timeout, IMPORT_SECONDS), "finish its import")

    def end(self) -> str:
        child, self._child = self._child, None
        printed = child.end() if child else ""
        if child and child.process.stdin and child.process.stdout:
            for pipe in (child.process.stdin, child.process.stdout):
                self._talker.submit(pipe.close)
        return printed

    def _ask(self, line: bytes, seconds: float, deed: str) -> Message:
        assert self._child
        child = self._child
        try:
            reply = self._talker.submit(_exchange, child, line).result(seconds)
        except TimeoutError:
            # What a process has forked can keep its pipes open after its end.
            if child.process.poll() is None:
                raise self._forfeit("timed_out", f"It did not {deed} in {seconds:g} s.") from None
            reply = None
        if reply is None:
            with suppress(TimeoutExpired):
                child.process.wait(1)
            printed = self.end()
            raise self._forfeit("crashed", child.how_it_ended(), printed)
        if "reason" in reply:
            raise self._forfeit(**reply)
        return reply

    def _forfeit(self, reason: Reason, message: str, detail: str = "") -> Forfeited:
        printed = self.end()
        return Forfeited(Forfeit(self._seat, reason, message, detail.strip() or printed))


def _exchange(child: Child, line: bytes) -> Message | None:
    views, answers = child.process.stdin, child.process.stdout
    assert views
    assert answers
    try:
        views.write(line)
        views.flush()
        reply: Message = json.loads(answers.readline())
    except (OSError, ValueError):
        return None
    return reply


def check_function(name: str) -> None:
    """A name that can't be loaded is a mistake in the command line, and not a lost game."""
    function = Function(name, IMPORT_SECONDS)
    try:
        function.load()
    except Forfeited as lost:
        said = lost.forfeit.message
        raise TablesideError(said.replace("It ", f"{name} ", said.startswith("It "))) from None
    finally:
        function.end()
