"""Seats that change hands, and a host who comes back."""

import asyncio

from tableside_server.settings import HOST_GRACE_SECONDS, USUAL_LIMITS
from tests.support import in_process
from tests.support.peer import catch_up


async def asking_for(served, absent, seat):
    """That player goes, and a newcomer asks for their seat."""
    await served.hang_up(absent)
    newcomer = await served.spectator(absent.table["code"])
    return newcomer, (await newcomer.ok("propose", kind="seat", seat=seat))["proposal"]


async def test_a_seat_is_given_only_when_the_host_and_all_who_are_there_agree(served):
    ann, bo, cy, di = await served.started_table(seats=4)
    await served.hang_up(ann, di)
    newcomer, number = await asking_for(served, cy, 2)
    assert newcomer.table["proposal"]["needed"] == [0, 1]
    await bo.ok("vote", proposal=number, agree=True)
    await served.restart()
    newcomer = await served.player("Watcher", token=newcomer.token)
    await newcomer.ok("watch", table=ann.table["code"])
    ann, di = await served.resume(ann), await served.resume(di)
    await ann.ok("vote", proposal=number, agree=True)
    await newcomer.catch_up()
    assert (newcomer.view["private"], newcomer.table["proposal"]["needed"]) == (None, [0, 1, 3])
    await di.ok("vote", proposal=number, agree=True)
    await catch_up([ann, newcomer])
    assert (newcomer.view["you"], newcomer.view["private"]) == (2, cy.view["private"])
    assert ann.events("seat_taken_over") == [
        {"event": "seat_taken_over", "seat": 2, "name": "Watcher"}
    ]
    assert "proposal" not in ann.table
    await newcomer.ok("move", **newcomer.answer())


async def test_the_old_holder_sees_the_takeover_and_takes_the_seat_back(served):
    ann, bo = await served.started_table(password="x")
    await served.hang_up(bo)
    code, puppet = ann.table["code"], await served.player("\u202eAnn")
    await puppet.ok("watch", table=code, password="x")
    number = (await puppet.ok("propose", kind="seat", seat=1))["proposal"]
    await ann.ok("vote", proposal=number, agree=True)
    bo = await served.player(token=bo.token)
    (row,) = (await bo.ok("tables", mine=True))["tables"]
    assert (row["you"], row["taken"]) == (1, True)
    quietly = await bo.ok("join", table=code, take_back=False)
    assert (quietly["seat"], quietly["held"], bo.view["private"]) == (None, 1, None)
    assert (await bo.ok("join", table=code))["seat"] == 1
    assert bo.table["takeovers"] == [{"seat": 1, "name": "Ann", "time": served.clock.unix_ms()}]
    await puppet.catch_up()
    assert puppet.pushes("detached")[0]["reason"] == "moved"
    assert await puppet.refused("join", table=code, password="x") == "table_full"


async def test_a_refusal_a_withdrawal_or_the_holders_return_ends_a_request(served):
    ann, bo = await served.started_table()
    newcomer, number = await asking_for(served, bo, 1)
    other = await served.spectator(ann.table["code"])
    assert await other.refused("propose", kind="seat", seat=1) == "not_allowed"
    assert await other.refused("vote", proposal=number, agree=True) == "not_allowed"
    await newcomer.ok("vote", proposal=number, agree=True)
    assert newcomer.table["proposal"]["agreed"] == []
    for voter in (ann, newcomer, None):
        number = (await newcomer.ok("propose", kind="seat", seat=1))["proposal"]
        await (voter.ok("vote", proposal=number, agree=False) if voter else served.resume(bo))
        assert await ann.refused("vote", proposal=number, agree=True) == "not_found"
    await newcomer.catch_up()
    assert newcomer.view["you"] is None


async def test_only_an_absent_persons_seat_can_be_asked_for_and_only_by_a_newcomer(served):
    ann, bo = await served.started_table(seats=3, people=2)
    watcher = await served.spectator(ann.table["code"])
    for seat, code in [(0, "not_allowed"), (2, "not_allowed"), (3, "bad_request")]:
        assert await watcher.refused("propose", kind="seat", seat=seat) == code
    await served.hang_up(bo)
    await ann.ok("watch", table=ann.table["code"])
    assert await ann.refused("propose", kind="seat", seat=1) == "not_allowed"
    assert await watcher.refused("propose", kind="end") == "not_allowed"
    (alone,) = await served.started_table(people=1)
    await served.hang_up(alone)
    await watcher.ok("watch", table=alone.table["code"])
    assert await watcher.refused("propose", kind="seat", seat=0) == "not_allowed"


async def test_asking_for_seats_is_limited(served):
    await served.restart(limits=USUAL_LIMITS)
    _, bo = await served.started_table()
    newcomer, _ = await asking_for(served, bo, 1)
    replies = [await newcomer.ask("propose", kind="seat", seat=1) for _ in range(10)]
    assert [reply.get("code") for reply in replies] == [None] * 9 + ["rate_limited"]


async def test_the_operator_can_give_a_seat_in_plain_sight(served):
    ann, bo = await served.started_table()
    code = ann.table["code"]
    status, _, error = await in_process.run("admin", "seat", code, "Cy", "--data", served.folder)
    assert (status, "1 (Ann), 2 (Bo)" in error) == (1, True)
    asked = asyncio.ensure_future(
        in_process.run("admin", "seat", code, "bo", "--data", served.folder)
    )
    while not asked.done():
        await served.wait(0.1)
    new_phone = await served.player("Bo again")
    await new_phone.ok("claim", code=asked.result()[1].split()[0])
    await catch_up([ann, bo])
    assert new_phone.view["private"] == bo.view["private"]
    assert ann.events("seat_given_by_operator")[0]["name"] == ann.table["takeovers"][0]["name"]
    assert (await bo.ok("join", table=code))["seat"] == 1


async def test_a_bot_keeps_a_seat_until_its_owner_asks_for_it(served):
    ann, bo = await served.started_table()
    await served.hang_up(bo)
    await ann.ok("seat_bot", seat=1)
    tab, fields = await served.player(token=bo.token), {"table": ann.table["code"], "once": "a"}
    for _ in range(2):
        assert (await tab.ok("join", **fields, take_back=False))["held"] == 1
        assert (tab.view["you"], tab.table["seats"][1]["bot"]) == (None, True)
    await tab.ok("join", table=ann.table["code"])
    assert (tab.view["you"], tab.table["seats"][1]["bot"]) == (1, False)


async def test_the_role_goes_back_to_the_first_host_however_often_it_has_passed(served):
    ann, bo, cy = await served.started_table(seats=3)
    for host in (ann, bo):
        await served.hang_up(host)
        await served.wait(HOST_GRACE_SECONDS)
    await cy.catch_up()
    assert cy.table["host"] == 2
    await served.restart()
    assert (await served.resume(bo)).table["host"] == 2
    assert (await served.resume(ann)).table["host"] == 0


async def test_a_host_whom_a_stranger_removed_meanwhile_is_host_again(served):
    ann, stranger = await served.open_table(seats=3, people=2)
    await served.hang_up(ann)
    await served.wait(HOST_GRACE_SECONDS)
    await stranger.ok("free_seat", seat=0)
    await stranger.ok("add_bot")
    ann = await served.resume(ann)
    assert (ann.view["you"], ann.table["host"]) == (2, 2)


async def test_an_asker_who_goes_during_the_last_vote_is_not_left_present(served):
    ann, bo = await served.started_table()
    newcomer, number = await asking_for(served, bo, 1)
    hold = served.hold_next_save(after_writing=True)
    await ann.post("vote", proposal=number, agree=True)
    await hold.reached.wait()
    await served.hang_up(newcomer)
    hold.release()
    await ann.reply()
    assert ann.pushes("presence")[-1]["connected"] == [True, False]


async def test_a_holder_who_came_back_by_a_repeated_join_does_not_share_the_seat(served):
    ann, bo = await served.started_table()
    await bo.ok("join", **(again := {"table": ann.table["code"], "once": "a"}))
    _, number = await asking_for(served, bo, 1)
    bo = await served.player(token=bo.token)
    await bo.ok("join", **again)
    await ann.ok("vote", proposal=number, agree=True)
    assert await bo.refused("move", **bo.answer()) == "not_allowed"


async def test_both_holders_keep_a_finished_game_and_the_newcomer_plays_the_rematch(served):
    ann, bo = await served.started_table()
    newcomer, number = await asking_for(served, bo, 1)
    await ann.ok("vote", proposal=number, agree=True)
    await ann.ok("end")
    bo = await served.resume(bo)
    for peer in (bo, newcomer):
        assert len((await peer.ok("tables", mine=True, finished=True))["tables"]) == 1
    assert await bo.refused("rematch") == "not_allowed"
    await newcomer.ok("rematch")
    assert newcomer.table["seats"][1]["name"] == "Watcher"
