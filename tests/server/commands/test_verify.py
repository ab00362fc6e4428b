"""Exporting a game, checking it, and showing it again."""

import hashlib
import hmac
import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import msgspec
import pytest

from tableside_client import Client, TablesideError
from tableside_client.terminal.replay import Replay, save_game
from tableside_protocol.game_file import read_game_file
from tableside_server.commands import verify as verifying
from tableside_server.commands.verify import verify
from tableside_server.kit import Chance
from tableside_server.kit.chance import commitment, mixed
from tableside_server.kit.registry import installed_games
from tests.support import in_process
from tests.support.peer import catch_up, finish, step


async def export(served, player, path):
    async with Client(served.url, "Ann", token=player.token) as client:
        await client.join(player.table["code"])
        await save_game(client, path)
    return path


async def played(served, path, game="story-of-stories"):
    players, rng = await served.open_table(game), Random(1)
    await players[1].ok("join", table=players[0].table["code"], entropy="mine")
    await players[0].ok("start")
    await catch_up(players)
    while (mover := await step(players, rng)).table["undo"] is None:
        pass
    await mover.ok("undo")
    await catch_up(players)
    await finish(players, rng)
    return await export(served, players[0], path)


@pytest.mark.parametrize("game", installed_games())
async def test_an_exported_game_verifies_and_replays(served, tmp_path, capsys, game):
    verify(file := await played(served, tmp_path / "game.json", game))
    assert re.search(
        r"entropy: 1\nAll [1-9]\d* shuffles.*\nPlaying the moves", capsys.readouterr().out
    )
    status, out, _ = await in_process.run("replay", file)
    assert (status, "took back a move" in out, "Final scores" in out) == (0, True, True)
    replay = Replay(read_game_file(file))
    assert all(replay.picture(index) for index in range(len(replay)))


async def test_a_file_with_any_one_card_changed_fails(served, tmp_path):
    file = await played(served, tmp_path / "game.json")
    head, steps = file.read_text().split('"steps":')
    cards = list(re.finditer(r'(?<!"action":)(?<!"event":)"wolf"', steps))
    for card in Random(1).sample(cards, 60):
        file.write_text(f'{head}"steps":{steps[: card.start()]}"witch"{steps[card.end() :]}')
        with pytest.raises(TablesideError, match="step"):
            verify(file)
    status, out, err = await in_process.run("verify", file)
    assert (status, out, err.count("\n")) == (1, "", 1)


async def test_another_seed_or_other_entropy_fails_even_without_the_rules(served, tmp_path):
    file = await played(served, tmp_path / "game.json")
    text = json.dumps(json.loads(file.read_text()) | {"rules": "older"})
    seed = read_game_file(file).views()[-1]["table"]["fairness"]["seed"]
    for old, new, fault in [(seed, seed[::-1], "committed to"), ('"mine"', '"ours"', "not follow")]:
        file.write_text(text.replace(old, new))
        with pytest.raises(TablesideError, match=fault):
            verify(file)


@pytest.fixture
async def under_older_rules(served, tmp_path):
    file = await played(served, tmp_path / "game.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"rules": "older"}))
    return file


def install(monkeypatch, **changes):
    game = replace(installed_games()["story-of-stories"], **changes)
    monkeypatch.setattr(verifying, "installed_games", lambda: {game.id: game})


def test_other_code_that_gives_the_same_game_replays_it(under_older_rules, monkeypatch, capsys):
    public = installed_games()["story-of-stories"].public
    install(monkeypatch, public=lambda state: msgspec.to_builtins(public(state)) | {"added": 1})
    verify(under_older_rules)
    assert "Playing the moves again" in capsys.readouterr().out


@pytest.mark.parametrize("apply", [lambda *_: None, lambda *_: 1 / 0], ids=["differs", "raises"])
def test_other_rules_never_call_a_game_false(under_older_rules, monkeypatch, capsys, apply):
    install(monkeypatch, apply=apply)
    verify(under_older_rules)
    out = capsys.readouterr().out
    assert ("NOT CHECKED" in out, "Playing the moves" in out) == (True, False)


@pytest.mark.parametrize("part", ["rules.py", "deep/__init__.py", "pack.toml", "texts/en.toml"])
def test_the_digest_covers_every_part_of_a_game(tmp_path, part):
    def digest(text):
        (tmp_path / part).parent.mkdir(exist_ok=True)
        (tmp_path / part).write_bytes(text)
        return replace(installed_games()["hiizuru"], files=tmp_path).digest

    assert digest(b"a = 1\n") == digest(b"a = 1\r\n") != digest(b"a = 2\n")


def test_the_digest_covers_the_kit(tmp_path, monkeypatch):
    game = installed_games()["hiizuru"]
    usual = game.digest
    monkeypatch.setattr("tableside_server.kit.game.files", lambda package: tmp_path)
    assert replace(game).digest != usual


async def test_it_does_not_vouch_for_names(served, tmp_path, capsys):
    file = await played(served, tmp_path / "game.json")
    file.write_text(file.read_text().replace('"name":"', '"name":"Not '))
    verify(file)
    out = capsys.readouterr().out
    assert "every view" not in out
    assert "Taken on trust: the players' names" in out


async def test_a_game_that_was_ended_early_can_be_given_no_winner_and_no_entropy(served, tmp_path):
    ann, _ = await served.started_table("hiizuru")
    await ann.ok("end")
    file = await export(served, ann, tmp_path / "game.json")
    honest = json.loads(file.read_text())
    file.write_text(json.dumps(honest, sort_keys=True, indent=2), "utf-16")
    verify(file)
    for op in [[["table", "result", "winners"], [1]], [["table", "fairness", "entropy", 0], "x"]]:
        last = honest["steps"][-1] | {"ops": [*honest["steps"][-1]["ops"], op]}
        file.write_text(json.dumps(honest | {"steps": [*honest["steps"][:-1], last]}))
        with pytest.raises(TablesideError, match=r"another result|entropy changed"):
            verify(file)


async def test_nil_in_place_of_a_map_is_refused(served, tmp_path):
    ann, _ = await served.started_table("hiizuru")
    await ann.ok("end")
    file = await export(served, ann, tmp_path / "game.json")
    game = json.loads(file.read_text())
    game["steps"][0]["ops"].append([["table", "options"], None])
    file.write_text(json.dumps(game))
    with pytest.raises(TablesideError, match="missing or malformed"):
        verify(file)


async def test_an_export_in_mid_game_holds_no_secret_and_overwrites_nothing(served, tmp_path):
    ann, _ = await served.started_table("story-of-stories")
    file = await export(served, ann, tmp_path / "game.json")
    assert read_game_file(file).views()[-1] == ann.view | {"prompt": None}
    assert not {"luck", "move"} & {
        key for each in json.loads(file.read_text())["steps"] for key in each
    }
    with pytest.raises(TablesideError, match="still secret"):
        verify(file)
    with pytest.raises(TablesideError, match="File exists"):
        await export(served, ann, file)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("", "not JSON"),
        pytest.param("[" * 1_000_000, "nested too deeply", id="deep"),
        ("[]", "not an exported game"),
        ('{"format": "tableside-game", "version": 2}', "newer Tableside"),
        ('{"format": "tableside-game", "version": 1}', "missing required field"),
    ],
)
def test_a_file_that_is_no_game_is_named_with_the_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "odd.json").write_text(content)
    with pytest.raises(TablesideError, match=rf"odd\.json.*{cause}"):
        read_game_file(tmp_path / "odd.json")


def test_the_specifications_example_of_a_shuffle_is_right():
    seed, cards = bytes(32), list("abcde")
    key = mixed(seed, ["abc", None])
    assert (commitment(seed), key) == (
        hashlib.sha256(seed).hexdigest(),
        hmac.digest(seed, b"abc,", "sha256"),
    )
    (chance := Chance(key)).shuffle(cards)
    path = Path(__file__).parents[3] / "protocol/features/fairness.md"
    page = " ".join(path.read_text("utf-8").split())
    assert f"`{key.hex()[:16]}…`" in page
    assert f"into `{' '.join(cards)}`, and then rolls a {chance.below(6) + 1}" in page
