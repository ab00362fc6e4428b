import json

import msgspec
import pytest

from tableside_server.arena.report import summarise, win_rate
from tableside_server.arena.run import Run
from tableside_server.bots.search import Budget
from tableside_server.bots.simulation import play_games
from tableside_server.games.story_of_stories import GAME
from tests.support import in_process
from tests.support.showdown import SHOWDOWN


async def test_a_seed_repeats_a_run_and_wins_follow_the_bots():
    args = "simulate story-of-stories --seats 2 --games 10 --seed 4 --bots random,normal --json"
    first, second = await in_process.run(*args.split()), await in_process.run(*args.split())
    assert first == second
    report = json.loads(first[1])
    assert (report["games"], report["wins"]) == (10, [0, 10])
    assert report["moves"] >= 10 * 48


async def test_many_cores_give_the_report_that_one_does(processes):
    args = ["simulate", "story-of-stories", "--seats", "3", "--games", "60", "--seed", "4"]
    report = json.loads((await processes.run(*args, "--json"))[1])
    pack = msgspec.msgpack.encode(GAME.pack)
    run = Run(GAME.id, 3, ["random"] * 3, 4, {"storm": "free"}, Budget(), pack)
    assert report == summarise(run, [run.play(number) for number in range(60)])
    assert sum(place["wins"] for place in report["by_place"]) == sum(report["wins"])
    assert sum(report["actions"].values()) == report["moves"]
    assert "place 3" in (await processes.run(*args))[1]


def test_a_seed_gives_the_games_that_it_gave_in_the_release():
    args = "story-of-stories --seats 3 --bots normal,random --games 6 --seed 4 --json"
    report = json.loads(in_process.call("simulate", *args.split())[1])
    assert (report["moves"], report["wins"]) == (525, [6, 0])


def test_wilson_intervals():
    assert win_rate(81, 263) == {"rate": 0.308, "low": 0.2553, "high": 0.3662}
    assert win_rate(0, 20) == {"rate": 0, "low": 0, "high": 0.1611}


def test_bots_move_along_one_seat_after_each_game():
    played = play_games(SHOWDOWN, 3, ["random"] * 3, games=3, seed=1)
    assert [game.entrants for game in played] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("chess", "no game 'chess'"),
        ("story-of-stories --seats 7", "2 to 4 seats"),
        ("story-of-stories --bots genius", "no 'genius' bot"),
        ("story-of-stories --seats 2 --bots random,random,random", "don't fit"),
    ],
)
async def test_a_mistake_gets_one_clear_line(args, cause):
    status, _, err = await in_process.run("simulate", *args.split())
    assert (status, err.count("\n")) == (1, 1)
    assert cause in err
