"""What a plug-in gets for what it declares, and what the contract suite then holds it to."""

import sys
from dataclasses import replace
from importlib import import_module

import pytest
from jsonschema import Draft202012Validator
from msgspec.structs import replace as but

from tableside_server.games import hiizuru
from tableside_server.games.hiizuru import events, moves
from tableside_server.kit.contract import BrokenContract, check_game, check_table
from tableside_server.kit.match import Match
from tableside_server.kit.schemas import event_schema, move_schema, prompt_schema
from tests.support import showdown
from tests.support.showdown import SHOWDOWN

ODD_TYPES = """
from enum import Enum
from msgspec import Struct, field
from tableside_server.kit import Event, Move

class Suit(Enum):
    HEARTS = "hearts"

class Laid(Struct):
    suit: Suit

class Bid(Move, frozen=True, omit_defaults=True):
    source: int = field(name="from")
    doubled: bool = False

class Peek(Move, frozen=True):
    at: "OnlyForTheTypeChecker"

class Shown(Event, frozen=True, tag="laid"):
    cards: list[Laid]

def apply(state, seat, move): ...
"""


def fits(schema, value):
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema).is_valid(value)


def test_a_game_that_declares_nothing_gets_tight_moves_and_loose_events_and_prompts():
    move, schema = {"action": "lay", "card": 3}, move_schema(SHOWDOWN)
    assert fits(schema, move)
    assert not fits(schema, move | {"card": "3"})
    # Another game has a `Lay` too.
    assert len(schema["anyOf"]) == 1

    events = Draft202012Validator(event_schema(SHOWDOWN))
    assert events.is_valid({"event": "laid", "anything": [1]})
    assert events.is_valid({"event": "reshuffled", "seat": 1})
    assert not events.is_valid({"event": "joined"})
    assert not events.is_valid({"event": "odd"})

    prompt = {"id": 1, "key": "lay", "args": {"any": 1}, "optional": False, "moves": [move]}
    assert fits(prompt_schema(SHOWDOWN), prompt)
    assert not fits(prompt_schema(SHOWDOWN), prompt | {"key": "odd"})


def test_such_a_game_is_not_held_to_its_annotations():
    def prompt(state, seat):
        honest = showdown.prompt(state, seat)
        return honest and but(honest, moves=[showdown.Lay(str(it.card)) for it in honest.moves])

    def apply(state, seat, move):
        showdown.apply(state, seat, showdown.Lay(int(move.card)))

    loose = replace(SHOWDOWN, prompt=prompt, apply=apply)
    check_game(loose, games=1)
    with pytest.raises(BrokenContract, match=r"move\.lay is not as it is declared"):
        check_game(replace(loose, prompt_args={}), games=1)


def test_unusual_types_are_described_truly(tmp_path, monkeypatch):
    (tmp_path / "odd_types.py").write_text(ODD_TYPES)
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/en.toml").write_text("move = {bid='', peek=''}\nevent = {laid='', old=''}")
    monkeypatch.syspath_prepend(tmp_path)
    game = replace(SHOWDOWN, files=tmp_path, apply=import_module("odd_types").apply)
    moves, events = move_schema(game), Draft202012Validator(event_schema(game))
    del sys.modules["odd_types"]

    assert fits(moves, {"action": "bid", "from": 1})
    assert fits(moves, {"action": "peek", "at": "top"})
    assert not fits(moves, {"action": "peek"})
    assert events.is_valid({"event": "laid", "cards": [{"suit": "hearts"}]})
    assert not events.is_valid({"event": "laid", "cards": [{"suit": "cups"}]})
    assert events.is_valid({"event": "old", "told": "by name"})


def telling(*event, **fields):
    def apply(state, seat, move):
        hiizuru.GAME.apply(state, seat, move)
        state.tell(*event, **fields)

    return {"apply": apply}


def whisper_what_is_for_all(state, seat, move):
    hiizuru.GAME.apply(state, seat, move)
    state.whisper(seat, events.Immune(seat))


def offering(move):
    def prompt(state, seat):
        honest = hiizuru.GAME.prompt(state, seat)
        return honest and but(honest, moves=[move])

    return {"prompt": prompt}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        (telling(events.Immune("Ann")), r"event\.immune .* Expected `int`, got `str` .*seat"),
        (telling("immune", seat=0, why="luck"), r"event\.immune .* unknown field `why`"),
        (telling("attacked", seat=0, card="x"), r"event\.attacked .* missing .* `item`"),
        (offering(moves.ChooseHero("x", "wit", "1", 0)), r"move\.choose_hero .* 'wit'"),
        ({"apply": whisper_what_is_for_all}, r"event\.immune is whispered"),
        ({"prompt_args": {}}, r"prompt\.die .* unknown field `kb`"),
    ],
)
def test_what_is_not_as_declared_is_caught(changes, complaint):
    with pytest.raises(BrokenContract, match=complaint):
        check_table(replace(hiizuru.GAME, **changes), 1, {}, games=1)


def test_a_declared_event_is_told_just_as_a_named_one_is():
    state = Match.start(SHOWDOWN, SHOWDOWN.pack, 2, {}, bytes(32)).state
    state.tell(events.Rolled(1, [6]))
    state.tell("rolled", seat=1, dice=[6])
    state.whisper(1, events.Immune(0))
    state.whisper(1, "immune", seat=0)
    assert repr(state.trace.events[::2]) == repr(state.trace.events[1::2])
    with pytest.raises(TypeError, match="Give why to Immune"):
        state.tell(events.Immune(0), why="luck")
