"""Choosing seats, invitations, resigning, and keeping order."""

from random import Random

import pytest

from tableside_protocol.view import Result
from tableside_server.commands.local_network import set_lan_address
from tableside_server.tables.results import played_out
from tests.support.peer import catch_up, finish
from tests.support.served import GAMES


def names(peer):
    return [seat and seat["name"] for seat in peer.table["seats"]]


async def finished(served, **fields):
    players = await served.started_table(**fields)
    await players[0].ok("end")
    await catch_up(players)
    return players


async def test_a_guest_takes_a_free_seat_and_only_the_host_moves_people(served):
    ann, bo = await served.open_table(seats=3, people=2)
    await bo.ok("swap_seats", seat=1, to=2)
    assert await bo.refused("swap_seats", seat=2, to=0) == "not_allowed"
    assert await bo.refused("swap_seats", seat=0, to=1) == "not_allowed"
    assert await bo.refused("swap_seats", seat=2, to=-1) == "bad_request"
    await ann.ok("swap_seats", seat=0, to=2)
    await bo.catch_up()
    assert (names(bo), bo.view["you"], ann.view["you"]) == (["Bo", None, "Ann"], 0, 2)
    assert (bo.table["host"], bo.pushes("presence")[-1]["connected"]) == (2, [True, False, True])


async def test_after_shuffles_each_player_gets_their_own_hand(served):
    players, orders = await served.open_table(seats=4), set()
    assert await players[1].refused("shuffle_seats") == "not_allowed"
    for _ in range(12):
        await players[0].ok("shuffle_seats")
        orders.add(tuple(names(players[0])))
    await players[0].ok("start")
    await catch_up(players)
    assert len(orders) > 1
    assert [names(it)[it.view["you"]] for it in players] == ["Ann", "Bo", "Cy", "Di"]
    for player in players:
        assert (await served.resume(player)).view == player.view
    assert await players[0].refused("shuffle_seats") == "not_allowed"


async def test_a_rematch_asks_everyone_and_can_be_another_game(served):
    ann, bo, cy = await finished(served, seats=4, people=3)
    code = (await bo.ok("rematch", game="hiizuru", options={"notes": False}))["table"]
    await catch_up([ann, cy])
    assert (ann.table["rematch_game"], bo.table["invited"]) == ("hiizuru", [0, 2])
    assert bo.table["options"]["notes"] is False
    await cy.ok("decline", table=code)
    await ann.ok("rematch", game="petrichor")
    await ann.ok("decline", table=code)
    await bo.catch_up()
    assert (names(bo), "invited" in bo.table) == (["Ann", "Bo", None, "Bot 1"], False)
    assert bo.events("stayed_away") == [{"event": "stayed_away", "name": "Cy"}]


async def test_another_game_drops_bots_to_fit_but_never_people(served):
    ann, _ = await finished(served, game="petrichor", seats=5, people=2)
    await ann.ok("rematch", game="showdown")
    assert names(ann) == ["Ann", "Bo", "Bot 1", "Bot 2"]
    five = await finished(served, game="petrichor", seats=5)
    assert await five[0].refused("rematch", game="showdown") == "bad_request"


async def test_someone_who_comes_late_to_a_rematch_gets_their_seat_from_the_bot(served):
    ann, bo = await finished(served)
    code = (await ann.ok("rematch"))["table"]
    await ann.ok("start")
    await ann.ok("seat_bot", seat=1)
    assert ann.table["invited"] == [1]
    assert (await bo.ok("join", table=code, take_back=False))["seat"] == 1
    assert (bo.table["seats"][1]["bot"], "invited" in bo.table) == (False, False)


async def test_resigning_ends_a_duel_at_once(served):
    ann, bo = await served.started_table()
    await ann.ok("resign")
    await bo.catch_up()
    assert bo.table["result"] == {"winners": [1], "scores": [0, 0], "resigned": [0]}
    assert await ann.refused("resign") == "not_allowed"
    await ann.ok("rematch")
    assert not ann.table["seats"][0]["bot"]


async def test_a_bot_plays_on_for_someone_who_resigned_and_they_never_move_again(served):
    ann, bo, cy = await served.started_table(seats=3)
    answer = ann.answer()
    await ann.ok("resign")
    assert (ann.prompt, ann.table["resigned"], ann.table["host"]) == (None, [0], 1)
    await served.restart()
    ann, bo, cy = [await served.resume(each) for each in (ann, bo, cy)]
    assert (ann.view["you"], ann.prompt, ann.table["seats"][0]["bot"]) == (0, None, True)
    assert (await ann.ask("move", **answer))["type"] == "error"
    while bo.table["status"] == "playing":
        for player in (bo, cy):
            await served.settle()
            await player.catch_up()
            if player.prompt:
                await player.ok("move", **player.answer())
    await ann.catch_up()
    assert not [
        op for it in ann.pushes("patch") for op in it["ops"] if op[0] == ["prompt"] and op[1]
    ]
    assert ann.table["result"]["resigned"] == [0]
    assert ann.table["result"]["winners"] in ([1], [2], [1, 2])


@pytest.mark.parametrize(
    ("game", "winners", "expected"),
    [("showdown", [0], [2]), ("showdown", [0, 1], [1]), ("hiizuru", [], [])],
)
def test_someone_who_resigned_is_never_a_winner(game, winners, expected):
    assert played_out(GAMES[game], Result(winners, [9, 4, 6]), [0]).winners == expected


async def test_a_banned_player_stays_out_on_every_device_after_a_restart_and_a_rematch(served):
    ann, bo = await served.open_table()
    code, link = ann.table["code"], (await bo.ok("link_device"))["code"]
    await ann.ok("free_seat", seat=1, ban=True)
    await served.restart()
    ann, phone = await served.resume(ann), await served.player(device_code=link)
    assert [await phone.refused(it, table=code) for it in ("join", "watch")] == ["not_allowed"] * 2
    for request in ("add_bot", "start", "end", "rematch"):
        await ann.ok(request)
    assert await phone.refused("watch", table=ann.table["code"]) == "not_allowed"
    await ann.ok("set_table", lift_bans=True)
    await phone.ok("watch", table=ann.table["code"])


async def test_the_host_sees_removes_and_bans_a_spectator_by_the_who_of_their_chat(served):
    ann, bo = await served.started_table()
    code = ann.table["code"]
    pest, quiet = await served.spectator(code), await served.spectator(code)
    await pest.ok("chat", text="Boo")
    who = pest.pushes("chat")[0]["lines"][0]["who"]
    watching = (await bo.ok("spectators"))["spectators"]
    assert (len(watching), {"who": who, "name": "Watcher"} in watching) == (2, True)
    assert await bo.refused("remove_spectator", who=who) == "not_allowed"
    await ann.ok("remove_spectator", who=who)
    await pest.ok("watch", table=code)
    await served.hang_up(bo)
    await pest.ok("propose", kind="seat", seat=1)
    await pest.ok("detach")
    await ann.ok("remove_spectator", who=who, ban=True)
    assert "proposal" not in ann.table
    assert await pest.refused("watch", table=code) == "not_allowed"
    await quiet.catch_up()
    assert [it["reason"] for it in pest.pushes("detached")] == ["removed"]
    assert quiet.pushes("detached") == []


async def test_who_holds_through_a_rematch_and_differs_at_another_table(served):
    ann, _ = await finished(served)
    for request, fields in [("rematch", {}), ("create", {"game": "showdown", "seats": 2})]:
        await ann.ok("chat", text="Hi")
        await ann.ok(request, **fields)
    await ann.ok("chat", text="Hi")
    first, rematch, other = (push["lines"][0]["who"] for push in ann.pushes("chat"))
    assert first == rematch != other


async def test_closing_to_spectators_sends_them_away_and_keeps_the_players(served):
    ann, bo = await served.started_table()
    watcher = await served.spectator(ann.table["code"])
    assert await bo.refused("set_table", spectators=False) == "not_allowed"
    await ann.ok("set_table", spectators=False)
    assert await watcher.refused("watch", table=ann.table["code"]) == "not_allowed"
    assert (ann.table["private"], len(watcher.pushes("detached"))) == (True, 1)
    await finish([ann, await served.resume(bo)], Random(1))


async def test_for_an_hour_at_a_new_address_guests_get_their_seats_back_from_each_other(served):
    players = await served.started_table(seats=3)
    code = players[0].table["code"]
    await set_lan_address(served.app.services, "http://10.0.0.1:8765/")
    await served.restart()
    await set_lan_address(served.app.services, "http://10.0.0.2:8765/")
    bo, cy, late = [await served.spectator(code) for _ in range(3)]
    await bo.ok("propose", kind="seat", seat=1)
    assert bo.view["private"] == players[1].view["private"]
    asked = await cy.ok("propose", kind="seat", seat=2)
    assert (cy.view["you"], cy.table["proposal"]["needed"]) == (None, [1])
    await bo.ok("vote", proposal=asked["proposal"], agree=True)
    assert [it["seat"] for it in bo.table["takeovers"]] == [1, 2]

    await served.hang_up(bo, cy)
    await served.wait(3600)
    await late.ok("propose", kind="seat", seat=0)
    assert late.view["you"] is None
