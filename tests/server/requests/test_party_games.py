"""Open answers, teams, and prompts with a time of their own."""

from dataclasses import replace

import pytest

from tableside_server.commands import verify as verifying
from tableside_server.kit import Prompt
from tests.server.commands.test_verify import export
from tests.server.requests.test_clocks import seconds_left
from tests.support.nights import open_night, seat, seen
from tests.support.parley import PARLEY, Bid
from tests.support.peer import catch_up
from tests.support.served import Served


@pytest.fixture(autouse=True)
def with_parley(served):
    served.games["parley"] = PARLEY


def says(player, **move):
    return {"prompt": player.prompt["id"], "move": move}


async def bidding(players):
    for player in players:
        await player.ok("move", **says(player, action="ready"))
    await catch_up(players)


async def bid(players, *amounts):
    await bidding(players)
    for player, amount in zip(players, amounts, strict=True):
        await player.ok("move", **says(player, action="bid", amount=amount))
    await catch_up(players)


async def test_a_number_must_be_whole_and_in_range(served):
    ann, _ = players = await served.started_table("parley")
    await bidding(players)
    assert ann.prompt["open"] == {"amount": {"kind": "number", "min": 0, "max": 5000}}
    for amount in (-1, 5001, True, "7", None):
        assert await ann.refused("move", **says(ann, action="bid", amount=amount)) == "illegal_move"
    assert await ann.refused("move", **says(ann, action="bid", amount=1, more=1)) == "illegal_move"
    answer = says(ann, action="bid", amount=4999)
    assert (await ann.ok("move", **answer))["seq"] == (await ann.ok("move", **answer))["seq"]
    assert ann.view["private"] == {"bid": 4999}


async def test_a_text_is_tidied_and_the_game_can_refuse_it_with_a_reason(served):
    ann, _ = await served.started_table("parley")
    seq = ann.seq
    for word in ("", " \u200b", "x" * 13, 7):
        assert await ann.refused("move", **says(ann, action="suggest", word=word)) == "illegal_move"
    refusal = await ann.ask("move", **says(ann, action="suggest", word=" war\u202e"))
    assert (refusal["message"], ann.seq) == ("Nobody may say war.", seq)
    assert refusal["translations"] == {"ja": "「war」は禁句です。"}
    await ann.ok("move", **says(ann, action="suggest", word="a\n\x1bb"))
    assert ann.events("suggested")[0]["word"] == "a b"


async def test_a_reason_reaches_a_player_at_another_node(database, logs):
    async with Served(database=database) as a, Served(database=database) as b:
        a.games["parley"] = b.games["parley"] = PARLEY
        ann = await b.resume((await a.started_table("parley"))[0])
        refusal = await ann.ask("move", **says(ann, action="suggest", word="war"))
        assert refusal["translations"] == {"ja": "「war」は禁句です。"}


async def test_teams_are_chosen_before_the_start_and_win_together(
    served, tmp_path, monkeypatch, capsys
):
    ann, bo, cy = players = await served.open_table("parley", 3)
    assert [it["team"] for it in ann.table["seats"]] == ["red", "blue", "red"]
    assert await cy.refused("set_team", seat=1, team="red") == "not_allowed"
    assert await bo.refused("set_team", team="green") == "bad_request"
    await bo.ok("set_team", team="red")
    assert await ann.refused("start") == "not_allowed"
    await ann.ok("set_team", seat=2, team="blue")
    await ann.ok("start")
    await catch_up(players)
    assert await bo.refused("set_team", team="blue") == "not_allowed"
    await bid(players, 3, 4, 6)
    assert cy.table["result"] == {"winners": [0, 1], "scores": [7, 7, 6], "teams": ["red"]}
    monkeypatch.setattr(verifying, "installed_games", lambda: served.games)
    verifying.verify(await export(served, ann, tmp_path / "game.json"))
    assert "Playing the moves again gives" in capsys.readouterr().out
    await cy.ok("rematch")
    assert [it["team"] for it in cy.table["seats"]] == ["red", "red", "blue"]


async def test_a_teams_events_and_chat_reach_nobody_else_now_or_later(served):
    ann, bo, cy = await served.open_table("parley", 3)
    assert await ann.refused("chat", text="Early", team=True) == "not_allowed"
    await ann.ok("start")
    watcher = await served.spectator(ann.table["code"])
    assert await watcher.refused("chat", text="Psst", team=True) == "not_allowed"
    await ann.ok("chat", text="secret plan", team=True)
    await ann.ok("move", **says(ann, action="suggest", word="secret word"))
    await catch_up([bo, cy, watcher])
    await served.restart()
    later = [await served.resume(it) for it in (bo, cy)]
    for peer in later:
        await peer.ok("history")
    rows = [(await it.ok("tables", mine=True))["tables"][0] for it in later]
    assert [row["unread"] for row in rows] == [0, 1]
    for peer in (cy, later[1]):
        assert all(text in repr(peer.messages) for text in ("secret plan", "secret word"))
    assert not any("secret" in repr(peer.messages) for peer in (bo, later[0], watcher))


async def test_a_discussion_is_timed_as_a_whole_and_the_default_move_ends_it(served):
    ann, bo = await served.started_table("parley")
    assert (ann.table["clock"]["by_game"], ann.prompt["default"]) == (True, {"action": "ready"})
    for _ in range(40):
        await served.wait(1)
    await ann.ok("move", **says(ann, action="suggest", word="tea"))
    await served.restart()
    ann, bo = [await served.resume(it) for it in (ann, bo)]
    left, other = seconds_left(served, ann)
    assert 20 <= left == other <= 26
    await served.wait(left)
    await ann.catch_up()
    assert (len(ann.events("time_is_up")), seconds_left(served, ann)) == (2, [30, 30])
    await ann.ok("move", **says(ann, action="bid", amount=1))
    await served.wait(30)
    await ann.catch_up()
    assert (ann.table["result"]["scores"], ann.table["clock"]) == ([1, 0], None)


async def test_a_prompts_time_replaces_the_tables_except_over_days(served):
    for fields, seconds in [({"clock": 10}, 60), ({"clock": 86400, "slow": True}, 86400)]:
        ann, _ = await served.started_table("parley", **fields)
        assert seconds_left(served, ann) == [seconds] * 2


async def test_sixteen_play_with_bots_that_answer_from_the_list(served):
    (ann,) = await served.started_table("parley", 16, people=1)
    await ann.ok("move", **says(ann, action="ready"))
    await ann.until(lambda: ann.prompt)
    await ann.ok("move", **says(ann, action="bid", amount=1))
    await ann.until(lambda: ann.table["result"])
    assert ann.table["result"]["winners"] == list(range(0, 16, 2))


async def test_team_mates_are_not_opponents_in_a_nights_standings(served):
    _, olga, players = await open_night(served, 4)
    table = await seat(olga, players, "parley")
    await bid(players, 1, 2, 1, 2)
    assert (await seen(served, olga))["tables"][table]["points"] == [0, 100, 0, 100]


async def test_a_prompt_with_too_many_moves_is_refused_as_the_games_fault(served):
    many = Prompt("bid", [Bid(amount) for amount in range(5001)])
    served.games["parley"] = replace(PARLEY, prompt=lambda state, seat: many)
    ann, _ = await served.open_table("parley")
    assert "The game is at fault: a prompt has 5001 moves" in (await ann.ask("start"))["message"]
    await ann.ok("sync")
    assert ann.table["status"] == "open"
