"""Nobody receives what they may not see."""

import base64
from collections import Counter
from dataclasses import replace
from random import Random

import msgspec
import pytest

from tableside_server.handlers import new_tables
from tableside_server.kit.match import Match
from tableside_server.kit.registry import installed_games
from tests.support.peer import catch_up, step
from tests.support.playing import seed, start
from tests.support.served import Served


def starting_from(game, state):
    return replace(game, set_up=lambda setup: state.copy())


async def stream_to(viewer, folder, game, state, script):
    """Every frame that one viewer gets about a game: on joining, in play, after an undo, in its
    history (which is what an export holds) and on resuming."""
    served = Served(folder)
    served.games[game.id] = starting_from(game, state)
    async with served:
        players = await served.started_table(game.id, 3)
        watcher = await served.spectator("CDF347")
        for seat, move in script:
            await players[seat].ok("move", prompt=players[seat].prompt["id"], move=move)
            await catch_up([*players, watcher])
        if (undoer := watcher.table["undo"]) is not None:
            await players[undoer].ok("undo")
        for peer in [*players, watcher]:
            await peer.ok("history")
            assert await peer.refused("history", everything=True) == "not_allowed"
        await served.restart()
        if viewer is None:
            return watcher.frames[1:] + (await served.spectator("CDF347")).frames[1:]
        return players[viewer].frames[1:] + (await served.resume(players[viewer])).frames[1:]


def unrevealing_moves(match, twin, viewer, rng, most=12):
    """Moves that are legal in both, up to the first that would rightly show the viewer a secret."""

    def shows_a_secret(seat, move):
        after = [match.copy(), twin.copy()]
        traces = [each.play(seat, move) for each in after]
        if after[0].result:
            return True
        if not any(trace.barrier for trace in traces):
            return False
        # A plain draw into a hand shows a spectator nothing.
        rolled = after[0].state.chance != match.state.chance
        return viewer is not None or rolled or any(trace.revealed for trace in traces)

    for _ in range(most):
        shared = [
            (seat, move)
            for seat in match.waiting
            for move in match.prompts[seat].moves
            if move in twin.prompts[seat].moves and not shows_a_secret(seat, move)
        ]
        if not shared:
            return
        seat, move = rng.choice(shared)
        yield seat, move
        match.play(seat, move)
        twin.play(seat, move)


@pytest.mark.parametrize("viewer", [None, 0, 1])
@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
async def test_games_that_differ_only_in_secrets_send_a_viewer_the_same_bytes(
    tmp_path, monkeypatch, logs, game, viewer
):
    monkeypatch.setattr(new_tables, "new_code", lambda: "CDF347")
    monkeypatch.setattr(new_tables, "new_seed", lambda: seed(1))
    rng = Random(viewer or 7)
    match, phases, played = Match.start(game, game.pack, 3, {}, seed(3)), Counter(), 0
    while match.result is None:
        # Twice in each phase of the game, as told by what it is asking.
        phase = frozenset(prompt.key for prompt in match.prompts if prompt)
        if phases[phase] < 2:
            phases[phase] += 1
            twin = match.redealt(viewer, rng)
            assert game.hidden(twin.state, viewer) != game.hidden(match.state, viewer)
            script = msgspec.to_builtins(
                list(unrevealing_moves(match.copy(), twin.copy(), viewer, rng))
            )
            played += len(script)
            streams = [
                await stream_to(viewer, tmp_path / f"{phases.total()}{side}", game, state, script)
                for side, state in zip("ab", (match.state, twin.state), strict=True)
            ]
            assert streams[0] == streams[1]
        seat = rng.choice(match.waiting)
        match.play(seat, rng.choice(match.prompts[seat].moves))
    assert len(phases) > 1
    assert played


async def test_nothing_shows_who_holds_the_storm_until_it_is_played(tmp_path, monkeypatch, logs):
    monkeypatch.setattr(new_tables, "new_code", lambda: "CDF347")
    monkeypatch.setattr(new_tables, "new_seed", lambda: seed(1))
    game = installed_games()["story-of-stories"]
    streams = []
    for holder in (1, 2):
        state = start(game, 3)
        state.leader = state.active = 0
        state.deck.remove("storm")
        state.players[0].hand.clear()
        state.players[holder].hand.append("storm")
        state.players[3 - holder].hand.append("wolf")
        script = [(seat, {"action": "draw"}) for seat in (0, 0, 1)]
        streams.append(
            [
                await stream_to(v, tmp_path / f"{holder}{v}", game, state, script)
                for v in (None, 0, 2)
            ]
        )
    assert streams[0][:2] == streams[1][:2]
    assert streams[0][2] != streams[1][2]


async def test_no_frame_or_log_line_holds_the_seed_or_another_players_token(
    served, logs, monkeypatch
):
    secret = bytes(range(100, 132))
    monkeypatch.setattr(new_tables, "new_seed", lambda: secret)
    players, rng = await served.started_table("story-of-stories"), Random(1)
    watcher = await served.spectator(players[0].table["code"])
    while players[0].view["public"]["space"] < 12:
        await step(players, rng, [watcher])
    for peer in [*players, watcher]:
        await peer.ok("history")

    frames = [frame for peer in [*players, watcher] for frame in peer.frames[1:]]
    sent = b"".join(frame if isinstance(frame, bytes) else frame.encode() for frame in frames)
    assert len(logs) > 3
    for form in [
        secret,
        secret.hex().encode(),
        base64.b64encode(secret),
        players[0].token.encode(),
    ]:
        assert form not in sent + repr(logs).encode()
    stored = b"".join(file.read_bytes() for file in served.folder.iterdir())
    assert secret in stored
    assert players[0].token.encode() not in stored


async def test_tables_made_under_a_frozen_clock_deal_differently(served):
    tables = [await served.started_table("story-of-stories", 4) for _ in range(3)]
    assert len({repr([player.view["private"] for player in table]) for table in tables}) == 3


async def test_nothing_public_is_a_credential_and_a_refused_socket_receives_nothing(served):
    ann, bo = await served.started_table()
    code = ann.table["code"]
    nobody = await served.connect()
    for token in ["", "Ann", code, "0", "1", ann.token[:-1], ann.token + " "]:
        assert await nobody.refused("hello", name="Ann", token=token) == "unauthorized"
    assert await nobody.refused("join", table=code) == "unauthorized"
    namesake = await served.player("Ann")
    assert await namesake.refused("join", table=code) == "table_full"

    await bo.ok("move", **bo.answer())
    for refused in (nobody, namesake):
        await refused.ask("ping")
        assert {message["type"] for message in refused.messages} <= {"ok", "error"}


async def test_a_player_who_watches_their_own_table_is_a_spectator(served):
    ann, _ = await served.started_table()
    await ann.ok("watch", table=ann.table["code"])
    assert (ann.view["you"], ann.view["private"], ann.prompt) == (None, None, None)
