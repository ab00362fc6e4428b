"""Playing a run's games on all cores. Each has its own seed, so the cores change no result."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tableside_server.arena import children
from tableside_server.arena.outcome import Outcome
from tableside_server.arena.run import Run

# Starting a process takes longer than a handful of games.
GAMES_WORTH_A_PROCESS = 20


def outcomes(run: Run, games: int) -> Generator[Outcome, None, None]:
    """Closing this ends every process that it has started."""
    slow = "hard" in run.bots or not run.has_only_levels
    workers = min(os.cpu_count() or 1, games if slow else games // GAMES_WORTH_A_PROCESS)
    if workers < 2 and run.has_only_levels:
        yield from map(run.play, range(games))
        return
    # Not forked, since the progress bar has a thread running.
    context = multiprocessing.get_context("spawn")
    their_end, lifeline = context.Pipe(duplex=False)
    with (
        TemporaryDirectory(prefix="tableside-", ignore_cleanup_errors=True) as scratch,
        ProcessPoolExecutor(workers, context, _prepare, (their_end.recv,)) as pool,
        their_end,
        lifeline,
    ):
        play, size = partial(_play, run, Path(scratch)), 1 if slow else 5
        # Not `map`, whose cancelled futures upset a pool that then loses its workers.
        batches = [pool.submit(play, range(games)[at : at + size]) for at in range(0, games, size)]
        for batch in batches:
            yield from batch.result()
        pool.shutdown()


def _play(run: Run, scratch: Path, numbers: range) -> list[Outcome]:
    return [run.play(number, scratch) for number in numbers]


def _prepare(wait_on_lifeline: Callable[[], object]) -> None:
    """A worker stops only when its lifeline closes, and so always ends its bots first."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            wait_on_lifeline()
        children.end_all()
        os._exit(1)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)  # Not SIG_IGN, which the bots would inherit.
    threading.Thread(target=watch, daemon=True).start()
