"""`tableside play --plain`, as a process with a pipe for a keyboard."""

import os
import re

from tests.support import in_process
from tests.support.playing import start
from tests.support.processes import read_until

ONES = "1\n" * 3000


def final_scores(out):
    lines = out.partition("Final scores\n")[2]
    return {name: int(score) for name, score in re.findall(r"  (.*): (-?\d+)", lines)}


def deal(served, *hands):
    """Story of Stories in summer, with seat 0 to move."""
    game = served.games["story-of-stories"]
    state = start(game, len(hands))
    state.space, state.leader, state.active = 4, 0, 0
    state.deck.remove("storm")
    for player, hand in zip(state.players, hands, strict=True):
        player.hand = hand
    served.start_from(game, state)


async def test_ones_get_through_the_menus_with_no_flags(served):
    served.games = {"showdown": served.games["showdown"]}
    await served.restart()
    status, out, _ = await in_process.run("play", served.url, typed="x\n0\n99\n" + ONES)
    assert (status, len(final_scores(out))) == (0, 2)
    assert out.count("Type a number from 1 to") == 3


async def test_each_question_takes_exactly_one_line(served):
    flags = [served.url, "--plain", "--game", "showdown", "--bots", 1]
    assert (await in_process.run("play", *flags, typed="1\n2\n1"))[0] == 0
    status, _, err = await in_process.run("play", *flags, typed="1\n2\n")
    assert (status, err) == (1, "tableside: The input ended before the game did.\n")


async def test_a_link_pasted_in_place_of_a_code_finds_its_table(served, processes):
    (ann,) = await served.open_table(people=1)
    code = ann.table["code"]
    bo = await processes.start("play", served.url, "--table", f"http://{served.url}/t/{code}")
    assert f"Table {code}" in await read_until(bo, "Table ")


async def test_storm_can_be_typed_out_of_turn_and_is_never_asked_about(served, processes):
    deal(served, ["wolf"], ["storm"])
    (ann,) = await served.open_table("story-of-stories", people=1)
    bo = await processes.start("play", served.url, "--plain", "--table", ann.table["code"])
    await read_until(bo, "Table ")
    await ann.ok("start")
    assert "1." not in await read_until(bo, "type storm")
    bo.stdin.write(b"storm\n")
    await read_until(bo, "played the Storm!")
    await ann.catch_up()
    assert (ann.view["public"]["storm_used"], ann.view["public"]["actions_left"]) == (True, 2)


async def test_what_was_typed_for_a_withdrawn_question_answers_no_other(served, processes):
    deal(served, ["wolf"], ["storm"])
    served.games["story-of-stories"].set_up(None).lands["summer"] = ["royals", "royals"]
    keys, terminal = os.openpty()
    flags = ["--plain", "--name", "Ann", "--game", "story-of-stories", "--seats", 2]
    ann = await processes.start("play", served.url, *flags, stdin=terminal)
    bo = await served.player("Bo")
    await bo.ok("join", table=(await read_until(ann, "/t/")).split("/")[-1].strip())
    await read_until(ann, "2. Put Wolf")
    os.write(keys, b"2")
    await bo.until(lambda: bo.prompt)
    await bo.ok("move", **bo.answer())
    await read_until(ann, "that question is off")
    os.write(keys, b"\nquit\n")
    assert b"Ann put" not in (await ann.communicate())[0]
    assert ann.returncode == 0
    os.close(keys)
    os.close(terminal)


async def test_a_long_list_is_narrowed_with_a_way_back(served):
    deal(served, ["jester", "knight", "royals", "wolf"], [])
    flags = [served.url, "--plain", "--name", "Ann", "--game", "story-of-stories", "--bots", 1]
    _, out, _ = await in_process.run("play", *flags, typed="2\n1\nb\n4\nAutumn\nquit\n")
    assert "2. Put a card on one of your notebooks …" in out
    assert out.count("4. Put Wolf on your …") == 2
    assert "Ann put Wolf on their autumn notebook." in out


async def test_a_name_is_a_player_who_can_come_back(served):
    play = ["play", served.url, "--plain", "--name"]
    _, out, _ = await in_process.run(
        *play, "Ann", "--game", "showdown", "--bots", 1, typed="1\nq\n"
    )
    code = re.search(r"Table (\w+)", out)[1]
    status, _, err = await in_process.run(*play, "Bo", "--table", code)
    assert (status, "Every seat at this table is taken" in err) == (1, True)
    status, out, _ = await in_process.run(*play, "Ann", typed="1\n" * 3)
    assert (status, f"1. Go back to {code}" in out) == (0, True)


async def test_a_server_that_has_lost_its_data_gets_a_new_player(served, tmp_path):
    play = ["play", served.url, "--name", "Ann", "--game", "showdown", "--bots", 1]
    await in_process.run(*play, typed=ONES)
    served.folder = tmp_path / "empty"
    await served.restart()
    status, out, _ = await in_process.run(*play, typed=ONES)
    assert (status, "start as a new player" in out) == (0, True)


async def test_the_table_can_be_run_line_by_line(served, processes, tmp_path):
    play = ["play", served.url, "--plain", "--name"]
    flags = ["--game", "showdown", "--seats", 4, "--unlisted", "--table-password", "abc"]
    ann = await processes.start(*play, "Ann", *flags, "--clock", 60)
    code = (await read_until(ann, "/t/")).split("/")[-1].strip()
    bo = await served.player("Bo")
    await bo.ok("join", table=code, password="abc")
    for typed, then in [
        ("say Hello, [b]Bo", "<Ann> Hello, [b]Bo"),
        ("say one\ttwo \u3000", "<Ann> one two"),
        ("resize\n1", "Lay a card"),
        ("1", "Waiting for Bo"),
        ("undo", "took back a move"),
        ("pause", "The clock is paused"),
        ("device", "--claim"),
    ]:
        ann.stdin.write(f"{typed}\n".encode())
        out = await read_until(ann, then)
    await bo.ok("leave")
    file = tmp_path / "game.json"
    claim = ["--claim", out.split()[-1], "--export", file]
    status, out, _ = await in_process.run(*play, "Phone", *claim, typed=ONES)
    assert (status, final_scores(out).keys(), file.exists()) == (0, {"Ann", "Bo"}, True)
    assert b"moved to another device" in (await ann.communicate())[0]
    again = await processes.start(*play, "Phone", "--table", code, "--rematch")
    await read_until(again, "Still to come: Bo")


async def test_alone_against_bots_there_are_hints(served):
    _, out, _ = await in_process.run(
        "play", served.url, "--game", "showdown", "--bots", 1, typed="hint\n"
    )
    assert "A bot would choose: Lay the" in out


async def test_mistakes_get_one_clear_line(served):
    for flags, cause in [
        (["--game", "chess"], "no game 'chess'"),
        (["--game", "showdown", "--seats", 2, "--bots", 2], "room for 1"),
        (["--game", "showdown", "--bots", 9], "2 to 4 players, not 10"),
        (["--game", "showdown", "--seats", 2], "input ended"),
        (["--watch"], "needs a table"),
        (["--table", "NOPE"], "no table 'NOPE'"),
        (["--name", "\x1b[31m"], "control character"),
    ]:
        status, _, err = await in_process.run("play", served.url, *flags)
        assert (status, err.count("\n"), cause in err) == (1, 1, True), err
    await served.stop()
    status, _, err = await in_process.run("play", served.url)
    assert (status, err.count("\n"), "tableside serve" in err) == (1, 1, True)
