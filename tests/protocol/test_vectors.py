"""The vectors that other people's clients are tested with, in Python and in JavaScript."""

import json
from pathlib import Path

import pytest

from tableside_protocol import JSON, MSGPACK, BadPatch, Refused, Texts, patched
from tableside_protocol.codes import normal_code
from tableside_protocol.values import portable
from tableside_server.kit.chance import Chance, commitment, mixed
from tests.support.tools import node

HERE = Path(__file__).parent


def cases(file, group):
    listed = json.loads((HERE.parents[1] / f"protocol/vectors/{file}.json").read_bytes())[group]
    return pytest.mark.parametrize("case", listed, ids=[case.get("name") for case in listed])


def read(case):
    return portable(MSGPACK.decode(bytes.fromhex(case["msgpack"])))["v"]


@cases("codec", "shortest")
def test_encoding_and_decoding(case):
    message = {"v": case["value"]}
    assert MSGPACK.encode(message).hex() == case["msgpack"]
    assert repr(read(case)) == repr(case["value"])
    assert repr(JSON.decode(JSON.encode(message))) == repr(message)


@cases("codec", "also_read")
def test_other_widths(case):
    assert repr(read(case)) == repr(case["value"])


@cases("codec", "refused")
def test_what_is_refused(case):
    with pytest.raises(Refused):
        read(case)


@cases("patches", "apply")
def test_patches(case):
    assert patched(case["view"], case["ops"]) == case["result"]


@cases("patches", "fail")
def test_patches_that_fail(case):
    with pytest.raises(BadPatch):
        patched(case["view"], case["ops"])


@cases("texts", "fill")
def test_texts(case):
    texts = Texts(case["terms"], case["names"])
    assert texts.fill(case["template"], case["fields"]) == case["result"]


@cases("codes", "read")
def test_codes(case):
    assert normal_code(case["typed"]) == case["code"]


@cases("shuffle", "deals")
def test_the_shuffle(case):
    seed, items = bytes.fromhex(case["seed"]), list(case["before"])
    chance = Chance(mixed(seed, case["entropy"]))
    assert (commitment(seed), chance.seed.hex()) == (case["commitment"], case["key"])
    chance.shuffle(items)
    assert items == case["after"]
    assert [chance.below(case["faces"]) for _ in case["rolls"]] == case["rolls"]


async def test_javascript_agrees(processes):
    code, out, err = await processes.run(command=node(HERE / "vectors.js"))
    assert (code, err) == (0, "")
    assert int(out) > 50
