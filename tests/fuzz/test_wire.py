"""Whatever comes down a socket is refused clearly or served, and never meets a fault."""

import asyncio
import json
from contextlib import suppress

import msgpack
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from tableside_protocol import JSON, MSGPACK, Refused
from tableside_protocol.requests import REQUEST_TYPES, common_request, parse_request, request_id
from tests.fuzz.effort import tries
from tests.support.peer import UPGRADE
from tests.support.served import eventually
from tests.support.values import any_values

MOVE = {"type": "move", "id": 7, "prompt": 2**53 - 1, "move": {"action": "lay", "card": True}}
odd_scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 6),
    st.integers(-(2**63), 2**64 - 1),
    st.floats(),
    st.text(max_size=40),
    st.binary(max_size=3),
    st.sampled_from(["showdown", "hard", "ja", "\0"]),
)


@st.composite
def mangled(draw, whole):
    data = bytearray(whole)
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 2))] = draw(st.binary(max_size=3))
    return bytes(data)


@pytest.mark.parametrize("codec", [MSGPACK, JSON], ids=["msgpack", "json"])
@tries(300)
@given(st.data())
def test_the_decoder_only_refuses_and_its_quick_way_agrees_with_its_careful_one(codec, data):
    changed = data.draw(st.dictionaries(st.sampled_from([*MOVE, "x"]), odd_scalars, max_size=1))
    frame = data.draw(st.binary(max_size=40) | mangled(codec.encode(MOVE | changed)))
    careful = None
    with suppress(Refused):
        request_id(message := codec.decode(frame))
        careful = parse_request(message)
    if quick := common_request(frame, codec.name):
        assert repr(quick) == repr(careful)


def requests_at(code):
    def of_kind(kind):
        names = [field.name for field in msgspec.structs.fields(REQUEST_TYPES[kind])][1:]
        likely = {"table": code, "code": code, "game": "showdown", "seats": 2, "seat": 1}
        likely |= {"prompt": 1, "text": "hi", "move": {"action": "lay", "card": 1}, "seconds": 5}
        fields = {name: st.just(likely.get(name)) | odd_scalars | any_values for name in names}
        usual = {name: likely[name] for name in names if name in likely}
        return st.fixed_dictionaries({}, optional=fields).map(lambda f: (kind, usual | f))

    # That one closes the connection, as it should.
    return st.sampled_from(sorted(REQUEST_TYPES.keys() - {"delete_identity"})).flatmap(of_kind)


@tries(30)
@given(st.data())
async def test_any_run_of_requests_gets_one_reply_each(served, logs, data):
    peers = await served.open_table(seats=3, people=2)
    asked = st.tuples(st.integers(0, 1), requests_at(peers[0].table["code"]))
    if data.draw(st.booleans()):
        await peers[0].ok("add_bot")
        await peers[0].ok("start")
    for asker, (kind, fields) in data.draw(st.lists(asked, min_size=10, max_size=25)):
        if peers[asker].is_json:
            fields = json.loads(msgspec.json.encode(fields))
        assert (await peers[asker].ask(kind, **fields)).get("code") != "unavailable"
    for peer in peers:
        await peer.socket.close()
    assert [line for line in logs if line["log_level"] == "error"] == []


class Wire(asyncio.Transport):
    """In place of a socket, since a real one would join the pieces up again."""

    def __init__(self, app):
        super().__init__({"peername": ("127.0.0.1", 1)})
        self.written, self.closed = bytearray(), False
        self.connection = app.new_connection()
        self.connection.connection_made(self)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.connection_lost(None)

    def feed(self, pieces):
        for piece in filter(None, pieces):
            self.connection.data_received(piece)

    def set_protocol(self, connection):
        self.connection = connection

    def write(self, data):
        self.written += data

    def abort(self):
        self.closed = True

    def is_closing(self):
        return self.closed

    def can_write_eof(self):
        return False

    def set_write_buffer_limits(self, high):
        pass

    close = abort


def cut_up(data, whole):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(whole)), max_size=3)))
    return [whole[start:end] for start, end in zip([0, *cuts], [*cuts, len(whole)], strict=True)]


def framed(payload, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


@tries(150)
@given(st.data())
async def test_messages_are_read_alike_however_they_are_cut_up(served, data):
    count, pieces = data.draw(st.integers(1, 6)), cut_up(data, UPGRADE)
    for number in range(count):
        # The end of the padding may arrive alone, looking just like a message.
        decoy = framed(msgpack.packb({"type": "ping", "id": 99}))
        payload = msgpack.packb({"id": number, "pad": decoy * data.draw(st.integers(1, 9))})
        unmasked = framed(payload)[: -len(payload) - 4] + bytes(4) + payload
        first, last = framed(payload[:9], fin=False), framed(payload[9:], Opcode.CONT)
        styles = [
            [framed(payload)],
            [framed(msgpack.packb({"id": number}))],
            [first, framed(b"", Opcode.PONG), last],
            [unmasked[: -len(decoy)], decoy],
        ]
        for part in styles[data.draw(st.integers(0, 3))]:
            pieces += cut_up(data, part)
    with Wire(served.app) as wire:
        wire.feed(pieces)
        await eventually(lambda: not wire.connection._session._is_busy)
        await asyncio.sleep(0)
    replies, sent = [], bytes(wire.written.partition(b"\r\n\r\n")[2])
    while sent:
        replies.append(msgpack.unpackb(sent[2 : 2 + sent[1]])["id"])
        sent = sent[2 + sent[1] :]
    assert replies == list(range(count))


paths = st.lists(
    st.sampled_from(
        [
            "/",
            "..",
            "%2e",
            "%00",
            "%ff",
            "t/",
            "ws",
            "js/main.js",
            "qr.svg",
            "?text=",
            "&",
            "metrics",
        ]
    )
    | st.text(max_size=4),
    max_size=6,
).map("".join)


@tries(200)
@given(st.data())
async def test_any_http_request_gets_an_answer_and_meets_no_fault(served, data):
    asked = f"GET /{data.draw(paths)} HTTP/1.1\r\nHost: x\r\n\r\n".encode()
    with Wire(served.app) as wire:
        wire.feed(cut_up(data, data.draw(st.just(asked) | mangled(UPGRADE)) + b"\r\n\r\n"))
        await asyncio.sleep(0)
        answer = bytes(wire.written)
        wire.feed([data.draw(st.binary(max_size=20))])
    assert answer[:10] in (b"HTTP/1.1 1", b"HTTP/1.1 2", b"HTTP/1.1 3", b"HTTP/1.1 4")
