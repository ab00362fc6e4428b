"""Whoever played with a release's terminal client is the same player in today's."""

import pytest

from tests.release.comparing import assert_shows_scores
from tests.release.installation import ALWAYS_FIRST, FLAT_OUT, port_of
from tests.release.player import player


@pytest.mark.parametrize(
    ("name", "saved_again_as"),
    [
        ("Ann", None),
        # The file is found by the name, which today's client must not tidy first.
        pytest.param("Zoe\u0308 \uff21", None, id="name_not_normalised"),
        ("Ann", "utf-8-sig"),
        ("Ann", "utf-16"),
        ("Ann", "utf-16-le"),
    ],
)
def test_its_token_file_leads_back_to_the_seat(old, new, name, saved_again_as, tmp_path):
    flags = [*FLAT_OUT, "--data", tmp_path / "server"]
    with old.serving(*flags) as address, player(address, "Watcher") as watcher:
        # With no input it gets up at its first question, and keeps its seat.
        old.run("play", address, "--game=story-of-stories", "--bots=1", "--name", name, status=1)
        [table] = watcher.ok("tables")["tables"]
        assert table["status"] == "playing"
    if saved_again_as:
        [file] = old.home.glob("**/tokens/*")
        file.write_text(file.read_text("utf-8"), saved_again_as, newline="\r\n")

    # Tokens are saved by address, so it must be the same port.
    with new.serving(*flags, port=port_of(address)), player(address, "Watcher") as watcher:
        printed = new.run(
            "play", address, "--table", table["code"], "--name", name, typed=ALWAYS_FIRST
        )
        watcher.ok("watch", table=table["code"])
        assert watcher.table["status"] == "finished"
        if name.isascii():
            assert_shows_scores(printed, watcher.table)
