"""Open answers, teams and a game's own times, in the SDK and line by line."""

import re

import pytest

from tableside_client import Client
from tableside_client.boards import Scene, seat_mark
from tableside_client.terminal.open_answers import Answer, number_in
from tableside_client.terminal.scores import standing
from tests.clients.test_drawing import shown
from tests.clients.test_remote_play import play, sign_in_as
from tests.support.parley import PARLEY

ALONE = ["--game", "parley", "--bots", 1]


@pytest.fixture
def parley(served):
    served.games["parley"] = PARLEY
    return served


def test_a_number_is_read_as_it_is_meant():
    for typed in ["1500", "1,500", "1 500", "1.500", "１，５００", "　１　５００ ", "+1'500"]:  # noqa: RUF001
        assert number_in(typed) == 1500, typed
    assert number_in("ー3") == -3
    for typed in ["", "1.5", "1,50", "0.500", "1 5", "1e3", "9" * 5000]:
        assert number_in(typed) is None, typed


def test_an_answer_follows_its_prompt_until_a_move_is_made_for_the_seat():
    move, bounds = {"action": "bid", "amount": 0}, {"kind": "number", "min": 0, "max": 9}
    prompt = {"id": 1, "key": "bid", "moves": [move], "open": {"amount": bounds}}
    answer, raised = Answer(prompt, move), prompt | {"id": 2, "moves": [move | {"amount": 5}]}
    assert answer.follow(raised, [{"event": "time_is_up", "seat": 1}], 0)
    assert (answer.prompt["id"], answer.listed["amount"]) == (2, 5)
    assert not answer.follow(raised, [{"event": "time_is_up", "seat": 0}], 0)


async def test_a_script_of_ones_finishes_the_game(parley):
    out = await play(parley, "Ann", *ALONE, typed="1\n" * 3)
    assert "If time runs out: Ready" in out
    assert re.search(r"\*\*\* Team (Red|Blue) wins! .* Ann: 1 (\(wins\) )?\[Red\]", out)


async def test_a_word_is_a_word_and_a_refusal_asks_again(parley):
    typed = "2\n\n2\nwar\nquit\n2\n[b]12\n1\n1\n5,001\nb\n1\n1 500\n"
    out = await play(parley, "Ann", *ALONE, "--lang", "ja", typed=typed)
    for wanted in ["「war」は禁句です。", "suggests quit.", "suggests [b]12.", "5,001は範囲外"]:
        assert wanted in out
    assert "The bids were 1500," in out


async def test_a_script_that_repeats_a_refused_value_gets_the_listed_one(parley):
    out = await play(parley, "Ann", *ALONE, typed="2\nwar\nwar\n1\n1\n-1\n-1\n")
    assert ("Ann suggests peace." in out, "The bids were 0," in out) == (True, True)


async def test_a_table_waits_while_a_team_is_too_small(parley):
    ann, bo = await parley.open_table("parley")
    sign_in_as(parley, ann, "Ann")
    await bo.ok("set_team", team="red")
    typed = "team green\nassign\n2\n2\n"
    out = await play(parley, "Ann", "--table", ann.table["code"], typed=typed + "1\nq\n")
    assert "each team has at least 1. Too small: Blue." in out
    assert "The teams are: Red, Blue." in out
    await bo.until(lambda: bo.table["status"] == "playing")


async def test_the_sdk_chooses_a_side_and_a_team_line_is_marked(parley):
    ann, bo = await parley.open_table("parley", seats=3, people=2)
    sign_in_as(parley, bo, "Bo")
    async with Client(parley.url, "Cy") as cy:
        await cy.join(code := ann.table["code"])
        await cy.set_team("blue")
        await ann.ok("start")
        await cy.say("Ours", team=True)
        await cy.say("Hello")
        out = await play(parley, "Bo", "--table", code, typed="teamsay Yes\nq\n")
        assert re.search(r"\[Blue only\] <Cy> Ours <Cy> Hello", out)
        async for _ in cy.updates():
            if cy.chat[2:]:
                break
        assert (cy.chat[2]["text"], cy.chat[2]["team"]) == ("Yes", "blue")


def test_sixteen_marks_differ_and_the_score_sheet_keeps_every_name_whole():
    assert len({seat_mark(seat).plain for seat in range(16)}) == 16
    seats = [{"name": f"Player{chr(65 + seat)}", "bot": False} for seat in range(16)]
    scene = Scene({"table": {"seats": seats}}, {}, None)
    earning = {"source": "bids", "reason": "", "args": {}, "pending": False}
    sheet = shown(
        standing(scene, [earning | {"seat": at, "points": 9000 + at} for at in range(16)])
    )
    assert all(it["name"] in sheet and str(9000 + at) in sheet for at, it in enumerate(seats))
