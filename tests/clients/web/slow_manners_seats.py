"""Table manners in the browser: the shortest ways through them."""

from random import Random

from playwright.async_api import expect

from tests.support.peer import finish


async def test_a_rematch_asks_and_does_not_start_without_an_answer(served, phones):
    players = ann, bo, cy = await served.started_table(seats=3)
    await finish(players, Random(1))
    host, guest = await phones(), await phones()
    await host.arrive_as(ann, f"#{ann.table['code']}")
    await guest.arrive_as(bo, f"#{ann.table['code']}")
    await host.press("Play again")
    await guest.shows("Ann wants a rematch of Showdown.")
    await guest.page.reload()
    await guest.press("See the scores")
    await guest.shows("Final scores")
    await expect(host.page.get_by_text("hasn't answered")).to_have_count(2)

    await guest.press("Not this time")
    await host.press("Add a bot")
    await host.press("Start the game")
    await host.shows("No answer yet from Cy")
    await host.press("Start without them")
    await host.logs("A bot")
    await cy.ok("rematch")
    assert cy.table["status"] == "playing"
    assert [seat["name"] for seat in cy.table["seats"]] == ["Ann", "Bot 1", "Cy"]


async def test_a_shared_device_never_holds_both_hands(served, phones):
    (ann,) = await served.open_table(people=1)
    phone = await phones()
    await phone.arrive_as(ann, f"#{ann.table['code']}")
    await phone.menu("Share this device")
    await phone.page.get_by_label("Their name").fill("Bo")
    await phone.press("Share")
    await phone.press("Start the game")
    offers, frame = phone.page.locator(".offer"), phone.page.locator(".frame")

    await phone.shows("Pass the device to Ann")
    await expect(frame).to_have_count(0)
    await phone.press("I am Ann")
    await expect(offers).to_have_count(2)
    hers = await offers.all_text_contents()
    await phone.choose_first()
    await expect(phone.page.get_by_role("button", name="Undo")).to_be_visible()
    await phone.page.clock.fast_forward(5000)
    await phone.shows("It is Bo's turn.")
    await expect(frame).to_have_count(0)

    await phone.page.reload()
    await phone.shows("It is Bo's turn.")
    await phone.press("I am Bo")
    await expect(offers).to_have_count(2)
    assert set(await offers.all_text_contents()).isdisjoint(hers)
    await ann.catch_up()
    assert ann.pushes("presence")[-1]["connected"] == [True, True]
