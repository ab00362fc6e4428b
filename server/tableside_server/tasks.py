"""Starting tasks, and waiting for them when the server stops."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any


def start_soon(work: Coroutine[None, None, None]) -> asyncio.Task[None]:
    """Run `work` as a task, but not before the caller has given way.

    `create_task` would run it at once on a loop with the eager task factory, which Textual
    installs. The server shares that loop in `play --bots`.
    """
    return asyncio.Task(work)


def future_and_callback() -> tuple[asyncio.Future[Any], Callable[[Any], None]]:
    """Let a coroutine wait for a callback that is given either a result or an exception."""
    future = asyncio.get_running_loop().create_future()

    def done(result: Any) -> None:
        if future.cancelled():
            return
        if isinstance(result, Exception):
            future.set_exception(result)
        else:
            future.set_result(result)

    return future, done


class Tasks:
    """The server's work in the background."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[None]] = set()
        self.stopping = False
        """The server is stopping, so nothing new should be started."""

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        task = start_soon(work)
        self.running.add(task)
        task.add_done_callback(self.running.discard)

    async def cancel_all(self) -> None:
        for task in self.running:
            task.cancel()
        await asyncio.gather(*self.running, return_exceptions=True)
        self.running.clear()
