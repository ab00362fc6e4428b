from random import Random

import pytest

from tableside_server.handlers import history as paging
from tableside_server.kit.registry import installed_games
from tests.support.peer import apply_op, catch_up, finish, step
from tests.support.playing import start


async def history(peer, **fields):
    steps, after = [], None
    while True:
        page = await peer.ok("history", after=after, **fields)
        steps += page["steps"]
        if (after := page["next"]) is None:
            return steps


def folded(steps):
    view = {}
    for each in steps:
        for op in each["ops"]:
            apply_op(view, op)
    return view


async def story_table(served):
    game = served.games["story-of-stories"]
    state = start(game, 2)
    state.leader = state.active = 0
    state.players[0].hand = ["wolf", "jester", "knight"]
    served.start_from(game, state)
    return await served.started_table(game.id)


async def place(peer, card):
    move = {"action": "place", "card": card, "notebook": "winter"}
    await peer.ok("move", prompt=peer.prompt["id"], move=move)


async def test_your_own_moves_can_be_taken_back_one_by_one_even_after_a_restart(served):
    ann, bo = await story_table(served)
    first, seq = repr([ann.view["public"], ann.view["private"], ann.prompt["moves"]]), ann.seq
    used_ids = [ann.prompt["id"], ann.prompt["id"] + 1]
    assert await ann.refused("undo") == "not_allowed"
    await place(ann, "wolf")
    await place(ann, "jester")
    await served.restart()
    ann, bo = await served.resume(ann), await served.resume(bo)
    in_flight = bo.answer()
    assert (bo.table["undo"], await bo.refused("undo")) == (0, "not_allowed")

    assert [(await ann.ok("undo"))["seq"] for _ in range(2)] == [seq + 3, seq + 4]
    assert repr([ann.view["public"], ann.view["private"], ann.prompt["moves"]]) == first
    assert (ann.table["undo"], ann.prompt["id"] in used_ids) == (None, False)
    assert await bo.refused("move", **in_flight) == "stale_prompt"
    assert len(bo.events("undone")) == 2


async def test_undo_stops_at_a_barrier(served):
    ann, _ = await story_table(served)
    await place(ann, "wolf")
    await ann.ok("move", prompt=ann.prompt["id"], move={"action": "draw"})
    assert await ann.refused("undo") == "not_allowed"


async def test_undo_stops_at_another_players_move_and_renews_every_prompt_id(served):
    ann, bo, cy = players = await served.started_table(seats=3)
    waiting_prompt = cy.prompt["id"]
    for player in (ann, bo):
        await player.ok("move", **player.answer())
    assert await ann.refused("undo") == "not_allowed"
    await bo.ok("undo")
    assert await bo.refused("undo") == await ann.refused("undo") == "not_allowed"
    await catch_up(players)
    assert cy.view["public"]["laid"] == [True, False, False]
    assert cy.prompt["id"] != waiting_prompt


@pytest.mark.parametrize("game", installed_games())
async def test_history_is_what_the_viewer_was_sent_and_at_the_end_everything(served, game):
    players, rng = await served.started_table(game), Random(4)
    watcher = await served.spectator(players[0].table["code"])
    for _ in range(12):
        mover = await step(players, rng, [watcher])
        if mover.table["undo"] is not None and rng.random() < 0.3:
            await mover.ok("undo")
            await catch_up([*players, watcher])
    for peer in [*players, watcher]:
        steps = await history(peer)
        assert folded(steps) == peer.view | {"prompt": None}
        assert all(each.keys() == {"seq", "ops", "events"} for each in steps)
        for patch in peer.pushes("patch"):
            assert steps[patch["seq"]]["events"] == patch["events"]
            assert steps[patch["seq"]]["ops"] == [op for op in patch["ops"] if op[0] != ["prompt"]]

    await finish(players, rng, [watcher])
    steps = await history(watcher, everything=True)
    assert [each["seq"] for each in steps] == list(range(watcher.seq + 1))
    assert folded(steps)["privates"] == [player.view["private"] for player in players]


async def test_history_comes_in_pages(served, monkeypatch):
    monkeypatch.setattr(paging, "HISTORY_PAGE", 2)
    ann, _ = await served.started_table()
    first, last = await ann.ok("history"), await ann.ok("history", after=0)
    assert ([s["seq"] for s in first["steps"]], first["next"]) == ([0, 1], 1)
    assert ([s["seq"] for s in last["steps"]], last["next"]) == ([1, 2], None)


@pytest.mark.parametrize("notes", [False, True])
async def test_h18_without_notes_earlier_loops_are_left_out_of_history_until_the_end(
    served, use_seed, notes
):
    use_seed(1)
    players, rng = await served.started_table("hiizuru", options={"notes": notes}), Random(1)
    (ann, _), seen = players, set()
    while ann.view["public"]["loop"] == 1:
        seen |= set(ann.view["public"]["tiles"])
        await step(players, rng)
    steps = await history(ann)
    assert folded(steps) == ann.view | {"prompt": None}
    assert [f"'{space}'" in repr(steps) for space in seen] == [notes] * len(seen)
    await finish(players, rng)
    assert (await history(ann))[0]["seq"] == 0
