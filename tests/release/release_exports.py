"""A game that a release exported opens in today's `replay` and `verify`."""

import json
from functools import reduce

import pytest

from tableside_protocol import patched
from tests.release.comparing import assert_shows_scores
from tests.release.installation import ALWAYS_FIRST, FLAT_OUT
from tests.release.stored_tables import write_finished_table, write_mid_game_table

SHORT_GAME = "story-of-stories"


def export_a_game(old, game):
    flags = ["--game", game, "--bots=1", "--name=Ann", "--export=game.json"]
    old.run("play", *flags, typed=ALWAYS_FIRST)
    return old.home / "game.json"


def check_replay(new, file):
    steps = json.loads(file.read_bytes())["steps"]
    table = reduce(patched, (step["ops"] for step in steps), {})["table"]
    printed = new.run("replay", file, "--plain")
    # The words may change, but the story has a line for each move that anything came of.
    assert len(printed.splitlines()) > sum(bool(step["events"]) for step in steps)
    if table["result"]:
        assert_shows_scores(printed, table)
    else:
        assert all(seat["name"] in printed for seat in table["seats"])


def check_verify(new, file, rules_changed):
    lines = new.run("verify", file).splitlines()
    replayed = any(line.startswith("Playing the moves again") for line in lines)
    excused = rules_changed and any("NOT CHECKED" in line for line in lines)
    assert replayed or excused, "\n".join(lines)


def test_a_game_that_its_client_exported(release, old, new, game):
    file = export_a_game(old, game)
    check_replay(new, file)
    check_verify(new, file, game in release.rules_changed_since)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_saved_again(old, new, encoding):
    file = export_a_game(old, SHORT_GAME)
    file.write_text(file.read_text("utf-8"), encoding)
    check_replay(old, file)
    check_replay(new, file)


def test_games_exported_from_its_store_before_and_after_the_upgrade(release, old, new):
    with old.serving(*FLAT_OUT) as address:
        finished = write_finished_table(address, SHORT_GAME)
        unfinished = write_mid_game_table(address, SHORT_GAME)
    old.run("admin", "export", unfinished.code, "unfinished.json")
    check_replay(new, old.home / "unfinished.json")
    for exporter, name in ((old, "before.json"), (new, "after.json")):
        exporter.run("admin", "export", finished.code, name)
        check_verify(new, old.home / name, SHORT_GAME in release.rules_changed_since)
