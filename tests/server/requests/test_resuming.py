"""Several connections, several movers, and late arrivals."""

import asyncio
from random import Random

import pytest

from tableside_server.kit.registry import installed_games
from tests.support.peer import catch_up, step
from tests.support.playing import start
from tests.support.proxy import Proxy
from tests.support.served import eventually


async def test_resuming_works_while_the_old_socket_lingers_and_its_close_changes_nothing(served):
    ann, bo = await served.started_table()
    room = served.rooms[ann.table["code"]]
    async with Proxy(served.port) as proxy:
        old = await served.connect(port=proxy.port)
        await old.hello(token=ann.token)
        await old.ok("join", table=room.code)
        await ann.socket.close()
        proxy.swallow(up=True, down=True)

        new = await served.resume(old)
        await new.ok("move", **new.answer())
        await eventually(lambda: len(room.audience.at_seat(0)) == 2)
        await bo.catch_up()
        heard = len(bo.messages)
        proxy.cut()
        await eventually(lambda: len(room.audience.at_seat(0)) == 1)
    await bo.catch_up()
    assert [message["type"] for message in bo.messages[heard:]] == ["ok"]
    await bo.ok("move", **bo.answer())
    await new.catch_up()
    await new.ok("move", **new.answer())


@pytest.mark.parametrize(
    ("second_choice", "outcomes"), [(0, [None, None]), (1, [None, "stale_prompt"])]
)
async def test_two_tabs_racing_give_one_move(served, second_choice, outcomes):
    laptop, _ = await served.started_table()
    phone, seq = await served.resume(laptop), laptop.seq
    replies = await asyncio.gather(
        laptop.ask("move", **laptop.answer(0)), phone.ask("move", **phone.answer(second_choice))
    )
    assert sorted((reply.get("code") for reply in replies), key=str) == outcomes
    await catch_up([laptop, phone])
    assert laptop.seq == phone.seq == seq + 1
    assert laptop.view == phone.view


async def test_when_all_seats_answer_at_once_each_gets_one_reply_and_each_lands(served):
    players = await served.started_table(seats=4)
    for finished_rounds in range(3):
        seq, answers = players[0].seq, [player.answer() for player in players]
        asked = (p.ok("move", **answer) for p, answer in zip(players, answers, strict=True))
        replies = await asyncio.gather(*asked)
        await catch_up(players)
        assert sorted(reply["seq"] for reply in replies) == list(range(seq + 1, seq + 5))
        spent = players[0].view["public"]["spent"][4 * finished_rounds :]
        assert spent == [answer["move"]["card"] for answer in answers]
    assert players[0].table["status"] == "finished"


@pytest.mark.parametrize("game", installed_games())
async def test_a_late_joiner_sees_what_the_patches_built_at_every_step(served, game):
    players, rng = await served.started_table(game), Random(2)
    code = players[0].table["code"]
    watcher, late = await served.spectator(code), await served.player(token=players[1].token)
    while players[0].table["status"] == "playing":
        await step(players, rng, [watcher])
        for kind, follower in [("join", players[1]), ("watch", watcher)]:
            await late.ok(kind, table=code)
            assert (late.seq, late.view) == (follower.seq, follower.view)
    assert len(watcher.table["result"]["scores"]) == 2


async def test_a_prompt_keeps_its_id_until_it_is_answered_or_changes(served):
    game = served.games["story-of-stories"]
    state = start(game, 2)
    state.space, state.leader, state.active = 4, 0, 0
    state.lands.update(spring=["wolf", "witch"], summer=["knight", "jester"])
    state.deck.remove("storm")
    state.players[1].hand.append("storm")
    served.start_from(game, state)
    ann, bo = await served.started_table(game.id)
    storm, first = bo.answer(), ann.answer()
    assert (bo.prompt["optional"], ann.table["waiting"]) == (True, [0])

    await ann.ok("move", **first)
    await bo.catch_up()
    assert bo.answer() == storm
    in_flight = ann.answer()
    assert in_flight["prompt"] != first["prompt"]

    await bo.ok("move", **storm)
    assert bo.prompt is None
    assert await ann.refused("move", **in_flight) == "stale_prompt"
    assert ann.prompt["args"]["lands"]["spring"] == ann.view["public"]["lands"]["spring"]
