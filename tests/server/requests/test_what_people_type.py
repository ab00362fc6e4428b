"""Codes, passwords and names, as real keyboards send them."""

import hashlib
from urllib.parse import quote

import pytest

from tableside_protocol.view import SeatView
from tableside_server.tables import outline, passwords

COMPOSED, DECOMPOSED = "caf\u00e9 \u304c", "cafe\u0301 \u304b\u3099"


def full_width(text):
    return "".join(chr(ord(character) + 0xFEE0) for character in text)


async def test_a_code_is_read_in_full_width_or_out_of_a_link(served):
    (ann,) = await served.open_table(people=1)
    code, bo = ann.table["code"], await served.player("Bo")
    for typed in (full_width(code.lower()), f"http://example.org/t/{code}"):
        await bo.ok("watch", table=typed)
        assert bo.table["code"] == code
    assert (await served.get(f"/t/{quote(full_width(code))}"))[0] == 302
    moving = (await ann.ok("transfer"))["code"]
    assert (await bo.ok("claim", code=full_width(moving)))["table"] == code


@pytest.mark.parametrize(
    ("set_as", "typed"), [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED), (full_width("a1"), "a1")]
)
async def test_a_password_is_the_same_from_any_keyboard(served, set_as, typed):
    await served.restart(password=set_as)
    ann, bo = [await served.player(name, password=typed) for name in ("Ann", "Bo")]
    code = (await ann.ok("create", game="showdown", seats=2, password=set_as))["table"]
    assert await bo.refused("join", table=code, password="cafe \u304b") == "wrong_password"
    await bo.ok("join", table=code, password=typed)


@pytest.mark.parametrize(
    ("set_as", "typed"),
    [(DECOMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED), (full_width("a1"), full_width("a1"))],
)
def test_a_hash_of_a_password_that_was_not_normalised_still_matches(set_as, typed):
    salt = bytes(16)
    stored = salt + hashlib.pbkdf2_hmac("sha256", set_as.encode(), salt, 10_000)
    assert passwords.matches(typed, stored)
    assert not passwords.matches(typed + "!", stored)


async def test_views_and_listings_tell_namesakes_apart(served):
    sam = await served.player("Sam")
    code = (await sam.ok("create", game="petrichor", seats=5))["table"]
    await sam.ok("add_bot")
    for name in ("Sam", "Bot 1", " "):
        await (await served.player(name)).ok("join", table=code)
    (listing,) = (await sam.ok("tables"))["tables"]
    assert listing["seats"] == sam.table["seats"]
    assert [(seat["name"], seat["label"]) for seat in listing["seats"]] == [
        ("Sam", "Sam"),
        ("Bot 1", "Bot 1"),
        ("Sam", "Sam (2)"),
        ("Bot 1", "Bot 1 (2)"),
        (" ", "#5"),
    ]


async def test_a_table_that_was_stored_without_labels_gets_them(served, monkeypatch):
    with monkeypatch.context() as as_released:
        as_released.setattr(outline, "labelled", lambda seats: seats)
        ann, _ = await served.open_table()
        assert ann.table["seats"][0]["label"] == SeatView("Ann", False).label == ""
    await served.restart()
    (listing,) = (await (await served.player()).ok("tables"))["tables"]
    for seats in (listing["seats"], (await served.resume(ann)).table["seats"]):
        assert [seat["label"] for seat in seats] == ["Ann", "Bo"]
