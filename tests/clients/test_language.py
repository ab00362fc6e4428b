"""The client in Japanese: its catalogue, its boards, and both of its UIs."""

import ast
import asyncio
import json
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

import tableside_client
from tableside_client import Refused
from tableside_client.language import catalogue, explain, locale_language, set_language, tr
from tableside_protocol.errors import ErrorCode
from tableside_server.kit.registry import installed_games
from tests.clients.test_fullscreen import terminal
from tests.clients.test_play import ONES
from tests.support import in_process
from tests.support.processes import read_until

# Abbreviations that the Japanese rules use too.
KEPT = {"KB", "UMA"}
STORY = "story-of-stories"


def english_in(text):
    return set(re.findall(r"[A-Za-z]{2,}", text)) - KEPT


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_the_catalogue_has_exactly_what_the_client_says_with_the_same_fields():
    said = set()
    for path in Path(tableside_client.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr":
                english = ast.literal_eval(node.args[0])
                assert {keyword.arg for keyword in node.keywords} == fields(english), english
                said.add(english)
    assert said == catalogue().keys()
    for english, japanese in catalogue().items():
        assert fields(japanese) == fields(english), english


def test_a_name_is_never_read_as_a_template():
    set_language("ja")
    assert tr("{name} is connected.", name="{name} {") == "{name} {が接続しました。"


@pytest.mark.parametrize(
    ("values", "wanted"),
    [
        (("", "", "ja_JP.UTF-8"), "ja"),
        (("", "ja", "en_GB.UTF-8"), "ja"),
        (("C", "ja_JP", "ja_JP"), "en"),
        (("", "", "jam_JM"), "en"),
    ],
)
def test_the_first_locale_variable_that_is_set_decides(monkeypatch, values, wanted):
    for variable, value in zip(("LC_ALL", "LC_MESSAGES", "LANG"), values, strict=True):
        monkeypatch.setenv(variable, value)
    assert locale_language() == wanted


def test_a_refusal_is_told_by_its_code_in_japanese_only():
    refusals = [Refused(code, "No.") for code in get_args(ErrorCode)]
    assert set(map(explain, refusals)) == {"No."}
    set_language("ja")
    told = set(map(explain, refusals))
    assert (len(told), english_in(" ".join(told))) == (len(refusals), set())


async def test_a_whole_game_and_its_replay_in_japanese(processes, monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "")
    monkeypatch.setenv("LC_MESSAGES", "ja_JP.UTF-8")
    file = tmp_path / "game.json"
    flags = ["--game", STORY, "--bots", 1, "--name", "桃", "--export", file]
    status, out, err = await processes.run("play", *flags, typed=ONES)
    game, _, ending = out.partition("最終得点")
    assert (status, err, "保存しました" in ending.replace("\n", "")) == (0, "", True)
    assert english_in(game) <= {"help", "tableside", "serve", "storm", "bot", "learn"} | {
        word for code in re.findall(r"テーブル (\w+)", game) for word in english_in(code)
    }
    assert json.loads(file.read_bytes())["texts"] == installed_games()[STORY].texts("ja")
    _, out, _ = await in_process.run("replay", file)
    assert ("最終得点" in out, english_in(out)) == (True, set())
    _, _, err = await in_process.run("replay", tmp_path / "missing")
    assert "ファイルまたはフォルダーがありません" in err


async def test_two_people_at_one_table_each_read_their_own_language(served, processes):
    play = ["play", served.url, "--plain", "--name"]
    ann = await processes.start(*play, "Ann", "--game", STORY, "--seats", 2)
    code = (await read_until(ann, "/t/")).split("/")[-1].strip()
    bo = await processes.start(*play, "Bo", "--table", code, "--lang", "ja")
    await read_until(bo, "テーブル ")
    outputs = await asyncio.gather(*(player.communicate(ONES.encode()) for player in (ann, bo)))
    english, japanese = (out.decode() for out, _ in outputs)
    assert ("Final scores" in english, "魔女" in english) == (True, False)
    assert ("最終得点" in japanese, "Witch" in japanese) == (True, False)


async def test_lang_switches_line_by_line_and_fetches_the_texts_again(served):
    flags = [served.url, "--game", STORY, "--bots", 1]
    _, out, _ = await in_process.run("play", *flags, typed="1\nlang fr\nlang\nhelp\nquit\n")
    before, _, after = out.partition("日本語に切り替えました")
    assert "Type lang, lang en or lang ja." in before
    assert ("魔女" in after, "Witch" in after) == (True, False)


async def test_switching_in_the_full_screen_lobby_and_at_its_table(served):
    async with terminal(served.url) as ann:
        await ann.choose("Switch to Japanese")
        await ann.shows("1. テーブルを作る")
        await ann.choose("英語に切り替える")
        await ann.shows("1. Create a table")

    async with terminal(served.url, game=STORY, bots=1) as ann:
        await ann.shows("1. Draw 2 cards")
        await ann.press("m")
        await ann.shows("Switch to Japanese")
        await ann.press("end", "enter")
        await ann.shows("あなたの番")
        status, *below = ann.text().splitlines()
        assert "? ルール" in below[-1]
        assert english_in("\n".join(below[:-1])) <= {"Ann", "Bot"}, status
