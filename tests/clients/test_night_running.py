"""Running a night and keeping order at a table, line by line."""

import pytest

from tableside_client import Client
from tableside_client.terminal.night.pictures import news_about_you
from tests.clients.test_remote_play import play, sign_in_as
from tests.clients.test_sdk import until


@pytest.fixture
async def ann(served):
    """She organises a night, to which Bo and then Cy have come."""
    async with Client(served.url, "Ann") as ann:
        code, updates = await ann.create_night("Friday"), ann.updates()
        sign_in_as(served, ann, "Ann")
        for name in ("Bo", "Cy"):
            sign_in_as(served, guest := await served.player(name), name)
            await guest.ok("attend", night=code)
        while len(ann.night["guests"]) < 3:
            await until(updates, "night")
        yield ann


def guest(ann, name):
    return next(id for id, it in ann.night["guests"].items() if it["label"] == name)


async def pick(served, ann, numbers, *flags, name="Ann"):
    """Return what was printed, and the night's tables afterwards."""
    code, typed = ann.night["code"], "\n".join([*numbers.split(), ""])
    out = await play(served, name, "--table", code, *flags, typed=typed)
    await ann.attend(code)
    return out, sorted(ann.night["tables"].values(), key=lambda table: table["number"])


async def test_an_empty_table_is_made_by_hand_and_offers_no_start(served, ann):
    out, (table,) = await pick(served, ann, "2 1 1 1 3 1 1 2")
    assert "Start it" not in out
    assert table["seats"][0]["guest"] == guest(ann, "Bo")


async def test_starting_every_table_passes_over_an_empty_one(served, ann):
    seated = [[], [guest(ann, "Bo")], [guest(ann, "Cy")]]
    await ann.set_tables([{"game": "showdown", "guests": it, "seats": 2} for it in seated])
    _, tables = await pick(served, ann, "4 2")
    assert [table["status"] == "open" for table in tables] == [True, False, False]


async def test_a_latecomer_takes_a_bots_place_and_the_game_is_shown_and_ended(served, ann):
    (code,) = await ann.set_tables([{"game": "showdown", "guests": [guest(ann, "Bo")], "bots": 1}])
    await ann.run_table(code, "start")
    out, (table,) = await pick(served, ann, "3 1 1 2 6 1 3 3 1 2 2")
    assert (table["seats"][1]["guest"], table["status"]) == (guest(ann, "Cy"), "finished")
    assert "On the TV: Table 1" in out


async def test_a_guest_is_renamed_muted_and_promoted(served, ann):
    before = ann.night["guests"][guest(ann, "Bo")]
    out, _ = await pick(served, ann, "4 2 1 Bob 4 2 5 4 2 6")
    news = news_about_you(before, ann.night["guests"][guest(ann, "Bob")])
    assert news == ["An organiser has muted you.", "You are now an organiser."]
    assert out.count("That is done.") == 3


async def test_a_guest_makes_a_table_of_their_own(served, ann):
    out, (table,) = await pick(served, ann, "3 " + "1 " * 8, "--lang", "ja", name="Bo")
    assert (table["seats"][0]["guest"], "ゲーム開始" in out) == (guest(ann, "Bo"), True)


async def test_a_held_table_says_so_and_is_rearranged_and_closed(served):
    ann, bo = await served.open_table(seats=3, people=2)
    sign_in_as(served, ann, "Ann")
    code, typed = ann.table["code"], "hold\nswap\n1\n1\nban\n1\nwatchers\n1\nq\n"
    held = (await play(served, "Ann", "--table", code, typed=typed)).partition("swapped")[2]
    assert ("wait until you start" in held, "when the table is full" in held) == (True, False)
    assert "has been sent away" in held
    assert (await bo.ask("join", table=code))["code"] == "not_allowed"
    await ann.catch_up()
    assert (ann.view["you"], ann.table["private"]) == (1, True)


async def test_a_mute_outlasts_the_client(served):
    ann, bo = await served.open_table(seats=3, people=2)
    sign_in_as(served, ann, "Ann")
    await bo.ok("chat", text="Hurry up")
    flags = ["--table", ann.table["code"]]
    await play(served, "Ann", *flags, typed="mute\n1\nq\n")
    assert "Hurry up" not in await play(served, "Ann", *flags, typed="unmute\n1\nq\n")
    assert "Hurry up" in await play(served, "Ann", *flags, typed="q\n")
