"""The server on an event loop that starts each task at once, as Textual's does."""

import asyncio

import pytest

from tests.support.peer import catch_up
from tests.support.served import eventually


@pytest.mark.skipif(not hasattr(asyncio, "eager_task_factory"), reason="It came with Python 3.12.")
async def test_a_game_with_a_bot_and_a_clock_is_played_to_its_end(served):
    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    (ann,) = await served.started_table(people=1, clock=10)
    for _ in range(60):
        # Time must not jump while a bot's move is being stored.
        await eventually(lambda: not served.app.is_busy)
        await served.wait(1)
    await catch_up([ann])
    assert ann.table["status"] == "finished"
