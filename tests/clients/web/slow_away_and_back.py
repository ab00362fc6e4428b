"""Seats that change hands, and slow games, in the browser."""

import json
import re

from playwright.async_api import expect


async def test_only_a_touch_takes_a_seat_back_from_a_bot(served, phones):
    ann, bo, _ = await served.started_table(seats=3)
    await served.hang_up(bo)
    await ann.ok("seat_bot", seat=1)
    phone = await phones()
    await phone.arrive_as(bo, f"#{ann.table['code']}")
    await phone.shows("A bot is playing for you.")
    await served.restart()
    ann = await served.resume(ann)
    await ann.ok("chat", text="Back again")
    await phone.logs("Back again")
    await ann.catch_up()
    assert ann.table["seats"][1]["bot"]
    await phone.press("Take your seat back")
    await ann.until(lambda: not ann.table["seats"][1]["bot"])
    await expect(phone.page.locator(".notice")).to_have_count(0)
    phone.forgive_reconnecting()


async def test_a_newcomer_is_given_a_seat_in_sight_of_all(served, phones):
    ann, bo = await served.started_table()
    await served.hang_up(bo)
    host, newcomer = await phones(), await phones()
    await host.arrive_as(ann, f"#{ann.table['code']}")
    await newcomer.arrive("Di", f"#{ann.table['code']}")
    await newcomer.press("Ask for Bo's seat")
    await newcomer.press("Ask")
    await newcomer.shows("Waiting for Ann to agree.")
    await expect(newcomer.page.get_by_role("button", name="Withdraw")).to_be_visible()
    await host.shows("Di asks for Bo's seat, and would see Bo's hand.")
    await host.press("Agree")
    await expect(newcomer.page.locator(".offer")).to_have_count(2)
    await expect(host.page.locator("[data-seat='1'] .who")).to_contain_text("Di")
    await host.pause()
    await host.page.locator("[data-seat='1']").click()
    await host.shows(re.compile("Di was given this seat on .*, and could see its hand."))


async def test_a_hidden_tab_gets_up_and_is_then_shown_what_it_missed(served, phones):
    ann, bo = await served.started_table(slow=True)
    await bo.ok("move", **bo.answer())
    await served.hang_up(bo)
    phone, sent = await phones(), []
    phone.page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(it)))
    await phone.arrive_as(bo, f"#{ann.table['code']}")
    await phone.shows("A recovery key keeps your seats safe.")
    await phone.press("No, thanks")
    await ann.catch_up()
    assert ann.pushes("presence")[-1]["connected"] == [True, True]

    await phone.set_visibility("hidden")
    sent.clear()
    await phone.page.clock.fast_forward(20_000)
    await ann.until(lambda: ann.pushes("presence")[-1]["connected"] == [True, False])
    await ann.ok("move", **ann.answer())
    await ann.ok("chat", text="Over to you")
    await expect(phone.page).to_have_title("(1) Showdown")
    assert "seen" not in {json.loads(frame)["type"] for frame in sent}

    await phone.set_visibility("visible")
    await expect(phone.page.locator(".recap .moment-body p")).to_have_text(
        [re.compile("Ann laid a card"), re.compile("Ann: Over to you")]
    )
    await expect(phone.page.locator(".new-since + div")).to_contain_text("Ann laid a card")
    await phone.page.reload()
    await phone.logs("Ann laid a card")
    await expect(phone.page.locator(".recap, .new-since, .notice")).to_have_count(0)


async def test_each_of_two_own_seats_at_one_table_can_be_opened(served, phones):
    ann, bo = await served.started_table(slow=True)
    code = (await ann.ok("link_device"))["code"]
    await served.player("Bo", token=bo.token, device_code=code)
    phone = await phones()
    await phone.arrive_as(bo)
    await phone.page.get_by_role("link", name="as Ann").click()
    await expect(phone.page.locator(".seat.you")).to_have_attribute("data-seat", "0")
    await phone.choose_first()
    await phone.press("Next game (1 waiting)")
    await expect(phone.page.locator(".seat.you")).to_have_attribute("data-seat", "1")
