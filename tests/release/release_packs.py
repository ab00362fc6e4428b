"""A pack that a release wrote or opened gives the same components today."""

import pytest

from tests.release.comparing import assert_kept
from tests.release.edited_packs import edited_pack
from tests.release.player import player

SMALL_GAME = "story-of-stories"
COMMENT = "# Café, 物語\n"
WAYS_TO_SAVE = {
    "utf-8_with_bom_and_crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16_with_bom": lambda text: text.encode("utf-16"),
    "utf-16-be_with_bom": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16-le_without_bom": lambda text: text.encode("utf-16-le"),
    "utf-16-be_without_bom": lambda text: text.encode("utf-16-be"),
    "shift-jis_in_a_comment": lambda text: text.encode("cp932", errors="replace"),
    "two_boms_cr_and_ctrl-z": lambda text: f"\ufeff\ufeff{text}\x1a".replace("\n", "\r").encode(),
}


def served_pack(installation, game, file):
    with installation.serving("--pack", file) as address, player(address, "Ann") as ann:
        return ann.ok("describe", game=game)["pack"]


@pytest.fixture(scope="module")
def small_pack(installed, tmp_path_factory):
    return edited_pack(installed.at_home(tmp_path_factory.mktemp("pack")), SMALL_GAME) + COMMENT


def test_a_pack_that_it_exported_and_a_host_edited(old, new, game, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(edited_pack(old, game), "utf-8")
    assert_kept(served_pack(old, game, file), served_pack(new, game, file))


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_a_pack_however_an_editor_saved_it(old, new, small_pack, way, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_bytes(WAYS_TO_SAVE[way](small_pack))
    assert_kept(served_pack(old, SMALL_GAME, file), served_pack(new, SMALL_GAME, file))


def test_pack_check_takes_its_pack_with_names_in_any_case(old, new, small_pack, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(small_pack.upper().replace("TRUE", "true"), "utf-8")
    old.run("pack", "check", file)
    assert "wolf" in new.run("pack", "check", file)
