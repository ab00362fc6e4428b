"""Nobody receives a secret that was typed, told to a team, or settled by a deadline."""

from random import Random

import pytest

from tableside_server.handlers import new_tables
from tableside_server.kit.match import Match
from tests.server.requests.test_party_games import says
from tests.server.requests.test_secrets import starting_from
from tests.support.party import forgers, kites, pearls
from tests.support.peer import catch_up
from tests.support.playing import seed
from tests.support.served import Served

SEATS = 4


async def move(players, seat, **fields):
    await players[seat].ok("move", **says(players[seat], **fields))
    await catch_up(players)


async def time_runs_out(served, players, seconds):
    before = len(players[0].events("time_is_up"))
    await served.wait(seconds)
    await catch_up(players)
    assert len(players[0].events("time_is_up")) > before


async def play_kites(served, players, side, states):
    """Give a clue that is true of both deals."""
    numbers = range(1, kites.HIGHEST)
    pairs = list(zip(*(state.hands[1] for state in states), strict=True))
    number = next(n for n in numbers if all((one > n) == (other > n) for one, other in pairs))
    await move(players, 0, action="clue", to_seat=1, number=number)


async def play_pearls(served, players, side, states):
    """Red's clue and talk differ, and in one game its captain is first refused."""
    if side:
        clue = says(players[0], action="clue", word="moonlight", count=2)
        assert await players[0].refused("move", **clue) == "illegal_move"
    await move(players, 0, action="clue", word=["night", "orchestra"][side], count=2)
    await players[2].ok("chat", text=["The moon?", "It must be the piano."][side], team=True)
    await served.wait(20)
    shell = min(set(states[0].pearls) & set(states[1].pearls))
    await move(players, 2, action="dive", shell=shell)
    await time_runs_out(served, players, 40)


async def play_forgers(served, players, side, states):
    """The talk runs out of time, and two seats' sealed bids differ."""
    await move(players, 2, action="finish_talking")
    await time_runs_out(served, players, 90)
    await move(players, 2, action="bid", amount=[7, 4999][side])
    await move(players, 3, action="bid", amount=[5000, 0][side])


async def streams(folder, game, play, side, states):
    """Give every frame that each viewer gets: in play, in the history, and after a restart."""
    served = Served(folder)
    served.games[game.id] = starting_from(game, states[side])
    async with served:
        players = await served.started_table(game.id, SEATS)
        watcher = await served.spectator("CDF347")
        await play(served, players, side, states)
        for peer in [*players, watcher]:
            await peer.ok("history")
        await served.restart()
        later = [*[await served.resume(it) for it in players], await served.spectator("CDF347")]
        peers = zip([*range(SEATS), None], [*players, watcher], later, strict=True)
        return {viewer: old.frames[1:] + new.frames[1:] for viewer, old, new in peers}


@pytest.mark.parametrize(
    ("game", "play", "viewer"),
    [
        *((kites.GAME, play_kites, viewer) for viewer in (None, 1)),
        *((pearls.GAME, play_pearls, viewer) for viewer in (None, 1, 3)),
        *((forgers.GAME, play_forgers, viewer) for viewer in (None, 0, 1)),
    ],
    ids=lambda it: getattr(it, "id", None),
)
async def test_party_games_that_differ_only_in_secrets_send_a_viewer_the_same_bytes(
    tmp_path, monkeypatch, logs, game, play, viewer
):
    monkeypatch.setattr(new_tables, "new_code", lambda: "CDF347")
    monkeypatch.setattr(new_tables, "new_seed", lambda: seed(1))
    match = Match.start(game, game.pack, SEATS, {}, seed(3))
    if game is forgers.GAME:
        match.state.roles = ["forger", "collector", "forger", "collector"]
    states = match.state, match.redealt(viewer, Random(1)).state
    one, other = [await streams(tmp_path / str(it), game, play, it, states) for it in (0, 1)]
    assert one[viewer] == other[viewer]
    assert one[2] != other[2], "Seat 2 may see the difference."
