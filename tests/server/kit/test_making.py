"""What `make_game` infers, and what it says when it can't."""

import importlib
import pickle
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import pytest
from msgspec import defstruct

from tableside_protocol import TablesideError
from tableside_server.commands.schema import game_files
from tableside_server.kit import (
    Everyone,
    GameState,
    Move,
    Owner,
    PackPart,
    Result,
    answer,
    declarations,
    make_game,
    question,
)
from tableside_server.kit.contract import check_game
from tableside_server.kit.match import Match
from tableside_server.kit.pack_files import exported_pack
from tests.support.party import tic_tac_toe
from tests.support.showdown import SHOWDOWN

SOURCE = Path(tic_tac_toe.__file__).read_text("utf-8")


def test_tic_tac_toe_is_thirty_lines_and_keeps_the_contract():
    assert len(SOURCE.splitlines()) <= 30
    assert tic_tac_toe.GAME.id == "tic-tac-toe"
    check_game(tic_tac_toe.GAME, games=5)


def test_a_one_file_game_has_schemas_and_moves_that_pickle():
    (shape,) = declarations.moves(tic_tac_toe.GAME)
    assert (shape.name, shape.fields) == ("mark", {"square": int})
    assert "board" in game_files(tic_tac_toe.GAME)["types/tic-tac-toe.d.ts"]
    move = tic_tac_toe.State.mark(3)
    assert pickle.loads(pickle.dumps(move)) == move


def test_a_one_file_game_owes_nothing_to_its_neighbours(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "noughts.py").write_text(SOURCE, "utf-8")
    game = importlib.import_module("noughts").GAME
    del sys.modules["noughts"]
    digest = game.digest
    (tmp_path / "other.py").write_text("a = 1")
    (tmp_path / "pack.toml").write_text("cards = 1")
    assert (replace(game).digest, replace(game).pack) == (digest, tic_tac_toe.GAME.pack)
    (tmp_path / "noughts.py").write_text(SOURCE + "a = 1", "utf-8")
    assert replace(game).digest != digest
    with pytest.raises(TablesideError, match=r"no pack\.toml to export"):
        exported_pack(game)


def test_a_missing_file_is_named(tmp_path):
    game = replace(SHOWDOWN, files=tmp_path)
    with pytest.raises(TablesideError, match=r"there is no .*pack\.toml"):
        _ = game.pack
    with pytest.raises(TablesideError, match=r"there is no .*texts.en\.toml"):
        game.texts()


class Pack(PackPart, frozen=True):
    goal: int = 2


class Go(Move, frozen=True):
    pass


class Stop(Move, frozen=True):
    pass


class Walk(GameState[Pack]):
    step: Annotated[str, Everyone] = "out"
    active: Annotated[int, Everyone] = 1
    log: Annotated[list[str], Everyone] = []

    @question("out", "back")
    def way(self):
        return [Go(), Stop()]

    @answer
    def go(self, seat, move: Go):
        self.log.append(f"{seat} went")

    @answer("back")
    def go_back(self, move: Go):
        self.log.append("came back")

    @answer
    def anything_else(self):
        self.step = "back" if self.step == "out" else "over"

    def carry_on(self):
        self.log.append(self.step)

    def result(self):
        return Result([], [0, 0]) if self.step == "over" else None


def test_a_move_finds_its_answer_by_step_and_type():
    game = make_game(Walk, "Walk", seats=2)
    match = Match.start(game, game.pack, 2, {}, bytes(32))
    assert (game.pack, match.prompts[0], match.prompts[1].key) == (Pack(2), None, "way")
    for move in Go(), Stop(), Go(), Stop():
        match.play(1, move)
    assert match.state.log == ["out", "1 went", "out", "back", "came back", "back", "over"]
    assert match.prompts == [None, None]


@pytest.mark.parametrize(
    ("hint", "complaint"),
    [
        (Annotated[int, Owner], "must be a list or a dict"),
        (list[Annotated[int, Everyone]], "on the whole of Odd.odd"),
        (Annotated[list[int], Owner, Everyone], "two marks"),
        (Annotated[int, Everyone(name="log")], "'log' twice"),
        (defstruct("Box", [("card", Annotated[int, Owner])]), "Box.card has no seat"),
        (tuple[int, int] | None, "can't make up `odd`"),
    ],
)
def test_a_mark_that_makes_no_sense_is_explained(hint, complaint):
    with pytest.raises(TypeError, match=complaint):
        make_game(defstruct("Odd", [("odd", hint, None)], bases=(Walk,)), "Odd", seats=2)
