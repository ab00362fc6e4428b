"""Outside bots in the browser: chosen in each of three places, and marked at the table."""

from playwright.async_api import expect

from tests.support.nights import open_night, seen

NAME, NOTE = "<i>Deep</i> Rain", "It <b>counts</b> cards."


async def offering(served):
    program = await served.player(NAME)
    await program.ok("offer_bot", note=NOTE)
    return program


async def test_a_host_invites_one_that_came_online_while_they_waited(served, phones):
    (ann,) = await served.open_table(people=1)
    phone = await phones()
    await phone.arrive_as(ann, f"#{ann.table['code']}")
    await phone.shows("Add a bot")
    await offering(served)
    offer = phone.page.locator(".programs button")
    while not await offer.count():
        await phone.page.clock.fast_forward(1000)
    await expect(offer).to_have_text(NAME + NOTE)
    await phone.pause()
    await offer.click()
    await expect(phone.page.locator(".seats li").last).to_contain_text(NOTE)
    await phone.press("Start the game")
    seat = phone.page.locator("[data-seat='1']")
    await expect(seat.locator("[data-icon=program]")).to_be_visible()
    await phone.pause()
    await seat.click()
    await expect(phone.page.locator("dialog .about-program")).to_contain_text(NOTE)

    # The SDK's public face works in a page too.
    play = """async () => {
        const { Client } = await import("./sdk/index.js");
        const client = await Client.connect(location.origin, "Jo");
        await client.create("showdown", 2);
        await client.addBot();
        await client.start();
        return client.play((view) => view.prompt.moves[0]);
    }"""
    assert len((await phone.page.evaluate(play))["scores"]) == 2


async def test_it_is_offered_for_a_quick_game_and_in_a_nights_plan(served, phones):
    night, olga, _ = await open_night(served, 1)
    phone = await phones()
    page = phone.page
    await phone.arrive_as(olga, f"#{night}")
    await phone.shows("You are the organiser")
    program = await offering(served)
    await phone.press("Set up a table")
    await page.get_by_label("Bots", exact=True).select_option("1")
    await page.get_by_label("Strength").select_option(label=f"{NAME} (program)")
    await phone.shows(NOTE)
    await phone.pause()
    await page.locator("dialog .button.main").click()
    await expect(page.locator("dialog")).to_have_count(0)
    (table,) = (await seen(served, olga))["tables"].values()
    assert NAME in [seat["label"] for seat in table["seats"] if seat]

    await phone.menu("Back to the lobby")
    await phone.press("Play against bots")
    await page.get_by_label("How strong the bots are").select_option(label=f"{NAME} (program)")
    await phone.shows(NOTE)
    await phone.press("Start the game")
    await expect(page.locator("[data-seat='1'] [data-icon=program]")).to_be_visible()
    assert "playing" in [it["status"] for it in (await program.ok("tables", mine=True))["tables"]]
