"""Tables that last for days, and the list of a player's own."""

from random import Random

import pytest

from tableside_server.handlers import home
from tableside_server.settings import HOST_GRACE_SECONDS
from tableside_server.storage.database import StoreError
from tableside_server.tables.record import Damaged
from tests.support.days import DAY, HOUR, beat_hourly, pass_hours
from tests.support.peer import catch_up, finish, step


@pytest.fixture(autouse=True)
def _hourly(monkeypatch):
    beat_hourly(monkeypatch)


@pytest.fixture
def told(served, monkeypatch):
    """Call it for the notices that were stored since the last call, as (kind, others)."""
    notices, commit = [], type(served.app.store).commit

    def noting(store, work, done):
        notices.extend(work.save.notices if work.save else ())
        commit(store, work, done)

    def take():
        taken, notices[:] = [(it.kind, *it.others) for it in notices], []
        return taken

    monkeypatch.setattr(type(served.app.store), "commit", noting)
    return take


async def rows(served, player, **fields):
    peer = await served.player(token=player.token)
    found = (await peer.ok("tables", mine=True, **fields))["tables"]
    await peer.socket.close()
    return found


async def test_a_deadline_is_enforced_with_nobody_there_and_nothing_in_memory(served, told):
    ann, bo = await served.started_table(slow=True, clock=DAY)
    await ann.ok("move", **ann.answer())
    await served.hang_up(ann, bo)
    await pass_hours(17, served)
    assert (served.rooms, told()) == ({}, [])
    await served.restart()
    await pass_hours(6, served)
    assert (served.rooms, told()) == ({}, [("reminder", "Ann")])
    await pass_hours(1, served)
    assert told() == [("turn", "Bo"), ("turn", "Ann")]
    ann = await served.resume(ann)
    assert (ann.table["missed"], ann.table["clock"]["paused"]) == ([1], False)
    assert len(ann.view["public"]["spent"]) == 2
    bo = await served.resume(bo)
    await bo.ok("move", **bo.answer())
    assert "missed" not in bo.table


async def test_a_bot_plays_the_whole_of_a_missed_turn(served, use_seed):
    use_seed(1)
    players = await served.started_table("cryptic-nature", slow=True, clock=HOUR)
    (late,) = players[0].table["waiting"]
    await served.hang_up(*players)
    for _ in range(6):
        await pass_hours(1, served)
        (row,) = await rows(served, players[0])
        assert row["waiting"] != [late]
        (late,) = row["waiting"]
    steps = (await (await served.resume(players[0])).ok("history"))["steps"]
    assert sum(event["event"] == "timed_out" for it in steps for event in it["events"]) > 6


async def test_long_outages_are_given_back_to_a_table_that_slept_through_them(served):
    ann, bo = await served.started_table(slow=True, clock=DAY)
    deadline = ann.table["clock"]["deadlines"][0]
    await served.hang_up(ann, bo)
    for _ in range(2):
        await pass_hours(2, served)
        await served.stop()
        served.clock.advance(2 * DAY)
        await served.start()
    await pass_hours(2, served)
    (row,) = await rows(served, ann)
    assert row["deadline"] == deadline + 4000 * DAY
    assert (await served.resume(ann)).table["clock"]["deadlines"] == [row["deadline"]] * 2


async def test_a_table_that_is_looked_at_first_thing_after_a_sleep_loses_no_time(served):
    ann, _ = await served.started_table(slow=True, clock=HOUR)
    await served.wait(1)
    served.clock.now += DAY
    await ann.ok("sync")
    assert ann.table["clock"]["deadlines"][0] == served.clock.unix_ms() + 1000 * (HOUR - 1)


async def test_the_host_stays_host_and_needs_agreement_or_a_missed_deadline(served):
    ann, bo, cy = await served.started_table(seats=3, slow=True, clock=DAY)
    await served.hang_up(ann, cy)
    await served.wait(2 * HOST_GRACE_SECONDS)
    await bo.ok("move", **bo.answer())
    assert bo.table["host"] == 0
    ann = await served.resume(ann)
    for kind, fields in [("end", {}), ("seat_bot", {"seat": 2}), ("set_clock", {"seconds": 5})]:
        assert await ann.refused(kind, **fields) == "not_allowed"
    number = (await ann.ok("propose", kind="end"))["proposal"]
    await bo.ok("vote", proposal=number, agree=True)
    assert [[row["asked"] for row in await rows(served, it)] for it in (bo, cy)] == [[0], [1]]
    await ann.ok("move", **ann.answer())
    await served.hang_up(ann, bo)
    await pass_hours(25, served)
    ann, bo = await served.resume(ann), await served.resume(bo)
    await ann.ok("seat_bot", seat=2)
    await ann.ok("vote", proposal=(await bo.ok("propose", kind="end"))["proposal"], agree=True)
    assert (ann.table["status"], ann.events("abandoned")[0]["seat"]) == ("finished", 1)


async def test_a_bot_for_one_of_two_needs_their_own_word_and_of_three_the_thirds(served):
    ann, bo = await served.started_table(slow=True)
    await served.hang_up(bo)
    await ann.ok("propose", kind="bot", seat=1)
    assert ann.table["proposal"]["needed"] == [1]
    ann, bo, cy = await served.started_table(seats=3, slow=True)
    await served.hang_up(ann)
    number = (await bo.ok("propose", kind="bot", seat=0))["proposal"]
    await cy.ok("vote", proposal=number, agree=True)
    assert (cy.table["seats"][0]["bot"], cy.table["host"]) == (True, 0)


async def test_a_waiting_room_lasts_a_week_and_starts_when_it_is_full(served, told):
    (ann,) = await served.open_table(people=1, slow=True, auto_start=True)
    (other,) = await served.open_table(people=1, slow=True)
    await served.hang_up(ann, other)
    await pass_hours(7 * 24 - 1, served)
    bo = await served.player("Bo")
    await bo.ok("join", table=ann.table["code"])
    await bo.until(lambda: bo.table["status"] == "playing")
    assert (bo.table["slow"], told()) == (True, [("turn", "Bo")])
    await served.hang_up(bo)
    await pass_hours(3, served)
    assert await rows(served, other) == []


async def test_an_absent_player_is_told_once_for_a_turn_and_of_the_start_and_end(
    served, told, use_seed
):
    use_seed(3)
    ann, bo = await served.open_table("story-of-stories", slow=True)
    await served.hang_up(bo)
    await ann.ok("start")
    assert told() == [("started", "Ann")]
    await ann.ok("chat", text="hello")
    while ann.table["waiting"] == [0]:
        assert told() == []
        await ann.ok("move", **ann.answer())
    await ann.ok("set_clock", seconds=DAY)
    assert told() == [("turn", "Ann")]
    number = (await ann.ok("propose", kind="end"))["proposal"]
    assert told() == [("asked", "Ann")]
    await served.hang_up(ann)
    await (await served.resume(bo)).ok("vote", proposal=number, agree=True)
    assert told() == [("finished", "Bo")]


async def test_a_table_for_now_tells_only_of_a_seat_that_was_taken(served, told):
    ann, bo = await served.open_table()
    await served.hang_up(bo)
    await ann.ok("start")
    newcomer = await served.spectator(ann.table["code"])
    number = (await newcomer.ok("propose", kind="seat", seat=1))["proposal"]
    await ann.ok("vote", proposal=number, agree=True)
    assert told() == [("seat_taken", "Ann")]


async def test_a_row_says_who_is_waited_for_and_what_is_unread_on_any_device(served):
    ann, bo = await served.started_table(clock=60)
    await served.wait(5)
    await ann.ok("move", **ann.answer())
    for speaker in (bo, ann, bo, bo):
        await speaker.ok("chat", text="hello")
    (row,) = await rows(served, ann)
    assert (row["you"], row["waiting"], row["unread"]) == (0, [1], 2)
    now = served.clock.unix_ms()
    assert (row["changed_at"], row["deadline"]) == (now, now + 55_000)
    moved_at = ann.seq
    await bo.ok("move", **bo.answer())
    assert (await ann.ok("seen", seq=999))["since"] == moved_at
    await ann.ok("set_clock")
    await served.restart()
    assert (await rows(served, ann))[0]["unread"] == 0
    assert (await (await served.resume(ann)).ok("seen", seq=0))["since"] == moved_at + 1


async def test_finished_games_come_by_when_they_ended_a_page_at_a_time(served, monkeypatch):
    monkeypatch.setattr(home, "LOBBY_PAGE", 2)
    ann, tables = await served.player(), []
    for _ in range(3):
        tables.append((await ann.ok("create", game="showdown", seats=2))["table"])
        await ann.ok("add_bot")
    for code in (order := [tables[1], tables[2], tables[0]]):
        await served.wait(1)
        await ann.ok("join", table=code)
        await ann.ok("start")
        await ann.ok("end")
    first = await ann.ok("tables", mine=True, finished=True)
    second = await ann.ok("tables", mine=True, finished=True, after=first["next"])
    assert [row["code"] for row in first["tables"] + second["tables"]] == order[::-1]
    assert (second["next"], second["tables"][0]["result"]) == (None, ann.table["result"])


async def test_a_follower_hears_of_their_own_tables_alone(served):
    players, others = await served.started_table(), await served.started_table()
    at_home = await served.player(token=players[0].token)
    for peer in (at_home, players[0]):
        await peer.ok("follow_mine", follow=True)
    await finish(others, Random(1))
    await players[1].ok("move", **players[1].answer())
    await players[1].ok("chat", text="hello")
    await catch_up([at_home, players[0]])
    assert at_home.pushes("mine") == [{"type": "mine", "code": players[0].table["code"]}] * 2
    assert players[0].pushes("mine") == []
    await at_home.ok("follow_mine", follow=False)
    await players[1].ok("chat", text="hello")
    await at_home.catch_up()
    assert len(at_home.pushes("mine")) == 2


async def test_an_outage_that_begins_as_the_first_clock_does_is_given_back(served):
    ann, _ = await served.started_table(slow=True, clock=DAY)
    await served.stop()
    served.clock.advance(2 * DAY)
    await served.start()
    await served.restart()
    assert (await rows(served, ann))[0]["deadline"] == served.clock.unix_ms() + 1000 * DAY


async def test_a_host_gets_round_agreement_neither_by_a_false_name_nor_by_the_clock(served, told):
    ann, bo = await served.open_table(slow=True, clock=3 * DAY)
    assert await ann.refused("set_clock", seconds=5) == "not_allowed"
    await ann.ok("start")
    await served.hang_up(bo)
    puppet = await served.spectator(ann.table["code"])
    number = (await puppet.ok("propose", kind="seat", seat=1))["proposal"]
    await served.hang_up(puppet)
    await ann.ok("vote", proposal=number, agree=True)
    assert told() == [("seat_taken", "Ann"), ("turn", "Ann")]
    await (await served.resume(puppet)).ok("leave")
    assert await ann.refused("end") == "not_allowed"
    await served.resume(bo)
    assert told()[-1] == ("seat_taken_back", "Ann")


async def test_anyone_can_start_a_clock_that_an_absent_host_left_stopped(served):
    ann, bo = await served.started_table(slow=True)
    assert await bo.refused("set_clock", seconds=HOUR) == "not_allowed"
    await bo.ok("set_clock", seconds=DAY)
    assert await bo.refused("set_clock", seconds=2 * DAY) == "not_allowed"
    assert await bo.refused("pause", paused=True) == "not_allowed"
    await ann.ok("pause", paused=True)
    await bo.ok("pause", paused=False)


async def test_someone_who_is_back_after_a_missed_deadline_has_a_say_again(served):
    players = await served.started_table(seats=3, slow=True, clock=HOUR)
    for player in players[:2]:
        await player.ok("move", **player.answer())
    await served.hang_up(*players)
    await pass_hours(1, served)
    ann, bo, cy = [await served.resume(each) for each in players]
    number = (await ann.ok("propose", kind="end"))["proposal"]
    await cy.ok("move", **cy.answer())
    await bo.ok("vote", proposal=number, agree=True)
    assert bo.table["proposal"]["needed"] == [1, 2]


async def test_a_turn_that_is_undone_and_ended_again_is_told_once(served, told, use_seed):
    use_seed(3)
    ann, bo = await served.open_table("petrichor", slow=True)
    await ann.ok("start")
    rng = Random(1)
    while (ann.table["undo"], ann.table["waiting"]) != (0, [1]):
        await step([ann, bo], rng)
    last = next(it for it in reversed(ann.requests) if it["type"] == "move")["move"]
    await served.hang_up(bo)
    for seconds, expected in [(0, 1), (60, 0), (600, 1)]:
        await ann.ok("undo")
        await served.wait(seconds)
        await ann.ok("move", prompt=ann.prompt["id"], move=last)
        assert len(told()) == expected


@pytest.mark.parametrize(
    ("fault", "is_put_off"), [(StoreError("Just this once."), False), (Damaged("torn"), True)]
)
async def test_a_deadline_is_put_off_for_a_fault_of_the_table_but_not_of_the_store(
    served, fault, is_put_off
):
    ann, bo = await served.started_table(slow=True, clock=400)
    deadline = ann.table["clock"]["deadlines"][0]
    await served.hang_up(ann, bo)

    async def is_enforced_after(seconds):
        for _ in range(3):  # The server goes round once in each.
            await served.wait(seconds / 3)
        (row,) = await rows(served, ann)
        return row["deadline"] != deadline

    assert not await is_enforced_after(399)
    served.hold_next_save(after_writing=False).fail(fault)
    assert await is_enforced_after(3) != is_put_off
    assert await is_enforced_after(60)
