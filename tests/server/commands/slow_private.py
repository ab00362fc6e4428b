"""The server behind `tableside play --bots`, with a game that is broken."""

import pytest

from tests.support.processes import server_with

BROKEN = """
from dataclasses import replace
from tableside_server.games import petrichor
game = petrichor.GAME
def apply(state, seat, move):
    if seat == {seat}:
        raise KeyError("the ace")
    game.apply(state, seat, move)
petrichor.GAME = replace(game, {part}=apply if {seat} >= 0 else lambda setup: {{}}["the ace"])
"""


@pytest.mark.parametrize(("part", "seat"), [("apply", 0), ("apply", 1), ("set_up", -1)])
async def test_playing_offline_shows_the_author_all_of_it_and_ends(processes, part, seat):
    flags = ["--game=petrichor", "--bots=1", "--name=Ann"]
    command = server_with(BROKEN.format(part=part, seat=seat))
    _, out, err = await processes.run("play", *flags, typed="1\n" * 500, command=command)
    assert (err.count("Traceback"), "KeyError: 'the ace'" in err) == (1, True)
    assert "stopped by an error in its own code" in out or "The game is off" in err
