"""The host's controls, moving a seat, and the rematch."""

from random import Random

from tableside_server.settings import CODE_MS
from tests.support.peer import catch_up, finish


async def test_only_the_host_has_the_controls(served):
    _, bo = await served.open_table()
    for kind, fields in {"free_seat": {"seat": 0}, "resize": {"seats": 3}, "end": {}}.items():
        assert await bo.refused(kind, **fields) == "not_allowed"


async def test_the_host_frees_a_seat_of_a_person_or_a_bot_but_only_before_the_start(served):
    ann, bo = await served.open_table(seats=3, people=2)
    await ann.ok("add_bot")
    for seat in (1, 2):
        await ann.ok("free_seat", seat=seat)
    assert ann.table["seats"][1:] == [None, None]
    assert (await bo.refused("sync"), bo.pushes("detached")[0]["reason"]) == (
        "not_allowed",
        "removed",
    )
    refusals = [await ann.refused("free_seat", seat=seat) for seat in (-1, 0, 1, 3)]
    assert refusals == ["bad_request", "not_allowed", "not_allowed", "bad_request"]

    host, _ = await served.started_table()
    assert await host.refused("free_seat", seat=1) == "not_allowed"


async def test_a_table_shrinks_by_its_free_seats_and_plays_on_after_a_restart(served):
    ann, bo, cy = await served.open_table(seats=4, people=3)
    assert await ann.refused("resize", seats=2) == "not_allowed"
    assert await ann.refused("resize", seats=9) == "bad_request"
    await bo.ok("leave")
    await ann.ok("resize", seats=2)
    await cy.catch_up()
    assert (cy.view["you"], cy.pushes("presence")[-1]["connected"]) == (1, [True, True])
    followed = cy.view
    await cy.ok("sync")
    assert cy.view == followed

    await ann.ok("resize", seats=3)
    await ann.ok("add_bot")
    await ann.ok("start")
    await served.restart()
    await finish_with_bots([await served.resume(ann), await served.resume(cy)])


async def finish_with_bots(people):
    while people[0].table["status"] == "playing":
        for person in people:
            await person.catch_up()
            if person.prompt:
                await person.ok("move", **person.answer())
    assert people[0].table["result"]["winners"]


async def test_a_bot_finishes_the_game_for_one_who_left_and_one_who_vanished(served):
    ann, bo, cy = await served.started_table(seats=3)
    await ann.ok("leave")
    await bo.catch_up()
    assert bo.table["host"] == 1
    assert await bo.refused("seat_bot", seat=2) == "not_allowed"
    await served.hang_up(cy)
    await bo.ok("sync")
    assert [seat["bot"] for seat in bo.table["seats"]] == [True, False, False]
    await bo.ok("seat_bot", seat=2)
    await finish_with_bots([bo])


async def test_ending_a_game_leaves_no_winner_and_ending_an_open_table_closes_it(served):
    ann, bo = await served.started_table(clock=30)
    await ann.ok("end")
    await served.restart()
    bo = await served.resume(bo)
    assert (bo.table["status"], bo.prompt) == ("finished", None)
    assert bo.table["result"] == {"winners": [], "scores": [0, 0]}

    host, guest = await served.open_table()
    await host.ok("end")
    assert await guest.refused("join", table=host.table["code"]) == "not_found"
    assert [peer.pushes("detached")[0]["reason"] for peer in (host, guest)] == ["closed"] * 2


async def test_a_one_time_code_moves_a_seat_even_across_a_restart(served):
    ann, bo = await served.started_table(password="sesame")
    code = (await ann.ok("transfer"))["code"]
    await catch_up([ann, bo])
    assert code[7:] not in repr(bo.messages)
    await served.restart()
    old, bo, phone = await served.resume(ann), await served.resume(bo), await served.player("Phone")
    assert await phone.refused("claim", code=code[:-1]) == "not_found"
    assert await bo.refused("claim", code=code) == "not_allowed"

    assert (await phone.ok("claim", code=code.lower()))["seat"] == 0
    assert (phone.view["private"], phone.table["seats"][0]["name"]) == (ann.view["private"], "Ann")
    await phone.ok("move", **phone.answer())
    assert await old.refused("claim", code=code) == "not_found"
    assert old.pushes("detached")[0]["reason"] == "moved"
    assert await old.refused("join", table=ann.table["code"], password="sesame") == "table_full"


async def test_a_one_time_code_expires(served):
    ann, _ = await served.started_table()
    code = (await ann.ok("transfer"))["code"]
    await served.wait(CODE_MS / 1000)
    assert await (await served.player()).refused("claim", code=code) == "not_found"


async def test_a_rematch_is_one_new_table_with_the_same_people_and_terms(served):
    ann, bo = await served.started_table(seats=3, people=2, clock=60, listed=False)
    assert await ann.refused("rematch") == "not_allowed"
    await finish_with_bots([ann, bo])
    old, watcher = ann.table, await served.spectator(ann.table["code"])
    assert await watcher.refused("rematch") == "not_allowed"

    first = await bo.ok("rematch")
    await served.restart()
    ann = await served.resume(ann)
    assert (ann.table["status"], ann.table["rematch"]) == ("finished", first["table"])
    assert (await ann.ok("rematch", entropy="abc"))["table"] == first["table"] != old["code"]
    new = ann.table
    assert (new["status"], new["host"], new["seats"]) == ("open", 1, old["seats"])
    assert (new["clock"]["seconds"], new["listed"]) == (60, False)
    assert new["fairness"]["entropy"] == ["abc", None, None]
    assert new["fairness"]["commitment"] != old["fairness"]["commitment"]


async def test_a_rematch_that_was_closed_can_be_offered_again(served):
    ann, bo = players = await served.started_table()
    await finish(players, Random(1))
    closed = (await ann.ok("rematch"))["table"]
    await ann.ok("end")
    assert (await bo.ok("rematch"))["table"] != closed


async def test_getting_up_keeps_the_seat_and_shows_as_absence(served):
    ann, bo = await served.started_table()
    for _ in range(2):
        await bo.ok("detach")
    await ann.catch_up()
    assert (ann.pushes("presence")[-1]["connected"], ann.seq) == ([True, False], bo.seq)
    assert (await bo.ok("join", table=ann.table["code"]))["seat"] == 1
