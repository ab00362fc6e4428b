from pathlib import Path
from random import Random

import pytest

from tableside_protocol import TablesideError
from tableside_protocol.game_file import read_game_file
from tableside_server import offline
from tableside_server.arena import bout
from tableside_server.arena.entrants import command_of, read_bots, rotations
from tableside_server.arena.functions import Function
from tableside_server.arena.outcome import Forfeited
from tableside_server.arena.report import paired_win_rate, win_rate
from tableside_server.games.story_of_stories import GAME
from tests.support import in_process
from tests.support.arena import move_in, simulate, verified


@pytest.fixture(autouse=True)
def beside_the_bots(tmp_path, monkeypatch):
    move_in(tmp_path, monkeypatch)


def test_a_command_keeps_its_quoted_commas():
    bots = read_bots(GAME, ["normal, cmd:sh -c 'a,b' \"c,d\" e\\,f,mine:first", "easy"])
    assert [bots[0], *bots[2:]] == ["normal", "mine:first", "easy"]
    assert command_of(bots[1]) == ["sh", "-c", "a,b", "c,d", "e,f"]


@pytest.mark.parametrize(
    ("bots", "cause"),
    [("cmd:", "Give a command"), ("cmd:sh 'a", "open"), ("cmd:./no", "Can't run")],
)
def test_a_bad_command_is_named(bots, cause):
    with pytest.raises(TablesideError, match=cause):
        read_bots(GAME, [bots])


def test_a_function_that_is_not_there_is_a_mistake_and_not_a_forfeit():
    said = "tableside: mine has no function 'last'.\n"
    assert in_process.call("simulate", GAME.id, "--bots", "mine:last") == (1, "", said)


def test_each_deal_is_played_in_each_rotation_and_saved():
    assert [rotations(*each) for each in [(2, 2), (2, 3), (2, 4), (1, 3)]] == [2, 3, 2, 1]
    report = simulate(GAME.id, "random,easy", "--paired", "--save", "out", games=3)
    assert (report["games"], report["deals"], len(verified("out"))) == (3, 2, 3)
    assert report == simulate(GAME.id, "random,easy", "--paired", games=3)
    files = sorted(Path("out").iterdir())
    starts = [read_game_file(file).views()[1] for file in files]
    assert starts[0]["privates"] == starts[1]["privates"] != starts[2]["privates"]
    assert starts[2]["privates"][0] == offline.start(GAME.id, "1/2").view(0)["private"]
    assert [view["table"]["seats"][0]["name"] for view in starts] == ["random", "easy", "random"]
    again = in_process.call("simulate", GAME.id, "--seed", 1, "--save", "out")
    assert "is there already" in again[2]


def test_a_game_that_never_ends_is_cut_short(monkeypatch):
    monkeypatch.setattr(bout, "MAX_STEPS", 5)
    assert simulate(GAME.id, "random,random", "--save", "out", games=1)["wins"] == [0, 0]
    verified("out")


def test_paired_intervals_count_deals_that_luck_decided_as_one_game():
    assert paired_win_rate([[True, True]] * 9 + [[False, False]] * 11) == win_rate(9, 20)
    split = paired_win_rate([[True, False]] * 20)
    assert win_rate(20, 40)["low"] < split["low"] < 0.45


@pytest.mark.parametrize("chances", [[0.5], [0.1, 0.9], [0.8, 1]])
def test_paired_intervals_hold_the_true_rate(chances):
    rng, truth, held = Random(1), sum(chances) / len(chances), 0
    for _ in range(300):
        deals = [[rng.random() < it, rng.random() < it] for it in rng.choices(chances, k=20)]
        interval = paired_win_rate(deals)
        held += interval["low"] <= truth <= interval["high"]
    assert 0.92 <= held / 300 <= 0.995


@pytest.mark.parametrize(
    ("bot", "reason", "said"),
    [
        ("raises", "crashed", 'mine.py", line'),
        ("exits", "crashed", "SystemExit: 3"),
        ("vanishes", "crashed", "Last words"),
        ("segfaults", "crashed", "in segfaults"),
        ("cheats", "illegal_move", "'win'"),
        ("spins", "timed_out", "did not move in 0.1 s"),
    ],
)
def test_a_function_that_fails_forfeits_with_a_reason(bot, reason, said):
    function, game = Function(f"mine:{bot}", 0.1 if bot == "spins" else 30), offline.start(GAME, 1)
    with pytest.raises(Forfeited) as lost:
        function.answer(game.view(game.waiting[0]))
    forfeit = lost.value.forfeit
    assert forfeit.reason == reason
    assert said in forfeit.message + forfeit.detail
