import hashlib
import json
from random import Random

import pytest

from tableside_protocol import Refused
from tableside_server import offline
from tests.support.peer import catch_up
from tests.support.playing import seed

GAMES = ["story-of-stories", "petrichor", "hiizuru", "cryptic-nature"]


def without_identity(view):
    """Leave out what names a table, and commits to its seed."""
    table = view["table"] | {"code": None}
    table["fairness"] = table["fairness"] | {
        "commitment": None,
        "seed": bool(table["fairness"]["seed"]),
    }
    return json.dumps(view | {"table": table}, sort_keys=True)


def views(game):
    return [game.view(seat) for seat in (*range(game.seats), None)]


def play_on(game, moves=10_000):
    rng = Random(1)
    for _ in range(moves):
        if game.result is None:
            game.move(seat := game.waiting[0], rng.choice(game.moves(seat)))
    return game


@pytest.mark.parametrize("name", GAMES)
async def test_every_view_and_event_is_what_a_server_sends(served, use_seed, name):
    use_seed(3)
    players = [await served.player(f"Player {number}", "json") for number in (1, 2, 3)]
    code = (await players[0].ok("create", game=name, seats=3, listed=False))["table"]
    for player in players[1:]:
        await player.ok("join", table=code)
    peers = dict(enumerate(players)) | {None: await served.spectator(code)}
    await players[0].ok("start")
    game, rng = offline.start(name, seed(3), seats=3), Random(3)
    while True:
        await catch_up(peers.values())
        for seat, peer in peers.items():
            assert without_identity(game.view(seat)) == without_identity(peer.view)
            assert game.events(seat) == peer.pushes("patch")[-1]["events"]
            peer.messages.clear()
        assert (game.waiting, game.result) == (peer.table["waiting"], peer.table["result"])
        if game.result:
            break
        offered = [seat for seat in range(3) if game.moves(seat)]
        seat = rng.choice(offered if rng.random() < 0.1 else game.waiting)
        answer = players[seat].answer(rng.randrange(len(game.moves(seat))))
        await players[seat].ok("move", **answer)
        game.move(seat, answer["move"])


def test_the_table_says_nothing_of_the_seed():
    one, other = (offline.start("petrichor", number) for number in (1, 2))
    assert one.view(0)["table"]["fairness"] == other.view(0)["table"]["fairness"]
    assert views(offline.start("petrichor", 1)) == views(one) != views(other)
    shown = [play_on(game).view(0)["table"]["fairness"] for game in (one, other)]
    assert shown[0] == shown[1]
    assert hashlib.sha256(bytes.fromhex(shown[0]["seed"])).hexdigest() == shown[0]["commitment"]


def test_what_is_handed_out_may_be_changed():
    def wreck(value):
        if isinstance(value, dict | list):
            for part in value.values() if isinstance(value, dict) else value:
                wreck(part)
            value.clear()

    def everything():
        return [views(game), game.events(0), game.moves(0), game.waiting, game.result]

    game = offline.start("cryptic-nature", 1)
    for _ in range(2):
        before = json.dumps(everything())
        wreck(everything())
        assert json.dumps(everything()) == before
        play_on(game)


def test_a_bad_move_is_refused_and_changes_nothing():
    game = offline.start("story-of-stories", 1)
    before, seat = views(game), game.waiting[0]
    legal = game.moves(seat)[0]
    for mover, move, code in [
        (seat, {"action": "win"}, "illegal_move"),
        (seat, legal | {"more": 1}, "illegal_move"),
        (seat, None, "illegal_move"),
        (-1, legal, "bad_request"),
        (2, legal, "bad_request"),
    ]:
        with pytest.raises(Refused) as refusal:
            game.move(mover, move)
        assert (refusal.value.code, views(game)) == (code, before)
    with pytest.raises(Refused, match="over"):
        play_on(game).move(seat, legal)


@pytest.mark.parametrize("name", GAMES)
def test_a_copy_keeps_the_secrets_and_a_redeal_only_the_view(name):
    game = play_on(offline.start(name, 1, seats=2), moves=6)
    before, twin, redealt = views(game), game.copy(), game.redeal(0, seed=5)
    assert (redealt.view(0), redealt.events(0)) == (before[0], game.events(0))
    assert views(redealt) == views(game.redeal(0, seed=5))
    ending = views(play_on(twin))
    assert views(play_on(redealt)) != ending
    assert views(game) == before
    assert views(play_on(game)) == ending


def test_a_built_in_choice_repeats_and_is_not_played():
    game = offline.start("story-of-stories", 1)
    before, seat = views(game), game.waiting[0]
    for level in ("random", "easy", "normal", "hard"):
        move = game.choice(seat, level, seed=1, playouts=2)
        assert move == game.choice(seat, level, seed=1, playouts=2)
        assert move in game.moves(seat)
    assert views(game) == before
