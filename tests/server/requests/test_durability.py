"""No acknowledged move is lost, and none is played twice."""

import asyncio
import threading
from dataclasses import replace
from random import Random

import pytest
from msgspec.structs import replace as but
from websockets.exceptions import ConnectionClosed

from tableside_server.settings import RETRY_SECONDS, STORE_SECONDS
from tableside_server.storage.database import OutcomeUnknown, StoreError
from tableside_server.storage.sqlite import Sqlite
from tests.support import showdown
from tests.support.peer import catch_up, step
from tests.support.proxy import Proxy
from tests.support.served import eventually
from tests.support.showdown import SHOWDOWN


async def resend_applies_once(served, old, answer, seq):
    new = await served.resume(old)
    for _ in range(2):
        assert (await new.ok("move", **answer))["seq"] == new.seq == seq + 1
    assert new.view["private"]["laid"] == [answer["move"]["card"]]


async def test_nobody_sees_a_change_before_it_is_stored(served):
    ann, bo = await served.started_table()
    late, seq = await served.player(), ann.seq
    hold = served.hold_next_save(after_writing=False)
    await ann.post("move", **ann.answer())
    await hold.reached.wait()
    await late.post("watch", table=ann.table["code"])
    await (await late.socket.ping())
    await bo.catch_up()
    assert bo.seq == seq

    hold.fail(StoreError("The disk is full."))
    assert (await ann.reply())["code"] == "unavailable"
    await late.reply()
    assert (ann.seq, late.seq, late.view["public"]["laid"]) == (seq, seq, [False, False])
    assert (await ann.ok("move", **ann.answer(1)))["seq"] == seq + 1


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the move is lost", "the reply is lost"])
async def test_a_cut_link(served, lost):
    ann, bo = await served.started_table()
    answer, seq = ann.answer(), ann.seq
    async with Proxy(served.port) as proxy:
        cut = await served.connect(port=proxy.port)
        await cut.hello(token=ann.token)
        await cut.ok("join", table=ann.table["code"])
        proxy.swallow(**{lost: True})
        await cut.post("move", **answer)
        await proxy.swallowed.wait()
    await bo.catch_up()
    assert bo.seq == seq + (lost == "down")
    await resend_applies_once(served, ann, answer, seq)


@pytest.mark.parametrize("after_writing", [False, True])
async def test_a_write_in_doubt_closes_the_table_without_a_reply(served, after_writing):
    ann, bo = await served.started_table()
    elsewhere, _ = await served.started_table()
    answer, seq = ann.answer(), ann.seq
    hold = served.hold_next_save(after_writing=after_writing)
    await ann.post("move", **answer)
    await hold.reached.wait()
    hold.fail(OutcomeUnknown("I/O error"))
    for peer in (ann, bo):
        with pytest.raises(ConnectionClosed, match="1011"):
            await peer.receive()
    await elsewhere.ok("move", **elsewhere.answer())
    await resend_applies_once(served, ann, answer, seq)


@pytest.mark.parametrize("is_stored", [False, True])
async def test_a_write_that_takes_too_long_is_in_doubt(served, monkeypatch, is_stored):
    ann, bo = await served.started_table()
    answer, seq = ann.answer(), ann.seq
    reached, released, real = threading.Event(), threading.Event(), Sqlite.commit

    def slow(db):
        monkeypatch.setattr(Sqlite, "commit", real)
        reached.set()
        released.wait()
        (real if is_stored else Sqlite.roll_back)(db)

    monkeypatch.setattr(Sqlite, "commit", slow)
    await ann.post("move", **answer)
    await eventually(reached.is_set)
    served.clock.advance(STORE_SECONDS)
    for peer in (ann, bo):
        with pytest.raises(ConnectionClosed, match="1011"):
            await peer.receive()
    released.set()
    await resend_applies_once(served, ann, answer, seq)


async def test_a_restart_at_any_step_changes_no_view_seq_or_prompt_id(served):
    players, rng = await served.started_table(), Random(3)
    while players[0].table["status"] == "playing":
        mover = players[rng.choice(players[0].table["waiting"])]
        answer, other_answer = mover.answer(0), mover.answer(1)
        seq = (await mover.ok("move", **answer))["seq"]
        await catch_up(players)
        await served.restart()
        back = [await served.resume(player) for player in players]
        assert [(p.seq, p.view) for p in back] == [(p.seq, p.view) for p in players]

        players, mover = back, back[mover.view["you"]]
        assert (await mover.ok("move", **answer))["seq"] == mover.seq == seq
        assert await mover.refused("move", **other_answer) == "stale_prompt"


async def test_a_bots_move_does_not_make_a_players_last_move_forgotten(served):
    ann, bo = await served.started_table()
    answer = ann.answer()
    seq = (await ann.ok("move", **answer))["seq"]
    await ann.ok("leave")
    await bo.ok("move", **bo.answer())
    await bo.until(lambda: bo.table["waiting"] == [1])
    assert (await (await served.resume(ann)).ok("move", **answer))["seq"] == seq


async def test_bots_carry_on_after_a_restart_with_nobody_there(served, logs):
    await served.restart(bot_delay_ms=1000)
    (ann,) = await served.started_table(people=1)
    await ann.ok("leave")
    await served.restart(bot_delay_ms=0)
    await eventually(lambda: "game finished" in [line["event"] for line in logs])


async def test_a_table_keeps_its_pack_and_a_rules_fix_arrives_as_one_patch(served, tmp_path):
    players = await served.started_table()
    ann = await step(players, Random(1))
    fixed = replace(SHOWDOWN, public=lambda s: but(showdown.public(s), note=s.pack.cards))
    fixed.__dict__["pack"] = showdown.Pack(cards=99)
    served.games[fixed.id] = fixed
    for _ in range(2):
        await served.restart()
        back = await served.resume(ann)
        assert (back.seq, back.view["public"]["note"]) == (ann.seq + 1, 40)
    assert (await back.ok("describe", game=fixed.id))["pack"] == {"cards": 99}
    assert (await back.ok("describe", game=fixed.id, table=ann.table["code"]))["pack"][
        "cards"
    ] == 40


def failing_while(broken):
    def apply(state, seat, move):
        showdown.apply(state, seat, move)
        if broken:
            raise KeyError(f"the secret deck {state.deck}")

    return replace(SHOWDOWN, apply=apply)


async def test_a_game_that_raises_refuses_the_move_and_harms_nothing(served, logs):
    served.games["showdown"] = failing_while(broken := [True])
    ann, _ = await served.started_table()
    elsewhere = await served.started_table("story-of-stories")
    before = ann.seq, repr(ann.view)
    assert await ann.refused("move", **ann.answer()) == "unavailable"
    await ann.ok("sync")
    assert (ann.seq, repr(ann.view)) == before
    await step(elsewhere, Random(1))

    (fault,) = [line for line in logs if line["log_level"] == "error"]
    assert fault["error"] == "KeyError"
    assert "secret" not in repr([logs, ann.messages])
    broken.clear()
    await ann.ok("move", **ann.answer())


async def test_a_bot_whose_move_was_not_stored_tries_again(served, logs):
    await served.restart(bot_delay_ms=1000)
    (ann,) = await served.started_table(people=1)
    served.hold_next_save(after_writing=False).fail(StoreError("Just this once."))
    await served.wait(1)
    assert (logs[-1]["event"], ann.table["waiting"]) == ("the store failed", [0, 1])
    for seconds in (RETRY_SECONDS, 1):
        await served.wait(seconds)
    await ann.until(lambda: ann.table["waiting"] == [0])


async def test_stopping_lets_a_move_under_way_be_stored_and_answered(served):
    ann, _ = await served.started_table()
    hold = served.hold_next_save(after_writing=False)
    await ann.post("move", **ann.answer())
    await hold.reached.wait()
    stopping = asyncio.create_task(served.stop())
    await eventually(lambda: served.app.tasks.stopping)
    hold.release()
    assert (await ann.reply())["type"] == "ok"
    await stopping
    await ann.socket.wait_closed()
    assert ann.socket.close_code == 1001
