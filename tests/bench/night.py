"""What a game night costs each phone, with 14 guests and with 200."""

import time
from random import Random

from tests.bench.rig import Server
from tests.support.peer import Peer, step


async def night(scratch):
    for guests in (14, 200):
        with Server("tableside", scratch) as server:
            costs = await _evening(server.port, guests)
        print(f"{guests} guests: " + ", ".join(f"{what} {cost}" for what, cost in costs.items()))


async def _evening(port, count):
    async def guest(name):
        everyone.append(peer := await Peer.open(port))
        await peer.hello(name)
        return peer

    async def measure(what, changes=1):
        """Note the bytes that the idle phone has had since the last call, for each change."""
        await olga.ok("set_night", night=code)  # Its reply comes after all that was on its way.
        await idle.catch_up()
        pushes = zip(idle.frames, idle.messages, strict=True)
        sent = sum(len(frame) for frame, message in pushes if message["type"].startswith("night"))
        costs[what] = f"{sent / changes:.0f} B"
        idle.frames.clear()
        idle.messages.clear()

    everyone, costs, rng = [], {}, Random(1)
    olga, idle = await guest("Organiser"), await guest("Idle")
    code = (await olga.ok("create_night", name="Benchmark"))["night"]
    await idle.ok("attend", night=code, screen=True)
    await measure("opening")
    players = {}
    for number in range(count):
        peer = await guest(f"Guest {number}")
        players[(await peer.ok("attend", night=code))["guest"]] = peer
    await measure("an arrival", count)
    await peer.ok("set_guest", night=code, wishes=["petrichor"])
    await measure("a wish")
    await olga.ok("set_night", night=code, announcement="The pizza is here.")
    await measure("an announcement")

    began = time.perf_counter()
    plans = (await olga.ok("plan_tables", night=code, games=["story-of-stories"]))["tables"]
    costs["planning"] = f"{time.perf_counter() - began:.2f} s"
    tables = (await olga.ok("set_tables", night=code, tables=plans))["codes"]
    await measure("a new table", len(tables))
    companies = [[players[key] for key in plan["guests"]] for plan in plans]
    for table, company in zip(tables, companies, strict=True):
        for player in company:
            await player.ok("join", table=table)
        await olga.ok("run_table", night=code, table=table, action="start")
    await measure("sitting down and starting", len(tables))

    moves = 0
    for company in companies:
        await company[0].catch_up()
        while company[0].table["status"] == "playing":
            for player in company:
                await player.catch_up()
            await step(company, rng)
            moves += 1
        for peer in everyone:
            await peer.catch_up()
            if peer is not idle:
                peer.messages.clear()
    await measure("a whole game with its result", len(tables))
    costs["moves"] = moves
    await idle.ok("attend", night=code, screen=True)
    await measure("the whole view afterwards")
    for peer in everyone:
        await peer.socket.close()
    return costs
