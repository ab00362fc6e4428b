"""Three friends play two slow games at once, each in a real browser."""

import re

from playwright.async_api import expect

from tests.support.days import beat_hourly, pass_hours


async def make_a_table(phone):
    await phone.page.get_by_label("Showdown").get_by_text("Play with friends").click()
    await phone.page.get_by_label("Over days").check()
    await phone.page.get_by_label("Players, bots included").select_option("3")
    await phone.press("Create the table")
    await phone.shows("deadline of 2 days. It starts by itself")
    link = await phone.page.get_by_label("The table's link", exact=True).input_value()
    await phone.menu("Back to the lobby")
    return link


async def play_both(phone):
    await phone.page.goto(f"{phone.root}#")
    await expect(phone.page).to_have_title("(2) Tableside")
    await phone.page.get_by_role("link", name="Your turn").first.click()
    await phone.choose_first()
    await phone.press("Next game (1 waiting)")
    await phone.page.wait_for_selector(".my-turn")
    await phone.choose_first()
    await phone.page.goto("about:blank")


async def test_a_linked_laptop_two_lost_phones_a_missed_deadline_and_a_restart(
    served, phones, monkeypatch
):
    beat_hourly(monkeypatch)
    await served.restart()
    ann, bo, cy = [await phones() for _ in range(3)]
    await ann.arrive("Ann")
    first, second = [await make_a_table(ann) for _ in range(2)]
    await cy.arrive("Cy", first.removeprefix(cy.root))
    await cy.press("Make a recovery key")
    key = await cy.page.get_by_role("textbox", name="Your recovery key").input_value()
    await cy.press("Close")
    await cy.page.goto(second)
    await cy.shows("Cy (you)")
    await bo.arrive("Bo", first.removeprefix(bo.root))
    await bo.shows("Lay a card.")
    await bo.page.goto(second)
    await bo.shows("Lay a card.")

    # Whoever lays last begins the next round, so each lays once at each table by its link.
    for link in (first, second):
        for friend in (ann, cy, bo):
            await friend.page.goto(link)
            await friend.choose_first()
            await friend.page.goto("about:blank")
    await pass_hours(24, served)
    await served.restart()

    laptop = await phones(viewport={"width": 1366, "height": 657})
    await ann.page.goto(ann.root)
    await expect(ann.page.locator(".listing").first).to_contain_text(re.compile("2[34]h left"))
    await ann.menu("You and your devices")
    await ann.press("Link another device")
    code = await ann.page.locator("dialog .code").text_content()
    await ann.page.close()
    cy = await phones()
    for device, secret in [(laptop, code), (cy, key)]:
        await device.page.clock.install()
        await device.page.goto(device.root)
        await device.press("I have played here before")
        await device.page.get_by_label("Device code or recovery key").fill(secret)
        await device.press("Link this device")
        await device.shows("Your tables")
        await play_both(device)
    await pass_hours(26, served)

    await laptop.page.goto(first)
    await expect(laptop.page.locator(".recap")).to_contain_text("Bo laid a card")
    await expect(laptop.page.locator("[data-seat='2'] [data-icon=missed]")).to_be_visible()
    stranger = await phones()
    await stranger.arrive("Bo again", first.removeprefix(stranger.root))
    await stranger.press("Ask for a seat")
    await stranger.press("Ask for Bo's seat")
    await stranger.press("Ask")
    await laptop.press("Agree")
    await stranger.shows("Lay a card.")

    # Bo's phone turns up after all.
    await bo.page.goto(first)
    await bo.shows("Your seat was given to Bo again.")
    await bo.press("Take your seat back")
    await stranger.shows("taken it back")
    await cy.page.goto(first)
    for friend in (bo, cy, laptop):
        await friend.choose_first()
    await laptop.shows("Final scores")
    await bo.page.goto("about:blank")

    await laptop.press("Next game (1 waiting)")
    await laptop.shows("Lay a card.")
    await laptop.menu("Propose ending the game")
    await laptop.press("Propose it")
    await cy.press("Next game (1 waiting)")
    await cy.press("Agree")
    await laptop.shows("The game was stopped")

    await bo.page.goto(bo.root)
    await expect(bo.page.locator(".listing").first).to_contain_text("Nobody wins this time")
    await bo.press("Finished games")
    await expect(bo.page.locator("dialog .listing").last).to_contain_text("Won by")
    await bo.page.get_by_role("link", name="Replay").last.click()
    await bo.shows("Step 1 of")


async def test_a_return_marks_and_plays_what_changed_on_a_real_board(served, phones):
    players = await served.started_table("petrichor", slow=True)
    mover = players[players[0].table["waiting"][0]]
    (away,) = (player for player in players if player is not mover)
    await away.ok("seen", seq=away.seq)
    await mover.ok("move", **mover.answer())
    phone = await phones()
    await phone.arrive_as(away, f"#{away.table['code']}")
    await expect(phone.page.locator("[data-happening]")).to_have_count(1)
    assert await phone.serious_violations() == []
    await phone.press("Show me on the board")
    await expect(phone.page.locator(".caption")).to_contain_text("makes a cloud")
    await expect(phone.page.locator(".recap")).to_have_count(0)
