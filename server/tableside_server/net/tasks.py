"""Starting tasks in the same order on every event loop."""

import asyncio
from collections.abc import Coroutine


def start_soon(work: Coroutine[None, None, None]) -> asyncio.Task[None]:
    """Run `work` as a task, but not before the caller has given way.

    `create_task` would run it at once on a loop with the eager task factory, which Textual
    installs. The server shares that loop in `play --bots`.
    """
    return asyncio.Task(work)
