"""A few processes of the lowest priority, so that a search never delays a person."""

import asyncio
import os
import subprocess
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from random import Random

import msgspec
import structlog

from tableside_server.bots.thinker import Job
from tableside_server.kit.match import Match

log = structlog.get_logger()

STUCK_SECONDS = 60
"""A search may overrun by this long. On a busy machine, these processes may get little time."""


def job_for(match: Match, seat: int, seconds: float, level: str = "hard") -> Job:
    pack, state = msgspec.msgpack.encode(match.state.pack), match.redealt(seat, Random()).save()
    return Job(match.game.id, pack, match.seats, state, seat, seconds, level)


def lower_priority(process: int) -> None:
    with suppress(OSError):  # As far as this system can.
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, process, 19)
        if sys.platform == "linux":
            os.sched_setscheduler(process, os.SCHED_IDLE, os.sched_param(0))


class Pool:
    """Workers start when they are first needed. Nothing queues for one."""

    def __init__(self, size: int) -> None:
        self.workers: set[Process] = set()
        self._idle: list[Process] = []
        self._room = size

    async def think(self, job: Job) -> int | None:
        """Return the index of the best move, or None if every worker is busy or this one fails."""
        if self._room <= 0:
            return None
        self._room -= 1
        worker = None
        try:
            async with asyncio.timeout(job.seconds + STUCK_SECONDS):
                worker = self._idle.pop() if self._idle else await self._start()
                assert worker.stdin and worker.stdout  # noqa: PT018
                worker.stdin.write(msgspec.json.encode(job) + b"\n")
                index = int(await worker.stdout.readline())
        except (OSError, RuntimeError, ValueError) as error:
            log.warning("a search failed", game=job.game, error=type(error).__name__)
            if worker:
                await self._end(worker)
            return None
        finally:
            self._room += 1
        self._idle.append(worker)
        return index

    async def close(self) -> None:
        self._room = -sys.maxsize
        for worker in list(self.workers):
            await self._end(worker)

    async def _start(self) -> Process:
        # -P, so that no file in the folder that the server was started from gets imported.
        command = [sys.executable, "-P", "-m", "tableside_server.bots.thinker"]
        windows = getattr(subprocess, "IDLE_PRIORITY_CLASS", None)
        flags: dict[str, int] = {"creationflags": windows} if windows else {}
        worker = await asyncio.create_subprocess_exec(
            *command,
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            **flags,  # type: ignore[arg-type]
        )
        self.workers.add(worker)
        lower_priority(worker.pid)
        return worker

    async def _end(self, worker: Process) -> None:
        self.workers.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()
        if worker.stdin:
            worker.stdin.close()
        await worker.wait()
