"""Bad input gets an error that names its cause, and changes nothing."""

import json

import msgpack
import pytest

from tests.support.peer import catch_up

pack = msgpack.packb


def move(**fields):
    return {"type": "move", "id": 7, "prompt": 1, "move": {"action": "lay"}} | fields


def nested(depth):
    return [nested(depth - 1)] if depth else 0


BINARY = [
    (b"", None, "not valid msgpack"),
    (b"\xc1", None, "not valid msgpack"),
    (pack(move())[:-2], None, "not valid msgpack"),
    (pack(move()) + b"\0", None, "not valid msgpack"),
    (b"\x81\xa1a\xa2\xff\xfe", None, "not valid msgpack"),
    (b"\xdd\xff\xff\xff\xff", None, "not valid msgpack"),
    (b"\x81\x90\x01", None, "not valid msgpack"),
    (b"\x91" * 60_000 + b"\0", None, "nested too deeply"),
    (json.dumps(move()), None, "binary frames"),
    (pack(move(move={"card": b"x"})), 7, "bin"),
    (pack(move(move={"card": msgpack.ExtType(1, b"x")})), 7, "ext"),
    (pack(move(move={"card": msgpack.Timestamp(1)})), 7, "ext"),
    (pack(move(move={1: 2})), 7, "not a string"),
    (pack(move(prompt=float("nan"))), 7, "not whole"),
    (pack(move(prompt=float("inf"))), 7, "not whole"),
]
TEXT = [
    ("", None, "not valid json"),
    (json.dumps(move())[:-2], None, "not valid json"),
    ('{"type": "hello", "id": 7, "name": "\\ud800"}', None, "not valid json"),
    ('{"type": "ping", "id": 1e999}', None, "not valid json"),
    ("[" * 60_000, None, "nested too deeply"),
    (pack(move()), None, "text frames"),
]
EITHER = [
    ([1], None, "must be a map"),
    ({"type": "ping"}, None, "integer `id`"),
    *(({"type": "ping", "id": bad}, None, "integer `id`") for bad in ["7", True, 1.5, 2**53, None]),
    ({"id": 7}, 7, "string `type`"),
    ({"id": 7, "type": ["ping"]}, 7, "string `type`"),
    ({"id": 7, "type": "dance"}, 7, "'dance'"),
    ({"id": 7, "type": "x" * 60_000}, 7, "no request of type"),
    (move(colour=None), 7, "colour"),
    ({"type": "move", "id": 7, "prompt": 1}, 7, "`move`"),
    (move(prompt="1"), 7, "prompt"),
    (move(prompt=True), 7, "prompt"),
    (move(prompt=None), 7, "prompt"),
    (move(prompt=1.5), 7, "not whole"),
    (move(prompt=2**53), 7, "outside"),
    (move(move="lay"), 7, "move"),
    (move(move={"action": ["lay"]}), 7, "move"),
    (move(move=nested(40)), 7, "nested more than"),
    ({"type": "tables", "id": 7, "after": "x'; --"}, 7, "`after`"),
    ({"type": "create", "id": 7, "game": "showdown", "seats": 9}, 7, "2 to 4 seats"),
    ({"type": "create", "id": 7, "game": "showdown", "seats": 2, "options": {"x": 1}}, 7, "'x'"),
    (
        {"type": "create", "id": 7, "game": "story-of-stories", "seats": 2}
        | {"options": {"storm": "never"}},
        7,
        "'free', 'action'",
    ),
]


@pytest.mark.parametrize("seat", [0, 1], ids=["msgpack", "json"])
async def test_malformed_requests(served, seat):
    players = await served.started_table()
    peer, seq = players[seat], players[seat].seq
    encode, frames = [(pack, BINARY), (json.dumps, TEXT)][seat]
    for frame, number, cause in frames + [(encode(m), *expected) for m, *expected in EITHER]:
        await peer.socket.send(frame)
        reply = await peer.receive()
        assert (reply["type"], reply["id"], reply["code"]) == ("error", number, "bad_request"), (
            frame
        )
        assert cause in reply["message"]
        assert len(reply["message"]) <= 300
    assert (await peer.ok("move", **peer.answer()))["seq"] == seq + 1


async def test_moves_that_may_not_be_made(served):
    players = await served.started_table("story-of-stories")
    (active,) = players[0].table["waiting"]
    mover, other = players[active], players[1 - active]
    watcher, stranger = await served.spectator(mover.table["code"]), await served.player()
    number, draw, seq = mover.prompt["id"], {"action": "draw"}, mover.seq

    for illegal in [{}, {"action": "fly"}, draw | {"count": 9}, draw | {"count": None}]:
        assert await mover.refused("move", prompt=number, move=illegal) == "illegal_move"
    assert await mover.refused("move", prompt=number + 1, move=draw) == "stale_prompt"
    assert await other.refused("move", prompt=number, move=draw) == "stale_prompt"
    assert await watcher.refused("move", prompt=number, move=draw) == "not_allowed"
    assert await stranger.refused("move", prompt=number, move=draw) == "not_allowed"
    await catch_up([*players, watcher])
    assert {peer.seq for peer in [*players, watcher]} == {seq}


async def test_a_move_is_read_as_the_protocol_compares_it(served):
    ann, _ = await served.started_table()
    card = ann.prompt["moves"][0]["card"]
    await ann.ok(
        "move", prompt=float(ann.prompt["id"]), move={"card": float(card), "action": "lay"}
    )
    assert repr(ann.view["private"]["laid"]) == f"[{card}]"


@pytest.mark.parametrize("name", ["", "x" * 33, "a\nb", "\x1b[31m", "\x7f", "\x9b", 7, None])
async def test_bad_names(served, name):
    peer = await served.connect()
    reply = await peer.ask("hello", name=name)
    assert reply["code"] == "bad_request"
    assert "name" in reply["message"]
    await peer.hello("Ann")


@pytest.mark.parametrize(
    "name", ["👩‍👩‍👧" * 6, "桃" * 32, "[b]<i>{seat}", "'); DROP TABLE seats;--", " "]
)
async def test_odd_names_come_back_as_they_were_typed(served, name):
    peer = await served.player(name)
    await peer.ok("create", game="showdown", seats=2)
    assert peer.table["seats"][0]["name"] == name
    assert (await peer.ok("tables"))["tables"][0]["seats"][0]["name"] == name
