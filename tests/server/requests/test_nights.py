"""A game night: its door, its guests and its tables."""

from random import Random

from tableside_server.commands.local_network import set_lan_address
from tableside_server.players.identities import hashed
from tableside_server.tables.clocks import A_DAY_MS
from tests.support.nights import attendee, open_night, seat, seen
from tests.support.peer import catch_up, finish


def labels(table):
    return [seat and seat["label"] for seat in table["seats"]]


async def test_a_night_is_private_to_those_with_its_link(served):
    code, olga, (ann, bo) = await open_night(served)
    other, _, (stranger,) = await open_night(served, 1)
    table = await seat(olga, [ann, bo])
    assert (await stranger.ok("tables"))["tables"] == []
    assert [it["code"] for it in (await stranger.ok("nights"))["nights"]] == [other]
    for request in ("watch", "join"):
        assert await stranger.refused(request, table=table) == "not_allowed"
    assert await stranger.refused("export_night", night=code, format="json") == "not_allowed"
    assert await stranger.refused("attend", night="3" * 9) == "not_found"
    assert (await seen(served, stranger))["tables"] == {}
    await stranger.ok("attend", night=f"http://host/#{code.lower()}/tv")
    await stranger.ok("watch", table=table)
    assert stranger.night["guests"][stranger.guest]["label"] == "Ann (2)"


async def test_only_an_organiser_runs_the_night(served):
    code, olga, (ann, bo) = await open_night(served)
    table = await seat(olga, [bo], start=False)
    for request, fields in [
        ("set_night", {"open": False}),
        ("set_guest", {"organiser": True}),
        ("set_guest", {"guest": bo.guest, "status": "gone"}),
        ("set_guest", {"same_as": olga.guest}),
        ("plan_tables", {}),
        ("set_tables", {"tables": [{"game": "showdown", "guests": []}]}),
        ("seat_guest", {"guest": ann.guest, "table": table}),
        ("run_table", {"table": table, "action": "end"}),
    ]:
        assert await ann.refused(request, night=code, **fields) == "not_allowed"
    assert await olga.refused("set_guest", night=code, organiser=False) == "not_allowed"
    await olga.ok("set_night", night=code, open=False, announcement="Pizza\u202e!", tv=table)
    night = await seen(served, ann)
    assert (night["announcement"]["text"], night["tv"]) == ("Pizza!", table)
    assert await (await served.player("Late")).refused("attend", night=code) == "not_allowed"
    await ann.ok("attend", night=code)


async def test_an_organiser_sets_up_a_table_without_sitting_at_it(served):
    code, olga, (ann, bo) = await open_night(served)
    plan = {"game": "showdown", "guests": [], "bots": 1, "seats": 3, "name": "Kitchen"}
    for _ in range(2):
        (table,) = (await olga.ok("set_tables", night=code, tables=[plan], once="x"))["codes"]
    assert list(olga.night["tables"]) == [table]
    await ann.ok("join", table=table)
    assert ann.table["host"] == ann.view["you"] == 1
    await ann.ok("leave")
    await olga.ok("seat_guest", night=code, guest=bo.guest, table=table)
    called = (await seen(served, bo))["tables"][table]
    assert (called["name"], labels(called), called["invited"]) == (
        "Kitchen",
        ["Bot 1", "Bo", None],
        [1],
    )

    await olga.ok("watch", table=table)
    await olga.ok("free_seat", seat=0)
    await olga.ok("resize", seats=2)
    await olga.ok("run_table", night=code, table=table, action="start")
    assert labels(olga.night["tables"][table]) == ["Bot 1", "Bo"]
    await olga.ok("end")
    assert olga.events("ended_by_organiser")


async def test_moving_a_guest_frees_their_other_seat_and_nobody_is_planned_twice(served):
    code, olga, (ann, bo) = await open_night(served)
    first, second = [await seat(olga, [it], start=False) for it in (ann, bo)]
    plan = {"game": "showdown", "guests": [ann.guest]}
    assert await olga.refused("set_tables", night=code, tables=[plan]) == "not_allowed"
    await olga.ok("seat_guest", night=code, guest=ann.guest, table=second)
    tables = olga.night["tables"]
    assert (labels(tables[first]), labels(tables[second])) == ([None, None], ["Bo", "Ann"])
    await olga.ok("run_table", night=code, table=first, action="end")
    assert list(olga.night["tables"]) == [second]


async def test_the_night_shows_rounds_and_scores_and_follows_a_rematch(served):
    code, olga, players = await open_night(served)
    await players[0].ok("create", game="petrichor", seats=2, night=code)
    table = players[0].table["code"]
    await players[1].ok("join", table=table)
    await players[0].ok("start")
    await catch_up(players)
    shown = (await seen(served, olga))["tables"][table]
    assert (shown["stage"], shown["scores"]) == ({"round": 1, "rounds": 4}, [0, 0])
    await finish(players, Random(1))
    again = (await players[1].ok("rematch"))["table"]
    tables = (await seen(served, olga))["tables"]
    assert tables[table]["scores"] == players[0].table["result"]["scores"]
    assert (tables[table]["rematch"], tables[again]["number"], tables[again]["invited"]) == (
        again,
        1,
        [0],
    )
    fresh = await served.player(token=olga.token)
    await fresh.ok("attend", night=code)
    assert fresh.night == olga.night


async def test_a_screen_only_watches(served):
    code, olga, (ann, _) = await open_night(served)
    table = await seat(olga, [ann], start=False)
    tv = await attendee(served, "TV", code, screen=True)
    assert await tv.refused("join", table=table) == "not_allowed"
    await tv.ok("watch", table=table)
    assert await tv.refused("chat", text="Hi") == "not_allowed"
    assert await tv.refused("set_guest", night=code, status="here") == "not_allowed"
    assert (await olga.ok("plan_tables", night=code))["tables"][0]["guests"] == ["3"]


async def test_a_nuisance_is_muted_and_then_banned_from_every_table(served):
    code, olga, (ann, bo) = await open_night(served)
    table = await seat(olga, [ann, bo])
    guest = bo.guest
    await olga.ok("set_guest", night=code, guest=guest, muted=True)
    assert await bo.refused("chat", text="Boo") == "not_allowed"
    await olga.ok("set_guest", night=code, guest=guest, status="banned")
    await catch_up([ann, bo])
    assert (bo.night, len(bo.pushes("detached")), ann.table["seats"][1]["bot"]) == (None, 1, True)
    await served.restart()
    bo, olga = [await served.player(token=it.token) for it in (bo, olga)]
    assert await bo.refused("attend", night=code) == "not_allowed"
    assert await bo.refused("join", table=table) == "not_allowed"
    await olga.ok("set_guest", night=code, guest=guest, status="here")
    await bo.ok("join", table=table)
    assert await bo.refused("chat", text="Boo") == "not_allowed"


async def test_a_leaver_is_left_out_of_a_rematch_and_a_latecomer_replaces_a_bot(served):
    code, olga, (ann, bo, cy) = await open_night(served, 3)
    table = await seat(olga, [ann, bo], bots=1)
    await olga.ok("seat_guest", night=code, guest=cy.guest, table=table)
    await cy.ok("join", table=table)
    await catch_up([ann, bo])
    await finish([ann, bo, cy], Random(1))
    await bo.ok("set_guest", night=code, status="gone")
    assert bo.night["tables"][table]["points"][2] is None
    assert bo.night["standings"].keys() == {ann.guest, bo.guest}
    await ann.ok("rematch")
    assert labels(ann.table) == ["Ann", None, "Cy"]


async def test_a_dead_phones_guest_comes_back_once_the_organiser_agrees(served):
    code, olga, (ann, bo) = await open_night(served)
    table = await seat(olga, [ann, bo])
    await served.hang_up(bo)
    borrowed = await attendee(served, "Bo", code)
    await borrowed.ok("set_guest", night=code, claims=bo.guest)
    assert await borrowed.refused("join", table=table) == "table_full"
    await olga.ok("set_guest", night=code, guest=borrowed.guest, same_as=bo.guest)
    night = await seen(served, borrowed)
    assert (borrowed.guest, len(night["guests"]), night["tables"][table]["invited"]) == (
        bo.guest,
        3,
        [1],
    )
    await borrowed.ok("join", table=table, take_back=False)
    await ann.catch_up()
    assert borrowed.view["private"] == bo.view["private"]
    assert ann.events("seat_given_by_organiser")


async def test_at_a_new_address_a_claim_needs_no_organiser_until_one_is_back(served):
    code, olga, (ann, _) = await open_night(served)
    await olga.ok("set_night", night=code, open=False)
    await set_lan_address(served.app.services, "http://10.0.0.1:8765/")
    await served.restart()
    await set_lan_address(served.app.services, "http://10.0.0.2:8765/")
    first, second, afar = [await attendee(served, "New", code) for _ in range(3)]
    (viewer,) = (it for it in served.app.services.online.viewers if it.device == hashed(afar.token))
    viewer.address = "10.0.0.7"
    await afar.ok("set_guest", night=code, claims=olga.guest)
    assert afar.guest != olga.guest
    await first.ok("set_guest", night=code, claims=olga.guest)
    await second.ok("set_guest", night=code, claims=ann.guest)
    assert first.guest == olga.guest
    assert second.night["guests"][second.guest]["claims"] == ann.guest


async def test_a_night_keeps_its_results_until_it_has_been_idle_for_long(served):
    await served.restart(keep_days=2)
    code, olga, (ann, bo) = await open_night(served)
    table = await seat(olga, [ann, bo])
    await ann.ok("resign")
    for days, is_kept in [(1.5, True), (1.5, True), (2.5, False)]:
        await served.stop()
        served.clock.advance(days * A_DAY_MS / 1000)
        await served.start()
        await served.settle()
        olga = await served.player(token=olga.token)
        assert ((await olga.ask("watch", table=table))["type"] == "ok") == is_kept
        assert (
            (await olga.ask("set_night", night=code, announcement="Hi"))["type"] == "ok"
        ) == is_kept


async def test_an_old_join_sent_again_leaves_no_connection_at_a_seat_that_is_given_away(served):
    code, olga, (ann, bo) = await open_night(served)
    table = await seat(olga, [bo], start=False)
    await olga.ok("join", table=table, once="k")
    await olga.ok("seat_guest", night=code, guest=olga.guest)
    await olga.ok("seat_guest", night=code, guest=olga.guest, table=table)
    await olga.ok("join", table=table, once="k")
    await olga.ok("decline", table=table)
    await olga.ok("seat_guest", night=code, guest=ann.guest, table=table)
    await olga.ok("run_table", night=code, table=table, action="start")
    assert olga.view["private"] is None


async def test_a_seat_goes_only_to_a_guest_and_its_result_goes_with_it(served):
    code, olga, (ann, bo, cy, di) = await open_night(served, 4)
    table = await seat(olga, [ann, bo])
    assert await ann.refused("end") == "not_allowed"
    offer = (await ann.ok("transfer"))["code"]
    for outsider in (await served.player(), await attendee(served, "TV", code, screen=True)):
        assert await outsider.refused("claim", code=offer) == "not_allowed"
    await cy.ok("claim", code=offer)
    await served.hang_up(bo)
    await di.ok("watch", table=table)
    await cy.ok(
        "vote", proposal=(await di.ok("propose", kind="seat", seat=1))["proposal"], agree=True
    )
    await di.ok("resign")
    assert (await seen(served, olga))["standings"].keys() == {cy.guest, di.guest}


async def test_a_rematch_leaves_out_the_banned_and_the_busy_and_takes_a_free_number(served):
    code, olga, (ann, bo, cy) = await open_night(served, 3)
    table = await seat(olga, [ann, bo, cy])
    await olga.ok("set_guest", night=code, guest=bo.guest, status="banned")
    await olga.ok("run_table", night=code, table=table, action="end")
    await seat(olga, [cy], start=False)
    await ann.ok("set_guest", night=code, status="gone")
    again = (await ann.ok("rematch"))["table"]
    shown = (await seen(served, olga))["tables"][again]
    assert (labels(shown), shown["number"]) == (["Ann", None, None], 2)


async def test_a_guest_with_two_devices_has_one_seat(served):
    code, olga, (ann, bo) = await open_night(served)
    borrowed = await attendee(served, "Bo", code)
    await olga.ok("set_guest", night=code, guest=borrowed.guest, same_as=bo.guest)
    await seat(olga, [ann, bo], start=False, seats=3)
    assert (labels(bo.table), bo.view["you"]) == (["Ann", "Bo", None], 1)
    await olga.ok("set_guest", night=code, guest=ann.guest, status="banned")
    merge = {"guest": ann.guest, "same_as": olga.guest}
    assert await olga.refused("set_guest", night=code, **merge) == "not_allowed"


async def test_an_organiser_who_deletes_their_identity_is_gone_and_has_an_heir(served):
    _, olga, (ann, _) = await open_night(served)
    await olga.ok("delete_identity")
    guests = (await seen(served, ann))["guests"]
    assert (guests[olga.guest]["status"], guests[ann.guest]["organiser"]) == ("gone", True)
