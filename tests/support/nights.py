"""A game night on a served server."""

from tests.support.peer import catch_up

GUESTS = [
    "Ann",
    "Bo",
    "Cy",
    "Di",
    "Ed",
    "Flo",
    "Gus",
    "Hal",
    "Ivy",
    "Jo",
    "Kit",
    "Lee",
    "Max",
    "Nia",
]


async def attendee(served, name, code, **fields):
    peer = await served.player(name)
    await peer.ok("attend", night=code, **fields)
    return peer


async def open_night(served, guests=2):
    """Its code, its organiser and its guests."""
    organiser = await served.player("Olga")
    code = (await organiser.ok("create_night", name="Friday club"))["night"]
    await organiser.ok("attend", night=code)
    everyone = [await attendee(served, name, code) for name in GUESTS[:guests]]
    await catch_up([organiser, *everyone])
    return code, organiser, everyone


async def seat(organiser, players, game="showdown", start=True, **fields):
    """Set up a table for them, and have them answer the call."""
    night, plan = organiser.night["code"], {"game": game, "guests": [it.guest for it in players]}
    (table,) = (await organiser.ok("set_tables", night=night, tables=[plan | fields]))["codes"]
    for player in players:
        await player.ok("join", table=table)
    if start:
        await organiser.ok("run_table", night=night, table=table, action="start")
    await catch_up(players)
    return table


async def seen(served, peer):
    """The night as that guest has it, once all that is on its way has arrived."""
    await served.settle()
    await peer.catch_up()
    return peer.night
