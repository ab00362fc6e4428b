"""Whole games through `tableside play --plain`."""

import asyncio

import pytest

from tableside_server.kit.registry import installed_games
from tests.clients.test_play import ONES, final_scores
from tests.support.processes import read_until


@pytest.mark.parametrize("game", installed_games())
async def test_ones_finish_a_game_on_a_private_server(processes, game):
    flags = ["--plain", "--game", game, "--bots", 1, "--name", "[b]Ann:dog:"]
    status, out, err = await processes.run("play", *flags, typed=ONES)
    assert (status, err) == (0, "")
    assert final_scores(out).keys() == {"[b]Ann:dog:", "Bot 1"}


async def test_two_players_a_bot_and_a_spectator_play_through_a_crash(processes):
    server, port = await processes.serve()
    play = ["play", f"localhost:{port}", "--plain", "--name"]
    ann = await processes.start(
        *play, "Ann", "--game", "story-of-stories", "--seats", 3, "--bots", 1
    )
    link = (await read_until(ann, "/t/")).split()[-1]
    cy = await processes.start("play", link, "--watch", "--name", "Cy")
    await read_until(cy, "Table ")
    bo = await processes.start(*play, "Bo")
    assert "2. Join " in await read_until(bo, "Look again")
    ann.stdin.write(b"1\n" * 10)
    bo.stdin.write(b"2\n" + b"1\n" * 10)
    await read_until(ann, "round 2 of 12")

    server.kill()
    await server.wait()
    await read_until(ann, "Reconnecting")
    await processes.serve(port=port)
    for player in (ann, bo):
        player.stdin.write(ONES.encode())
    outputs = await asyncio.gather(*(client.communicate() for client in (ann, bo, cy)))
    assert [client.returncode for client in (ann, bo, cy)] == [0, 0, 0]
    scores = [final_scores(out.decode()) for out, _ in outputs]
    assert scores[0].keys() == {"Ann", "Bo", "Bot 1"}
    assert scores[0] == scores[1] == scores[2]
