"""A guest whose battery has died, and a laptop whose address has changed."""

import re

from playwright.async_api import expect

from tableside_server.commands.local_network import set_lan_address
from tests.support.browser import HOST, NEW_ADDRESS, OLD_ADDRESS
from tests.support.nights import open_night, seat
from tests.support.proxy import Proxy


async def test_a_shared_device_takes_an_absent_seat_votes_and_goes_on_to_a_rematch(served, phones):
    ann, bo = await served.started_table(take_backs=True)
    await served.hang_up(bo)
    phone = await phones()
    await phone.arrive_as(ann, f"#{ann.table['code']}")
    await phone.menu("Share this device")
    await phone.page.get_by_label("Their name").fill("Bo")
    await phone.press("Share")
    await phone.press("Agree")
    await phone.choose_first()
    await phone.menu("Take back your last turn")
    await phone.press("Take it back")
    await phone.shows("Withdraw")
    await phone.press("Pass the device to Bo")
    await phone.shows("waiting for Bo's vote")
    assert await phone.serious_violations() == []
    await phone.press("I am Bo")
    await phone.press("Agree")

    await phone.menu("Resign")
    await phone.press("Resign")
    await phone.press("Play again")
    await phone.press("Start the game")
    await phone.shows("Pass the device to")
    await phone.press("I am Bo")
    await phone.menu("Stop sharing this device")
    await phone.press("Stop sharing")
    await phone.shows("Pass the device to Ann")
    await phone.press("I am Ann")
    await expect(phone.page.locator("[data-seat='1']").get_by_title("bot")).to_be_visible()
    assert "partner" not in await phone.saved()


async def test_at_a_night_the_organiser_confirms_who_shares_and_both_go_on(served, phones):
    night, olga, (ann, bo) = await open_night(served)
    table = await seat(olga, [ann, bo])
    await served.hang_up(bo)
    phone = await phones()
    await phone.arrive_as(ann, f"#{table}")
    await phone.menu("Share this device")
    await phone.page.get_by_label("Were they at this night").select_option("Yes, as Bo")
    await phone.press("Share")

    def claimants():
        return [key for key, guest in olga.night["guests"].items() if guest.get("claims")]

    await olga.until(claimants)
    await olga.ok("set_guest", night=night, guest=claimants()[0], same_as=bo.guest)
    await ann.until(lambda: ann.table.get("takeovers") and not ann.table.get("invited"))
    await olga.until(lambda: olga.night["guests"][bo.guest].get("shares") == ann.guest)
    await phone.menu("Pass the device to Bo")
    await phone.press("I am Bo")
    await phone.choose_first()
    await ann.until(lambda: ann.view["public"]["laid"] == [False, True])

    await olga.ok("run_table", night=night, table=table, action="end")
    await olga.until(lambda: olga.night["tables"][table]["status"] == "finished")
    plan = {"game": "showdown", "guests": [ann.guest, bo.guest]}
    (second,) = (await olga.ok("set_tables", night=night, tables=[plan]))["codes"]
    await olga.until(lambda: second in olga.night["tables"])
    await phone.page.goto(f"{phone.root}#{second}")
    await olga.until(lambda: not olga.night["tables"][second].get("invited"))


async def lose_the_server(phone, proxy):
    proxy.target_port = None
    proxy.swallow(up=True, down=True)
    await phone.page.clock.run_for(9_000)
    await phone.shows("Reconnecting")
    await expect(phone.page.locator("#link button")).to_have_count(0)
    await phone.page.clock.fast_forward(15_000)
    await phone.press("Has the address changed?")


async def type_address(phone, address):
    await phone.page.get_by_label("The new address").fill(address)
    await phone.press("Go there")


async def test_a_guest_types_the_new_address_and_keeps_their_seat(served, phones):
    ann, bo = await served.started_table()
    page = f"#{ann.table['code']}"
    async with Proxy(served.port) as proxy:
        phone = await phones(proxy.port)
        phone.root = phone.root.replace(HOST, OLD_ADDRESS)
        await phone.arrive_as(bo, page)
        await phone.shows("Lay a card.")
        await lose_the_server(phone, proxy)
        for public in ("example.test", "192.168.77.2.example.test", "192.168.77.256"):
            await type_address(phone, public)
            await phone.shows("Type an address on this network")
        assert await phone.serious_violations() == []
        wide = "".join(chr(ord(it) + 0xFEE0) for it in f"{NEW_ADDRESS}:{served.port}")
        await type_address(phone, wide)
        await expect(phone.page).to_have_url(f"http://{NEW_ADDRESS}:{served.port}/{page}")
    await phone.shows("Lay a card.")
    assert (await phone.saved())["tokens"] == [bo.token]
    devtools = await phone.page.context.new_cdp_session(phone.page)
    visited = (await devtools.send("Page.getNavigationHistory"))["entries"]
    assert not any("moved" in entry["url"] for entry in visited)
    phone.forgive_reconnecting()


async def test_a_browser_with_a_player_at_the_new_address_is_asked_to_link_them(served, phones):
    ann, bo = await served.started_table()
    async with Proxy(served.port) as proxy:
        phone = await phones()
        phone.root = phone.root.replace(HOST, NEW_ADDRESS)
        await phone.arrive("Robert")
        await phone.shows("Start a game")
        phone.root = f"http://{OLD_ADDRESS}:{proxy.port}/"
        await phone.arrive_as(bo, f"#{ann.table['code']}")
        await phone.shows("Lay a card.")
        await lose_the_server(phone, proxy)
        await type_address(phone, f"http://{NEW_ADDRESS}:{served.port}/")
        await phone.shows("This browser is Robert at this address, and was Bo")
    await phone.press("Link them")
    await phone.shows("Lay a card.")
    phone.forgive_reconnecting()


async def test_the_host_is_shown_the_new_code_and_a_guest_who_scans_it_sits_down(served, phones):
    services = served.app.services
    await set_lan_address(services, f"http://{OLD_ADDRESS}:{served.port}/")
    ann, bo = await served.open_table()
    laptop = await phones()
    laptop.make_secure()
    await laptop.arrive_as(ann, f"#{ann.table['code']}")
    await laptop.shows("Scan to join")
    await served.hang_up(bo)
    await set_lan_address(services, f"http://{NEW_ADDRESS}:{served.port}/")
    await expect(laptop.page.locator("dialog .code")).to_have_text(f"{NEW_ADDRESS}:{served.port}")
    assert await laptop.serious_violations() == []
    await laptop.press("Close")
    code = laptop.page.locator(".invitation img")
    await expect(code).to_have_attribute("src", re.compile(NEW_ADDRESS))

    phone = await phones()
    phone.root = phone.root.replace(HOST, NEW_ADDRESS)
    await phone.arrive("Bo", f"t/{ann.table['code']}")
    await phone.press("Ask for Bo's seat")
    await phone.press("Ask")
    await laptop.press("Agree")
    await phone.shows("Bo (you)")
