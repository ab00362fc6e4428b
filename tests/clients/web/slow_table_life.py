"""A table in the browser through reloads, breaks and the keyboard."""

import json
import re

from playwright.async_api import expect

from tests.support.playing import start
from tests.support.proxy import Proxy

ODD_NAME = "<img src=x>{name}"


async def test_a_reload_a_restart_and_a_new_device_all_keep_the_seat(served, phones):
    (ann,) = await served.open_table(people=1)
    bo = await phones()
    await bo.arrive("Bo", f"t/{ann.table['code'].lower()}")
    await ann.until(lambda: None not in ann.table["seats"])
    await ann.ok("start")
    await bo.shows("Lay a card.")
    offers = await bo.page.locator(".offer").all_text_contents()
    await ann.ok("move", **ann.answer())
    await bo.page.reload()
    await expect(bo.page.locator(".log")).to_contain_text("Ann laid a card.")
    await expect(bo.page.locator(".offer")).to_have_text(offers)

    await served.restart(password="sesame")
    await bo.page.locator("dialog input").fill("sesame")
    await bo.press("OK")
    await bo.menu("Move your seat to another device")
    code = await bo.page.locator("dialog .code").text_content()
    await served.restart(password=None)
    tablet = await phones()
    await tablet.arrive("Tablet")
    await tablet.page.get_by_label("A table's code").fill(code)
    await tablet.press("Join")
    await expect(tablet.page.locator(".offer")).to_have_text(offers)
    await bo.shows("Start a game")
    # The browser itself logs each try to connect while the server is down.
    bo.errors[:] = [error for error in bo.errors if "WebSocket connection" not in error]


async def test_a_silent_link_shows_within_ten_seconds_and_a_move_made_on_it_arrives_once(
    served, phones
):
    (ann,) = await served.open_table(people=1)
    async with Proxy(served.port) as proxy:
        bo = await phones(proxy.port)
        await bo.arrive("Bo", f"#{ann.table['code']}")
        await ann.until(lambda: None not in ann.table["seats"])
        await ann.ok("start")
        await bo.shows("Lay a card.")
        await bo.menu("Don't ask before final moves")
        await bo.page.clock.pause_at(await bo.page.evaluate("Date.now()") / 1000 + 1)
        proxy.swallow(up=True, down=True)
        proxy.target_port = None
        await bo.page.locator(".offer").first.click()
        await ann.ok("move", **ann.answer())
        await bo.page.clock.run_for(9_000)
        await bo.shows("Reconnecting")
        await bo.shows("Your move will be sent")

        proxy.target_port = served.port
        await bo.page.clock.resume()
        await expect(bo.page.locator("#link")).to_be_empty()
        await ann.until(lambda: ann.view["public"]["spent"])
        await bo.shows("Lay a card.")
        assert len(ann.events("laid")) == 2
        await expect(bo.page.locator(".log").get_by_text("laid a card")).to_have_count(2)
        # Before the proxy goes, or the page would log its tries to reach it.
        await bo.page.close()
        bo.errors[:] = [error for error in bo.errors if "WebSocket connection" not in error]


async def test_a_move_by_keyboard_alone_and_a_switch_of_language(served, phones):
    game = served.games["story-of-stories"]
    state = start(game, 2)
    state.leader = state.active = 1
    state.players[1].hand = ["wolf"]
    served.start_from(game, state)
    (ann,) = await served.open_table(game.id, people=1)
    bo = await phones(reduced_motion="no-preference")
    await bo.arrive("Bo", f"#{ann.table['code']}")
    await ann.until(lambda: None not in ann.table["seats"])
    await ann.ok("start")
    await bo.shows("Your turn. Actions left")
    await bo.page.evaluate(
        """() => { window.animated = 0; const real = Element.prototype.animate;
        Element.prototype.animate = function (...all) {
            animated++; return real.apply(this, all); } }"""
    )

    for target in ("hand:wolf", "room:1:winter"):
        for _ in range(25):
            await bo.page.keyboard.press("Tab")
            if await bo.page.evaluate("document.activeElement.dataset.key") == target:
                break
        await bo.pause()
        await bo.page.keyboard.press("Enter")
    await bo.shows("Bo put Wolf on their winter notebook.")
    assert await bo.page.evaluate("animated") > 0

    await bo.page.emulate_media(reduced_motion="reduce")
    await bo.page.evaluate("animated = 0")
    await bo.page.locator("[data-key=deck]").click()
    await bo.press("Confirm")
    await bo.shows("You drew")
    assert await bo.page.evaluate("animated") == 0
    await bo.menu("日本語")
    await bo.shows("Annを待っています")
    await expect(bo.page.locator(".log")).to_contain_text("オオカミ")


async def test_going_back_after_giving_up_a_seat_takes_no_seat(served, phones):
    (ann,) = await served.open_table(people=1)
    bo = await phones()
    await bo.arrive("Bo")
    await bo.page.get_by_role("link", name="Join").click()
    await bo.menu("Give up your seat")
    await bo.press("Yes")
    await bo.shows("Start a game")
    await bo.page.go_back()
    assert ann.table["code"] not in bo.page.url


async def test_the_lobby_follows_its_pushes_without_asking_again(served, phones):
    bo, sent = await phones(), []
    bo.page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(it)))
    await bo.arrive("Bo")
    await bo.shows("Start a game")
    sent.clear()
    tables = [await served.open_table(people=1) for _ in range(3)]
    await tables[0][0].ok("add_bot")
    await tables[1][0].ok("end")
    await expect(bo.page.locator(".listing")).to_have_text(
        [re.compile("Join"), re.compile("Watch")]
    )
    assert {json.loads(frame)["type"] for frame in sent} <= {"ping"}


async def test_a_password_box_says_only_what_is_so(served, phones):
    await served.restart(password="sesame")
    host = await served.player(password="sesame")
    code = (await host.ok("create", game="showdown", seats=2, password="abc"))["table"]
    bo = await phones()
    await bo.arrive("Bo", f"#{code}")
    wrong = bo.page.get_by_text("That is not the password.")
    for typed, complaints in [("oops", 0), ("sesame", 1)]:
        await bo.shows("This server needs its password")
        await expect(wrong).to_have_count(complaints)
        await bo.page.locator("dialog input").fill(typed)
        await bo.press("OK")
    await bo.shows("This table's password")
    await bo.press("Close")
    await bo.shows("Start a game")
    await expect(bo.page.locator("#toasts")).to_be_empty()
