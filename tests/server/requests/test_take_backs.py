"""Going back to the start of a turn, when everyone agrees."""

import json
from random import Random

import pytest

from tableside_server.commands import verify as verifying
from tableside_server.commands.verify import verify
from tableside_server.kit.registry import installed_games
from tableside_server.tables.audit import Unfair
from tests.server.commands.test_verify import export
from tests.support.peer import catch_up, finish, step


def boards(players):
    return [
        (it.view["public"], it.view["private"], it.prompt and it.prompt["moves"]) for it in players
    ]


async def take_back(players, asker):
    number = (await asker.ok("propose", kind="take_back"))["proposal"]
    asked = dict(asker.table["proposal"])
    for other in players:
        if other is not asker:
            await other.ok("vote", proposal=number, agree=True)
    await catch_up(players)
    return asked


@pytest.mark.parametrize("game", installed_games())
async def test_the_game_stands_as_it_did_and_still_verifies(
    served, tmp_path, capsys, use_seed, game
):
    use_seed(2)
    players, rng, before = await served.started_table(game, take_backs=True), Random(3), {}
    for turn in range(4):
        for _ in range(5):
            before[players[0].seq + 1] = json.dumps(boards(players))
            mover = await step(players, rng)
        if turn == 2:
            await served.restart()
            seat, players = players.index(mover), [await served.resume(it) for it in players]
            mover = players[seat]
        ids = [it.prompt and it.prompt["id"] for it in players]
        asked = await take_back(players, mover)
        event = mover.pushes("patch")[-1]["events"][-1]
        assert event["event"] == "taken_back" + "_revealed" * asked["revealed"]
        assert json.loads(json.dumps(boards(players))) == json.loads(before[event["to"]])
        assert not any(
            it.prompt and it.prompt["id"] == was for it, was in zip(players, ids, strict=True)
        )
    await finish(players, rng)
    verify(await export(served, players[0], tmp_path / "game.json"))
    out = capsys.readouterr().out
    assert (out.count("went back to step"), "Playing the moves again gives" in out) == (4, True)


async def test_a_reveal_is_named_in_the_request_and_cannot_be_hidden_from_verify(
    served, tmp_path, monkeypatch
):
    monkeypatch.setattr(verifying, "installed_games", lambda: served.games)
    ann, bo = players = await served.started_table(take_backs=True)
    await ann.ok("move", **ann.answer())
    asked = await take_back(players, ann)
    assert (asked["moves"], asked["revealed"], asked["needed"]) == (1, False, [1])
    assert await ann.refused("propose", kind="take_back") == "not_allowed"
    for player in players:
        await player.ok("move", **player.answer())
    asked = await take_back(players, ann)
    assert (asked["moves"], asked["revealed"]) == (2, True)
    assert bo.view["public"]["spent"] == []

    await bo.ok("resign")
    file = await export(served, ann, tmp_path / "game.json")
    verify(file)
    file.write_text(
        file.read_text().replace('"event":"taken_back_revealed"', '"event":"taken_back"')
    )
    with pytest.raises(Unfair, match="hides that something had been revealed"):
        verify(file)


async def test_a_refusal_or_a_move_ends_the_request_and_one_yes_is_not_enough(served):
    ann, bo, cy = await served.started_table(seats=3, take_backs=True)
    await ann.ok("move", **ann.answer())
    number = (await ann.ok("propose", kind="take_back"))["proposal"]
    await bo.ok("vote", proposal=number, agree=True)
    await cy.ok("vote", proposal=number, agree=False)
    number = (await ann.ok("propose", kind="take_back"))["proposal"]
    await bo.ok("vote", proposal=number, agree=True)
    await cy.ok("move", **cy.answer())
    await served.restart()
    cy = await served.resume(cy)
    assert await cy.refused("vote", proposal=number, agree=True) == "not_found"
    assert cy.view["public"]["laid"] == [True, False, True]


async def test_bots_wait_for_the_vote_and_always_agree(served):
    await served.restart(bot_delay_ms=700)
    ann, bo = await served.started_table(seats=3, people=2, take_backs=True)
    await ann.ok("move", **ann.answer())
    number = (await ann.ok("propose", kind="take_back"))["proposal"]
    await served.wait(10)
    await bo.ok("vote", proposal=number, agree=True)
    assert bo.view["public"]["laid"] == [False] * 3

    (alone,) = await served.started_table(people=1, take_backs=True)
    await alone.ok("move", **alone.answer())
    await served.wait(10)
    await alone.ok("propose", kind="take_back")
    assert (alone.view["public"]["spent"], len(alone.events("taken_back_revealed"))) == ([], 1)


async def test_a_table_can_forbid_them_and_only_before_the_start(served):
    ann, _ = await served.open_table(take_backs=True)
    await ann.ok("set_table", take_backs=False)
    await ann.ok("start")
    await ann.ok("move", **ann.answer())
    assert await ann.refused("set_table", take_backs=True) == "not_allowed"
    assert await ann.refused("propose", kind="take_back") == "not_allowed"


async def test_an_undone_move_is_not_counted(served):
    ann, _ = await served.started_table(take_backs=True)
    await ann.ok("move", **ann.answer())
    await ann.ok("undo")
    assert await ann.refused("propose", kind="take_back") == "not_allowed"
