"""A server that has seen thousands of tables keeps nothing of them in memory."""

import asyncio
import gc
import tracemalloc

from tests.support.served import eventually


async def test_tasks_timers_and_memory_return_to_baseline_after_thousands_of_tables(served, logs):
    async def visit(tables):
        peer = await served.player()
        await peer.ok("lobby", follow=True)
        for number in range(tables):
            await peer.post("create", game="showdown", seats=2, clock=30)
            # Closed, ended, left to the bots, or simply abandoned.
            script = [["leave"], ["add_bot", "start", "end"], ["add_bot", "start", "leave"], []]
            for kind in script[number % 4]:
                await peer.post(kind)
            for _ in range(1 + len(script[number % 4])):
                assert (await peer.reply())["type"] == "ok"
            peer.frames.clear()
            peer.messages.clear()
        await peer.socket.close()
        served.peers.remove(peer)

    async def settled():
        await eventually(
            lambda: not (served.rooms or served.app.is_busy or served.app.parts.lobby.followers)
        )
        await served.wait(60)
        logs.clear()
        gc.collect()
        return len(asyncio.all_tasks()), len(served.clock.timers)

    await visit(40)
    baseline = await settled()
    tracemalloc.start()
    await asyncio.gather(*(visit(500) for _ in range(4)))
    after = await settled()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert after == baseline
    assert kept < 100 * 2000
