"""Prompts that several seats race to answer, with Hiizuru's fight as the example."""

import asyncio

from msgspec.structs import replace as but

from tableside_server.settings import PEOPLE_FIRST_SECONDS
from tests.support.peer import catch_up
from tests.support.playing import start


async def fight(served, seats, people, strength):
    """Everyone attacks for 4, and every oni has that strength."""
    game = served.games["hiizuru"]
    hero = but(game.pack.heroes["kintaro"], power=4, dice=0, effects=())
    oni = {
        name: but(oni, strength=[strength] * 4, traits=()) for name, oni in game.pack.oni.items()
    }
    state = start(
        game, seats, pack=but(game.pack, heroes=game.pack.heroes | {"kintaro": hero}, oni=oni)
    )
    state.step = "fight"
    for player in state.players:
        player.hero = "kintaro"
    served.start_from(game, state)
    return await served.started_table(game.id, seats, people)


async def race(players):
    replies = await asyncio.gather(*(player.ask("move", **player.answer()) for player in players))
    await catch_up(players)
    return sorted(reply.get("code", "ok") for reply in replies)


async def test_h12_two_attacks_at_once_both_land(served):
    players = await fight(served, seats=3, people=3, strength=9)
    assert await race(players[:2]) == ["ok", "ok"]
    assert (players[0].view["public"]["total"], players[0].table["waiting"]) == (8, [2])


async def test_h12_when_one_of_two_attacks_fells_the_oni_the_other_is_stale(served):
    players = await fight(served, seats=2, people=2, strength=4)
    assert await race(players) == ["ok", "stale_prompt"]
    public = players[0].view["public"]
    assert (public["beaten"], public["total"], players[0].table["waiting"]) == (1, 0, [0, 1])


async def test_h12_bots_give_people_a_bounded_time_to_go_first(served):
    (ann,) = await fight(served, seats=3, people=1, strength=12)
    served.clock.advance(PEOPLE_FIRST_SECONDS - 0.01)
    await ann.ok("sync")
    assert ann.table["waiting"] == [0, 1, 2]
    served.clock.advance(0.01)
    await ann.until(lambda: ann.table["waiting"] == [0])

    await ann.ok("move", **ann.answer())
    await ann.ok("sync")
    assert (ann.view["public"]["beaten"], ann.table["waiting"]) == (1, [0, 1, 2])


async def test_h12_bots_wait_no_longer_once_the_people_have_gone(served):
    (ann,) = await fight(served, seats=3, people=1, strength=12)
    await ann.ok("move", **ann.answer())
    await ann.until(lambda: ann.view["public"]["beaten"] == 1)
    assert served.clock.now == 0
