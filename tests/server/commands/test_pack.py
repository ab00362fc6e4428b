"""Packs as their owners export, edit and save them."""

import re
from dataclasses import replace

import pytest

from tableside_server.kit.pack_files import exported_pack, game_with_pack
from tableside_server.kit.packs import BadPack
from tableside_server.kit.registry import installed_games
from tests.support import in_process
from tests.support.peer import Peer

# With one option each, so that the trial games are few.
GAMES = {
    name: replace(
        game, options={key: replace(o, choices=(o.default,)) for key, o in game.options.items()}
    )
    for name, game in installed_games().items()
}


def read(tmp_path, saved):
    (tmp_path / "mine.toml").write_bytes(saved)
    return game_with_pack(tmp_path / "mine.toml", GAMES).pack


def shouted(text):
    return re.sub(
        r"[A-Za-z_]+", lambda w: w[0] if w[0] in ("true", "false") else w[0].upper(), text
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_export_keeps_its_comments_and_reads_back_in_any_letter_case(tmp_path, game):
    text = exported_pack(game)
    assert "our own design" in text
    assert read(tmp_path, shouted(text).encode()) == game.pack


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_it_reads_the_same_however_it_was_saved(tmp_path, encoding, ending):
    game = GAMES["story-of-stories"]
    text = exported_pack(game).replace("wolf = 12", "Wolf = 13.0 # compté")
    pack = read(tmp_path, text.replace("\n", ending).encode(encoding))
    assert pack.cards == game.pack.cards | {"wolf": 13}


@pytest.mark.parametrize(
    ("game", "right", "wrong", "message"),
    [
        ("story-of-stories", "wolf =", "wolff =", "cards: .*'wolff'. Did you mean 'wolf'"),
        ("story-of-stories", "wolf = 12", "wolf = 12\nWOLF = 1", "cards.WOLF: .*twice"),
        ("story-of-stories", "= 12", "= 1", "`cards` has 6, but .* need 24"),
        ("story-of-stories", "wolf = 12", "wolf = -1", "cards.wolf: .*at least 0"),
        ("story-of-stories", "wolf = 12", 'wolf = "12"', "cards.wolf: Expected a whole number"),
        ("story-of-stories", "wolf = 12", "wolf 12", "line 16.*'wolf 12"),
        ("story-of-stories", "storm = true", "", "The key `storm` is missing"),
        ("story-of-stories", '"story-of-', '"storyof-', "Did you mean 'story-of-stories'"),
        ("story-of-stories", "game =", "#", 'game = "ID"'),
        ("story-of-stories", "storm = true", "a = " + "[" * 9999, "nested too deeply"),
        ("story-of-stories", "# Story", "#" * 1_000_001, "1 MB"),
        ("petrichor", "needs = 4", "neds = 4", "crops.coffee: .*'neds'. Did you mean 'needs'"),
        ("petrichor", '"sun"', "\u201csun\u201d", "straight quotes"),
        ("petrichor", '["grass"]', '["gras"]', "`left_out_with_two` .*Did you mean 'grass'"),
        ("petrichor", "[8, 2]", "[8, 2.5]", "crops.corn.points, item 2: Expected a whole"),
        ("petrichor", "[8, 2]", "[8, 99999999999999999]", "item 2: No number may pass"),
        ("hiizuru", "blank_tiles = 10", "blank_tiles = 9", "make 39 tiles for the map's 40"),
        ("hiizuru", "easy =", "#", "`difficulty` lacks easy"),
        ("hiizuru", "\nbeans", '\n"be\\u001bans"', "items: A name has control characters"),
        ("cryptic-nature", "Naples S2 S1", "Napels S2 S1", "map: `roads`.*Did you mean 'Naples'"),
        ("cryptic-nature", "S3 Naples S2", "S3 S2", "map: The `roads` do not join Naples"),
        (
            "cryptic-nature",
            'of = "beast"',
            'of = "beest"',
            "zlatorog.at_end.of.*Did you mean 'beast'",
        ),
        ("cryptic-nature", '["coin", "", ""]', '["coin"]', "bonuses"),
        ("cryptic-nature", '"H3", "H4"', '"H3", "Z9"', "starts"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_the_file_the_key_and_the_cause(tmp_path, game, right, wrong, message):
    text = exported_pack(GAMES[game])
    assert right in text
    with pytest.raises(BadPack, match=rf"mine\.toml: .*{message}"):
        read(tmp_path, text.replace(right, wrong).encode())


def test_a_pack_that_only_fails_in_play_is_refused(tmp_path, served):
    (tmp_path / "thin.toml").write_text('game = "showdown"\ncards = 5')
    with pytest.raises(BadPack, match="trial game for 2"):
        game_with_pack(tmp_path / "thin.toml", served.games)


async def test_export_check_and_serve_while_old_tables_keep_their_pack(processes, tmp_path):
    file = tmp_path / "mine.toml"
    assert (await in_process.run("pack", "export", "story-of-stories", "-o", file))[0] == 0
    file.write_text(file.read_text().replace("wolf = 12", "wolf = 20"), "utf-16")
    code, _, err = await in_process.run("pack", "export", "petrichor", "-o", file)
    assert (code, "File exists" in err) == (1, True)
    assert "cards.wolf = 20" in (await in_process.run("pack", "check", file))[1]

    codes = []
    for flags in (["--pack", file], []):
        server, port = await processes.serve(*flags)
        ann = await Peer.open(port)
        await ann.hello()
        codes.append((await ann.ok("create", game="story-of-stories", seats=2))["table"])
        packs = [await ann.ok("describe", game="story-of-stories", table=c) for c in codes]
        await ann.socket.close()
        server.terminate()
        await server.wait()
    assert [each["pack"]["cards"]["wolf"] for each in packs] == [20, 12]

    file.write_text("game = 'story-of-stories'")
    code, _, err = await processes.run("serve", "--pack", file, "--data", tmp_path / "unused")
    assert (code, err) == (1, f"tableside: {file}: The key `storm` is missing.\n")
