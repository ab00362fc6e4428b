"""A game night on a guest's phone."""

from playwright.async_api import expect

from tests.support.nights import attendee, open_night, seen


async def test_a_guest_wishes_is_called_from_anywhere_and_hears_announcements(served, phones):
    night, olga, (ann,) = await open_night(served, 1)
    bo = await attendee(served, "<b>Bo</b>", night)
    phone = await phones()
    page, call = phone.page, phone.page.locator(".night-call")
    await phone.arrive_as(ann, f"#{night}")
    for title in ("Petrichor", "Hiizuru"):
        await page.locator(".wish", has_text=title).click()
    await expect(page.locator(".wish[aria-pressed=true]")).to_have_count(2)
    assert (await seen(served, olga))["guests"][ann.guest]["wishes"] == ["petrichor", "hiizuru"]

    table = {"game": "showdown", "guests": [ann.guest, bo.guest], "name": "By the door"}
    await olga.ok("set_tables", night=night, tables=[table])
    await expect(call).to_contain_text("Table 1 · By the door")
    await expect(call).to_contain_text("With <b>Bo</b>")
    await phone.press("Not this one")
    await phone.shows("You are free")

    await phone.menu("Back to the lobby")
    await expect(page.locator(".listing.for-night")).to_contain_text("Friday club")
    await page.reload()
    table = {"game": "showdown", "guests": [ann.guest], "bots": 1}
    (code,) = (await olga.ok("set_tables", night=night, tables=[table]))["codes"]
    await phone.press("Go")
    await expect(page.locator(".open-table")).to_be_visible()
    await expect(call).to_be_hidden()
    assert (await seen(served, olga))["tables"][code]["invited"] == []

    await olga.ok("run_table", night=night, table=code, action="start")
    await olga.ok("set_night", night=night, announcement="Pizza is here")
    await phone.shows("Pizza is here")
    await expect(page.locator(".dock")).to_be_in_viewport(ratio=1)
    await phone.press("Got it")
    await expect(page.locator(".night-news")).to_be_hidden()


async def test_a_wrong_code_a_closed_night_and_a_ban_are_each_explained(served, phones):
    night, olga, _ = await open_night(served, 0)
    await olga.ok("set_night", night=night, open=False)
    phone = await phones()
    await phone.arrive("Sam")
    await phone.page.get_by_label("A night's code").fill("aaa aaa aaa")
    await phone.press("Join")
    await phone.shows("No game night has this code")
    await phone.page.get_by_label("A night's code").fill(f"{phone.root}#{night}")
    await phone.press("Try again")
    refusal = await (await served.player()).ask("attend", night=night)
    await phone.shows(refusal["message"])

    await olga.ok("set_night", night=night, open=True)
    await phone.press("Try again")
    await phone.shows("You are free")
    (sam,) = (await seen(served, olga))["guests"].keys() - {olga.guest}
    await served.restart()
    olga = await served.player(token=olga.token)
    await olga.ok("set_night", night=night, announcement="We are back")
    await phone.shows("We are back")
    phone.forgive_reconnecting()
    await olga.ok("set_guest", night=night, guest=sam, status="banned")
    await phone.shows("You are no longer a guest")
