"""What each game tells a newcomer is all there, in both languages."""

import gzip
import re
from xml.etree import ElementTree

import pytest

from tableside_protocol.texts import PLACEHOLDER
from tableside_server.kit.packs import read_texts
from tableside_server.kit.registry import installed_games
from tests.support.browser import WEB

UNWORDED = re.compile(r"…|[{}_]|\b[a-z]+\.[a-z]{3}")


@pytest.fixture(params=installed_games().values(), ids=installed_games())
def game(request):
    return request.param


def keys(game, section):
    return {key.partition(".")[2] for key in game.texts() if key.startswith(f"{section}.")}


def entries(game, lang="en"):
    return [entry for chapter in game.rulebook(game.pack, lang) for entry in chapter.entries]


def test_every_kind_of_decision_has_a_tip(game):
    assert keys(game, "tip") == keys(game, "prompt")


def test_the_lesson_says_all_its_pages_and_points_only_from_them(game):
    said = {name for step in game.lesson.steps for name in step.say}
    assert game.lesson.show.keys() <= said == keys(game, "lesson")


def test_the_rules_are_the_same_in_japanese(game):
    rules = read_texts(game.files / "rulebook")
    assert list(rules["ja"]) == list(rules["en"])
    for key, english in rules["en"].items():
        assert not rules["ja"][key].isascii(), key
        assert set(PLACEHOLDER.findall(rules["ja"][key])) == set(PLACEHOLDER.findall(english)), key


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_entry_is_worded(game, lang):
    for entry in entries(game, lang):
        assert entry.text
        assert not UNWORDED.search(f"{entry.name} {entry.text}"), entry


@pytest.mark.parametrize(
    ("game", "parts"),
    [
        ("story-of-stories", ["cards"]),
        ("petrichor", ["crops"]),
        ("hiizuru", ["heroes", "companions", "unique_companions", "items", "oni"]),
        ("cryptic-nature", ["cryptids", "evidence", "skills", "contracts", "requests"]),
    ],
)
def test_all_that_the_pack_names_has_an_entry_and_its_pieces_have_pictures(game, parts):
    rules = installed_games()[game]
    named = {part: set(getattr(rules.pack, part)) for part in parts}
    assert set().union(*named.values()) <= {entry.id for entry in entries(rules)}

    drawings = {
        symbol.get("id").removeprefix("art-"): b"".join(map(ElementTree.tostring, symbol))
        for sheet in (WEB / "boards" / game / "art").glob("*.svg")
        for symbol in ElementTree.parse(sheet).iter("{http://www.w3.org/2000/svg}symbol")
    }
    pieces = [
        name for part in named.keys() - {"skills", "contracts", "requests"} for name in named[part]
    ]
    assert len({drawings[name] for name in pieces}) == len(pieces)
    in_rules = {name for it in entries(rules) if not it.name for name in it.pictures}
    assert in_rules <= drawings.keys() | keys(rules, "icon")


@pytest.mark.parametrize("lang", ["en", "ja"])
async def test_a_games_files_and_texts_come_to_at_most_150_kb_compressed(served, game, lang):
    ann = await served.player()
    await ann.ok("describe", game=game.id, lang=lang)
    files = [file.read_bytes() for file in (WEB / "boards" / game.id).rglob("*.*")]
    assert len(files) > 5
    assert sum(len(gzip.compress(it, 6)) for it in [*files, ann.frames[-1]]) <= 150_000
