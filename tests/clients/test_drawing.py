"""Boards and lists of moves, over the positions of simulated games."""

import io
import re
from functools import cache
from random import Random

import msgspec
import pytest
from rich.console import Console

from tableside_client.boards import Scene, board_for
from tableside_client.terminal import narrowing
from tableside_client.terminal.screen import Screen
from tableside_server.bots.choosing import choose
from tableside_server.kit.registry import installed_games
from tableside_server.tables import hosting, new_records, seating
from tableside_server.tables.record import Seat
from tableside_server.tables.table import Table
from tests.support.playing import seed
from tests.support.showdown import SHOWDOWN

NAMES = ["[red]A:smile:", "\x1b[2J\u202eB", "桃" * 32, "W" * 32, "{seat}"]
every_game = pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())


@cache
def scenes(game, seats):
    """The scene of whoever moves next, all through a game, and then a spectator's."""
    return list(_play_through(game, seats))


def _play_through(game, seats):
    host = Seat(NAMES[0], player=0)
    record = new_records.new_record(game, host, seats, {}, listed=True)
    record.seed = seed(seats)
    table = Table(game, game.pack, record, now=0)
    for player in range(1, seats):
        seating.sit_down(table, Seat(NAMES[player], player))
    hosting.start(table, 0)
    rng, texts, pack = Random(1), game.texts(), msgspec.to_builtins(game.pack, str_keys=True)
    while waiting := table.match.waiting:
        yield Scene(msgspec.to_builtins(table.snapshot(waiting[0]))["view"], texts, pack)
        level = rng.choice(["normal", "normal", "random"])
        table.play(waiting[0], choose(level, table.match, waiting[0], rng))
    yield Scene(table.snapshot(None)["view"], texts, pack)


def shown(drawing, width=80):
    console = Console(file=io.StringIO(), width=width, markup=False, emoji=False)
    Screen(console).show(drawing)
    return console.file.getvalue()


def test_a_game_without_a_board_shows_its_view():
    picture = shown(board_for("showdown").draw(scenes(SHOWDOWN, 2)[0]))
    assert "scores [red]A:sm" in " ".join(picture.split())
    assert picture.count("(0)") == 2


def test_a_placement_is_chosen_from_pictures_of_it_on_the_grid():
    game = installed_games()["cryptic-nature"]
    preview, pictured = board_for(game.id).preview, set()
    for scene in scenes(game, 2):
        if not (prompt := scene.view["prompt"]) or prompt["key"] not in ("lay", "settle"):
            continue
        choices = narrowing.choices(prompt["moves"], scene.texts)
        while len(choices[-1].moves) > 1:
            groups = [choice.moves for choice in choices]
            if all(len({move["cell"] for move in group}) == 1 for group in groups):
                assert f" {len(groups)} " in shown(preview(scene, groups)).replace("\n", " ")
            choices = narrowing.choices(choices[-1].moves, scene.texts)
        move = choices[-1].moves[0]
        picture = shown(preview(scene, [[move]])).partition("1.")[2]
        assert len(re.findall(r"#[#$xs]", picture)) == len(move["cells"].split())
        pictured.add(prompt["key"])
    assert pictured == {"lay", "settle"}


def reachable(moves, texts):
    choices = narrowing.choices(moves, texts)
    labels = [choice.label for choice in choices]
    assert len(set(labels)) == len(labels), labels
    for choice in choices:
        yield from choice.moves if len(choice.moves) == 1 else reachable(choice.moves, texts)


@every_game
def test_narrowing_reaches_every_move_once_through_labels_that_differ(game):
    longest = 0
    for scene in scenes(game, game.max_seats):
        if prompt := scene.view["prompt"]:
            found = list(reachable(prompt["moves"], scene.texts))
            assert sorted(map(repr, found)) == sorted(map(repr, prompt["moves"]))
            longest = max(longest, len(found))
    assert longest > narrowing.SHORT_LIST
