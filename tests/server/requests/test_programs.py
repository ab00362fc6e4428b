"""Outside bots: on offer, at a table, and stood in for."""

from tableside_server.settings import OFFER_SECONDS, PROGRAM_SECONDS, OutsideBots
from tests.support.nights import open_night, seat
from tests.support.served import Served


async def offering(served, name="Deep Rain", **fields):
    program = await served.player(name)
    await program.ok("offer_bot", **fields)
    return program


async def offered(peer, game="showdown"):
    return next(it["programs"] for it in (await peer.ok("games"))["games"] if it["id"] == game)


async def against_it(served, program, game="showdown", **fields):
    """The host, and the program's connection at its seat."""
    (ann,) = await served.open_table(game, people=1, **fields)
    await ann.ok("add_bot", level="deep rain")
    await ann.ok("start")
    (row, *_) = (await program.ok("tables", mine=True))["tables"]
    assert (row["program"], row["taken"], row["status"]) == (True, False, "playing")
    seated = await served.player(token=program.token)
    await seated.ok("join", table=row["code"], seat=row["you"])
    return ann, seated


async def test_a_program_is_on_offer_for_its_games_while_it_is_connected(served):
    program, ann = (
        await offering(served, games=["showdown"], note="Hi\u202e"),
        await served.player(),
    )
    await served.wait(3 * OFFER_SECONDS)
    assert await offered(ann) == [{"name": "Deep Rain", "note": "Hi"}]
    assert await offered(ann, "petrichor") == []
    await ann.ok("create", game="petrichor", seats=2)
    assert await ann.refused("add_bot", level="Deep Rain") == "bad_request"
    for name in ("DEEP RAIN", "Normal"):
        assert await (await served.player(name)).refused("offer_bot") == "not_allowed"
    await program.socket.close()
    while await offered(ann):
        await served.settle()


async def test_the_servers_host_decides_who_may_offer_one(served):
    for allowed, address, is_taken in [
        (OutsideBots.off, "127.0.0.1", False),
        (OutsideBots.local, "192.168.1.7", False),
        (OutsideBots.anyone, "192.168.1.7", True),
    ]:
        await served.restart(outside_bots=allowed)
        program = await served.player("Deep Rain")
        (viewer,) = served.app.services.online.viewers
        viewer.address = address
        assert ((await program.ask("offer_bot"))["type"] == "ok") == is_taken
        assert ("programs" in program.messages[0]["features"]) == (allowed != "off")


async def test_it_is_marked_sees_only_its_own_seat_and_is_never_a_person(served):
    program = await offering(served, note="By a friend")
    ann, seated = await against_it(served, program, password="secret", take_backs=True)
    assert program.pushes("mine")
    assert ann.table["seats"][1] == {
        "name": "Deep Rain",
        "bot": True,
        "label": "Deep Rain",
        "program": "By a friend",
    }
    assert seated.view["private"] != ann.view["private"]
    assert await seated.refused("join", table=ann.table["code"], seat=0) == "wrong_password"
    for request in ("resign", "transfer", "undo", "end"):
        assert await seated.refused(request) == "not_allowed"
    await served.wait(PROGRAM_SECONDS - 1)
    await seated.ok("move", **seated.answer())
    await ann.ok("move", **ann.answer())
    await ann.ok("propose", kind="take_back")
    assert (len(ann.events("taken_back_revealed")), ann.events("played_for")) == (1, [])
    await served.hang_up(ann)
    await served.wait(61)
    await seated.catch_up()
    assert seated.table["host"] == 0


async def test_the_servers_bot_plays_for_one_that_is_slow_and_then_stops_waiting(served):
    await served.restart(bot_delay_ms=100)
    ann, _ = await against_it(served, await offering(served), "story-of-stories")

    async def seconds_until_it_has_moved():
        while ann.table["waiting"] == [0]:
            await ann.ok("move", **ann.answer())
            await ann.ok("wave_on")
        await served.settle()
        seq, seconds = ann.seq, 0
        while ann.seq == seq:
            await served.wait(1)
            await ann.catch_up()
            seconds += 1
        return seconds

    waits = [await seconds_until_it_has_moved() for _ in range(5)]
    assert (waits, len(ann.events("played_for"))) == ([PROGRAM_SECONDS] * 3 + [1, 1], 3)


async def test_a_game_goes_on_without_it_and_it_is_waited_for_when_it_is_back(served):
    program = await offering(served)
    ann, seated = await against_it(served, program)
    await served.restart()
    ann = await served.resume(ann)
    await ann.ok("move", **ann.answer())
    await served.wait(3)
    await served.wait(1)
    await ann.catch_up()
    await ann.ok("move", **ann.answer())
    await ann.until(lambda: len(ann.view["public"]["spent"]) == 4)
    assert len(ann.events("played_for")) == 1
    await ann.ok("end")
    await ann.ok("rematch")
    await ann.ok("start")
    seated = await served.player(token=program.token)
    await seated.ok("join", table=ann.table["code"], seat=1)
    await served.wait(PROGRAM_SECONDS - 1)
    await seated.ok("move", **seated.answer())


async def test_a_night_seats_one_that_is_no_guest_of_it(served):
    program = await offering(served)
    _, olga, players = await open_night(served)
    table = await seat(olga, players, bots=2, level="Deep Rain")
    assert [row["you"] for row in (await program.ok("tables", mine=True))["tables"]] == [2, 3]
    assert (await program.ok("join", table=table, seat=3))["seat"] == 3


async def test_on_a_cluster_it_is_offered_at_every_node_and_plays_from_its_own(database, logs):
    async with Served(database=database) as a, Served(database=database) as b:
        program = await offering(b)
        (ann,) = await a.open_table(people=1)
        await ann.ok("add_bot", level="Deep Rain")
        await ann.ok("start")
        await program.until(lambda: program.pushes("mine"))
        await program.ok("join", table=ann.table["code"], seat=1)
        assert await program.refused("resign") == "not_allowed"
        await program.ok("move", **program.answer())
