"""Seeing what happened: moments, the log, the replay, and boards that are not ours."""

import re
from dataclasses import replace
from random import Random

import pytest
from playwright.async_api import expect

from tableside_server.transport import static_files
from tests.support.peer import catch_up, finish, step
from tests.support.showdown import SHOWDOWN
from tests.support.tapping import Tapper, viewport


async def test_a_lost_fight_is_held_and_without_notes_the_log_forgets(served, phones, use_seed):
    use_seed(1)
    (ann,) = await served.started_table("hiizuru", 1, options={"notes": False}, clock=2 * 86400)
    seen, rng = await Tapper.seated(await phones(), ann), Random(1)
    await expect(seen.page.locator("[data-seat='0']")).to_contain_text(re.compile("47h|2d"))
    while ann.view["public"]["step"] != "fight":
        await step([ann], rng)
    await seen.phone.logs("moves")
    while ann.view["public"]["loop"] == 1:
        await step([ann], rng)
    card = seen.page.locator(".moment")
    await expect(seen.page.locator("[data-log]")).not_to_contain_text("moves")
    while "The fight is lost" not in await card.inner_text():
        await seen.phone.press("Continue")
    await seen.page.clock.fast_forward(4000)
    await expect(card).to_contain_text(re.compile("The fight is lost.*attacks.*short"))
    await seen.page.keyboard.press("Escape")
    await expect(card).to_have_count(0)

    await ann.ok("end")
    await expect(card).to_contain_text("Ann has ended the game.")
    await seen.open_table()
    await expect(card).to_contain_text("The game was stopped")
    await expect(seen.page.get_by_text("Final scores")).to_have_count(0)


async def test_the_log_is_whole_and_in_order_and_a_patch_disturbs_nothing(served, phones, use_seed):
    use_seed(1)
    ann, _ = await served.open_table("petrichor", options={"length": "long", "draft": True})
    await ann.ok("free_seat", seat=1)
    cy = await served.player("Cy")
    await cy.ok("join", table=ann.table["code"])
    await ann.ok("chat", text="Before the start")
    await ann.ok("start")
    players, rng = [ann, cy], Random(1)
    await catch_up(players)
    while ann.seq < 110:
        await step(players, rng)
    seen = await Tapper.seated(await phones(viewport=viewport("laptop")), ann)
    page, log = seen.page, seen.page.locator(".log")
    await seen.phone.logs(re.compile("Bo sat down.*Cy sat down.*Before the start.*The game begins"))
    told = sum(len(patch["events"]) for patch in ann.pushes("patch"))
    await expect(log.locator("p:not(.new-since)")).to_have_count(told + 1)

    await log.evaluate("it => new Promise((go) => { it.onscroll = go; it.scrollTop = 50; })")
    await page.get_by_label("Say something").fill("half a thou")
    await page.evaluate("tile = document.querySelector('.crop')")
    while sum(len(patch["events"]) for patch in ann.pushes("patch")) == told:
        await step(players, rng)
    await expect(log.locator("p:not(.new-since)")).not_to_have_count(told + 1)
    await page.keyboard.type("ght")
    await expect(page.get_by_label("Say something")).to_have_value("half a thought")
    assert await page.evaluate("[tile.isConnected, document.querySelector('.log').scrollTop]") == [
        True,
        50,
    ]


async def test_a_replay_names_whoever_drew(served, phones):
    ann, bo = players = await served.started_table("story-of-stories")
    for _ in range(5):
        mover = players[ann.table["waiting"][0]]
        await mover.ok("move", **mover.answer())
        await catch_up(players)
    await ann.ok("end")
    seen, stories = await Tapper.seated(await phones(), ann), ""
    await seen.phone.press("Replay")
    for number in range(2, 7):
        await seen.phone.press("Next")
        await seen.phone.shows(f"Step {number} of")
        stories += await seen.page.locator(".story").inner_text()
    assert bo.events("got")
    assert (stories.count("You drew:"), stories.count("Bo drew:")) == (
        len(ann.events("got")),
        len(bo.events("got")),
    )


@pytest.mark.parametrize(
    "board",
    [
        "syntax error",
        "export default { zones: () => [], move() { throw new Error('Oops'); } };",
    ],
    ids=["when loaded", "when used"],
)
async def test_a_board_that_throws_gives_way_to_a_generic_one_that_hides_nothing(
    served, phones, monkeypatch, board
):
    files = {"/boards/showdown/board.js": board.encode(), "/boards/showdown/board.css": b""}
    monkeypatch.setattr(static_files, "_assets", (static_files._assets() | files).copy)
    public = {"grid": [["x", None, "o"], [None, "x", None]], "scores": [7, 8], "leader": 1}
    private = {f"entry_{number}": number for number in range(25)}
    served.games["showdown"] = replace(
        SHOWDOWN, public=lambda state: public, private=lambda state, seat: private
    )
    ann, bo = await served.started_table()
    phone, fetched = await phones(viewport=viewport("small")), []
    phone.page.on("request", lambda request: fetched.append(request.url))
    seen = await Tapper.seated(phone, ann)
    await phone.shows("This game's own board failed")
    assert {url.split("/")[4] for url in fetched if "/boards/" in url} == {"showdown"}
    await expect(seen.page.locator("table.outline tr")).to_have_text(["xo", "x"])
    await expect(seen.page.locator(".zone-public")).to_contain_text(
        re.compile("Ann.*7.*Bo8leaderBo")
    )
    assert await seen.faults() == []
    await seen.page.get_by_text("entry 24").scroll_into_view_if_needed()
    assert len(await seen.in_sight(".zone-private dd:last-child")) == 1
    await phone.choose_first()
    await ann.catch_up()
    await bo.catch_up()
    await finish([ann, bo], Random(1))
    await phone.shows("Final scores")
