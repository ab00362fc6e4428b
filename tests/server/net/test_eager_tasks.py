"""The server on an event loop that starts each task at once, as Textual's does."""

import asyncio

import pytest

from tests.support.peer import catch_up


@pytest.mark.skipif(not hasattr(asyncio, "eager_task_factory"), reason="It came with Python 3.12.")
async def test_a_game_with_a_bot_and_a_clock_is_played_to_its_end(served):
    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    (ann,) = await served.started_table(people=1, clock=10)
    await served.wait(60)
    await catch_up([ann])
    assert ann.table["status"] == "finished"
