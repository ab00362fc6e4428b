"""Nothing piles up."""

from random import Random

import pytest

from tableside_server.rooms.cleanup import A_DAY_MS
from tableside_server.settings import SWEEP_SECONDS
from tableside_server.storage import queries
from tests.support.peer import finish
from tests.support.served import Hold, eventually

A_DAY = A_DAY_MS / 1000


async def skip(served, seconds):
    """With nobody connected."""
    await served.stop()
    served.clock.advance(seconds)
    await served.start()
    await eventually(lambda: not served.app.is_busy)


async def test_open_tables_last_a_day_finished_ones_as_the_host_says_and_games_for_ever(served):
    await served.restart(keep_days=7)
    (waiting,) = await served.open_table(people=1)
    playing, _ = await served.started_table()
    await finish(finished := await served.started_table(), Random(1))
    codes = [peer.table["code"] for peer in (waiting, playing, finished[0])]
    for seconds, kept in [
        (A_DAY - 1, [True, True, True]),
        (2, [False, True, True]),
        (6 * A_DAY - 2, [False, True, True]),
        (2, [False, True, False]),
    ]:
        await skip(served, seconds)
        assert [await served.app.store.read(queries.has_table, code) for code in codes] == kept
    assert (await (await served.connect()).hello(token=playing.token))["seated"] == [codes[1]]
    await (await served.resume(playing)).ok("move", **playing.answer())


async def test_a_running_server_sweeps_but_spares_a_table_that_someone_is_at(served):
    (gone,), (patient,) = [await served.open_table(people=1) for _ in range(2)]
    await skip(served, A_DAY - 1)
    patient = await served.resume(patient)
    await served.wait(SWEEP_SECONDS)
    assert [t["code"] for t in (await patient.ok("tables"))["tables"]] == [patient.table["code"]]
    assert await patient.refused("join", table=gone.table["code"]) == "not_found"


@pytest.mark.parametrize(("held_at", "outcome"), [("listing", None), ("removal", "not_found")])
async def test_a_join_during_the_teardown_either_saves_the_table_or_finds_none(
    served, held_at, outcome
):
    (ann,) = await served.open_table(people=1)
    await skip(served, A_DAY - 1)
    served.clock.advance(SWEEP_SECONDS - 1)
    bo, store = await served.player("Bo"), served.app.store
    if held_at == "removal":
        hold = served.hold_next_save(after_writing=True)
    else:
        hold, read = Hold(), store.read

        async def held(query, *args):
            result = await read(query, *args)
            if query is queries.expired_tables:
                hold.reached.set()
                await hold.released
            return result

        store.read = held
    served.clock.advance(1)
    await hold.reached.wait()
    await bo.post("join", table=ann.table["code"])
    await eventually(lambda: served.rooms)
    await (await bo.socket.ping())
    hold.release()
    assert (await bo.reply()).get("code") == outcome
    await eventually(lambda: not served.app.is_busy)
    assert await store.read(queries.has_table, ann.table["code"]) == (outcome is None)
