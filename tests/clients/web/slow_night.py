"""A game night on the organiser's laptop and on the TV."""

import random
from pathlib import Path

from playwright.async_api import expect

from tests.support.browser import TV
from tests.support.nights import attendee, open_night, seat, seen
from tests.support.peer import catch_up, finish

LAPTOP = {"width": 1366, "height": 657}


async def test_an_organiser_starts_a_night_edits_a_proposal_and_runs_its_tables(served, phones):
    laptop = await phones(viewport=LAPTOP)
    page = laptop.page
    await laptop.arrive("Olga")
    await page.get_by_role("link", name="Host a game night").click()
    await page.get_by_label("The night's name").fill("Club night")
    await laptop.press("Start the night")
    await page.get_by_role("link", name="Go to the organiser's page").click()
    night = page.url.partition("#")[2]
    ann, *_ = [await attendee(served, name, night) for name in ("Ann", "Bo", "Cy")]

    await laptop.shows("3 free")
    await laptop.press("Propose tables")
    cards = page.locator("dialog .night-card")
    await expect(cards).to_have_count(1)
    await cards.locator("input").fill("By the door")
    await attendee(served, "Di", night)
    await expect(page.locator("dialog .night-group").first).to_contain_text("Di")
    await laptop.press("Add a table")
    await cards.last.get_by_label("Game").select_option("petrichor")
    await cards.first.get_by_role("button", name="Cy").click()
    await laptop.press("Move here")
    await cards.last.get_by_label("Bots").select_option("1")
    await cards.last.get_by_label("Free seats").select_option("0")
    await cards.last.get_by_label("Strength").select_option("easy")
    assert await laptop.serious_violations() == []
    await laptop.press("Call everyone")
    await expect(page.locator("dialog")).to_have_count(0)
    tables = {table["number"]: table for table in (await seen(served, ann))["tables"].values()}
    assert (tables[1]["name"], tables[2]["game"]) == ("By the door", "petrichor")
    assert [each["label"] for each in tables[2]["seats"]] == ["Cy", "Bot 1"]

    second = page.get_by_role("article", name="Table 2")
    await second.get_by_role("button", name="Start").click()
    await laptop.shows("No answer yet from Cy.")
    await laptop.press("Start anyway")
    await expect(second).to_contain_text("Round 1")
    await second.get_by_role("button", name="Seat someone").click()
    await page.locator("dialog").get_by_role("button", name="Di").click()
    await expect(second).to_contain_text("Di")
    await second.get_by_role("button", name="More").click()
    await laptop.press("End this table")
    await laptop.press("End this table")
    await laptop.shows("Nobody wins this time")
    assert await laptop.serious_violations() == []

    await laptop.press("Save the results")
    async with page.expect_download() as download:
        await laptop.press("Everything, as JSON")
    assert "Club night" in Path(await (await download.value).path()).read_text("utf-8")


async def test_a_guest_with_a_dead_phone_gets_their_seat_on_another(served, phones):
    night, olga, players = await open_night(served)
    await seat(olga, players)
    laptop, spare = await phones(viewport=LAPTOP), await phones()
    await laptop.arrive_as(olga, f"#{night}")
    await spare.arrive("ann", f"#{night}")
    await spare.press("Yes, that's me")
    await spare.shows("Waiting for the organiser to agree that you are Ann.")
    assert await spare.serious_violations() == []
    await laptop.press("Approve")
    await spare.press("Go")
    await expect(spare.page.locator(".strip .seat", has_text="you")).to_contain_text("Ann")


async def test_the_tv_follows_a_table_and_its_rematch_and_is_never_sent_a_hand(served, phones):
    night, olga, (ann, bo) = await open_night(served)
    tv, frames = await phones(viewport=TV), []
    page = tv.page
    page.on("websocket", lambda socket: socket.on("framereceived", lambda it: frames.append(it)))
    # This browser holds a seat at the table that it shows.
    await tv.arrive_as(ann, f"#{night}/tv")
    await expect(page.locator(".tv-name")).to_have_text(["Ann", "Bo", "Olga"])
    table = {"game": "showdown", "guests": [ann.guest, bo.guest]}
    (code,) = (await olga.ok("set_tables", night=night, tables=[table]))["codes"]
    await expect(page.locator(".tv-table")).to_contain_text("Calling players")
    await expect(page.locator(".tv-table")).to_be_in_viewport(ratio=0.99)
    await expect(page.locator(".night-call")).to_have_count(0)
    await olga.ok("set_night", night=night, tv=code, announcement="Last orders")
    for player in (ann, bo):
        await player.ok("join", table=code)
    await ann.ok("start")
    await catch_up([bo])
    await expect(page.locator(".tv-strip")).to_contain_text("Last orders")
    await finish([ann, bo], random.Random(1))
    await tv.shows("Final scores")

    await ann.ok("rematch")
    await ann.ok("start")
    await expect(page.locator(".turn h2")).to_contain_text("Waiting for")
    await ann.ok("set_table", spectators=False)
    await expect(page.locator(".tv-rank")).to_have_count(2)
    assert await tv.serious_violations() == []
    snapshots = [frame for frame in frames if '"type":"snapshot"' in frame]
    assert [('"you":null' in frame) for frame in snapshots] == [True, True]


async def test_a_nameless_tv_pages_through_a_crowd_and_tours_the_tables(served, phones):
    names = [f"Guest {number}" for number in range(1, 61)]
    night, olga, _ = await open_night(served, 0)
    guests = [await attendee(served, name, night) for name in names]
    for pair in (guests[:2], guests[2:4]):
        await seat(olga, pair)
    tv = await phones(viewport=LAPTOP)
    page = tv.page
    await page.clock.install()
    await page.goto(f"{tv.root}#{night}/tv")
    await tv.shows("61 here · 56 free")
    shown = page.locator(".tv-name").filter(visible=True)
    read = set()
    for _ in range(int((await page.locator(".tv-names .folio").text_content()).split("/")[1])):
        await expect(shown.last).to_be_in_viewport(ratio=1)
        read.update(await shown.all_text_contents())
        await pass_seconds(tv, 8)
    assert read == set(names[4:])

    await olga.ok("set_night", night=night, tv="tour")
    await expect(page.locator(".tv-strip")).to_contain_text("Table 1")
    await pass_seconds(tv, 32)
    await expect(page.locator(".tv-strip")).to_contain_text("Table 2")
    await pass_seconds(tv, 24)
    await expect(page.locator(".tv-table")).to_have_count(2)


async def pass_seconds(tv, seconds):
    """In steps, so that each of the page's pings is answered in time."""
    for _ in range(seconds // 2):
        await tv.page.clock.run_for(2000)


async def test_an_organiser_on_a_phone_looks_after_guests_and_an_empty_table(served, phones):
    night, olga, (ann, bo) = await open_night(served)
    phone = await phones()
    page = phone.page
    await phone.arrive_as(olga, f"#{night}")
    await phone.press("Announce")
    await page.get_by_role("textbox", name="Announcement").fill("Pizza")
    await bo.ok("set_guest", night=night, status="resting")
    await phone.shows("1 free")
    await page.keyboard.press("Enter")
    await expect(page.locator(".announced")).to_contain_text("Pizza")

    await phone.press("Set up a table")
    await phone.press("Create the table")
    await expect(page.get_by_role("article", name="Table 1")).to_contain_text("Looking for players")
    await phone.press("Ann")
    await phone.press("Seat at a table")
    await page.get_by_role("button", name="Table 1 ·").click()
    await expect(page.get_by_role("article", name="Table 1")).to_contain_text("Ann")
    for label in ("Bo", "Ban from the night", "Ban from the night"):
        await phone.press(label)
    await expect(page.locator(".all-banned")).to_contain_text("Bo")
    await phone.press("Bo")
    await phone.press("Lift the ban")
    await expect(page.locator(".all-gone")).to_contain_text("Bo")

    for old in (ann, bo):
        new = await attendee(served, "New", night)
        await new.ok("set_guest", night=night, claims=old.guest)
    stranger = await attendee(served, "Stranger", night)
    await stranger.ok("set_guest", night=night, claims=olga.guest)
    await phone.shows("That would make them an organiser.")
    await phone.press("Approve all")
    await phone.press("Approve all")
    await expect(page.get_by_role("button", name="Approve")).to_have_count(1)
    guests = (await seen(served, olga))["guests"]
    assert guests.keys() == {each.guest for each in (olga, ann, bo, stranger)}


async def test_a_guest_makes_a_table_and_another_is_called_out_of_a_lesson(served, phones):
    night, olga, (ann, bo) = await open_night(served)
    maker, learner = await phones(), await phones()
    await maker.arrive_as(ann, f"#{night}")
    for label in ("Make a table of your own", "Showdown", "2 players"):
        await maker.press(label)
    await expect(maker.page.locator(".open-table")).to_be_visible()
    (code,) = (await seen(served, olga))["tables"]

    await learner.arrive_as(bo, f"#{night}")
    await expect(learner.page.get_by_role("button", name="Join")).to_be_visible()
    await learner.press("Learn a game while you wait")
    await learner.press("Story of Stories")
    await learner.shows("Lesson 1/")
    await olga.ok("seat_guest", night=night, guest=bo.guest, table=code)
    await learner.page.reload()
    await learner.press("Go")
    await expect(learner.page.locator(".open-table")).to_contain_text("Ann")
