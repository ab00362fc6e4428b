"""One player in several browsers: linking, recovering, signing out and deleting."""

import re

from playwright.async_api import expect


async def test_a_new_browser_is_linked_by_a_link_and_then_signed_out(served, phones):
    await served.restart(public_url="https://games.example/table/")
    ann, _ = await served.started_table(slow=True)
    laptop, phone = await phones(), await phones()
    await laptop.arrive_as(ann)
    await laptop.menu("You and your devices")
    async with laptop.page.expect_response(re.compile("qr.svg")) as picture:
        await laptop.press("Link another device")
    code = await laptop.page.locator("dialog .code").text_content()
    asked = (await picture.value).request
    assert asked.url == f"{laptop.root}qr.svg"
    assert asked.headers["tableside-qr-text"] == f"https://games.example/table/#{code}"
    await laptop.page.wait_for_function("() => document.querySelector('dialog img').naturalWidth")
    await laptop.press("Close")

    await phone.page.goto(f"{phone.root}#{code}")
    await phone.shows("Whoever made it will share all the games of this device")
    assert phone.page.url == f"{phone.root}#"
    assert len((await ann.ok("devices"))["devices"]) == 1
    await phone.press("Link this device")
    await expect(phone.page.locator(".listing")).to_contain_text("Your turn")
    assert (await phone.saved())["name"] == "Ann"

    await laptop.menu("You and your devices")
    await expect(laptop.page.locator(".devices li").last).to_contain_text("Chrome, Linux")
    assert await laptop.serious_violations() == []
    await laptop.pause()
    await laptop.page.locator(".devices li", has_not_text="this device").locator("button").click()
    await laptop.shows("It will need a new code")
    await laptop.press("Sign out")
    await laptop.shows("A recovery key brings your games back")
    await phone.shows("This device has been signed out")
    assert (await phone.saved())["tokens"] == []


async def test_a_recovery_key_keeps_the_browsers_own_games_and_deleting_forgets_all(served, phones):
    (ann,), (other,) = [await served.open_table(people=1, listed=False) for _ in range(2)]
    key = (await ann.ok("make_recovery_key"))["key"]
    phone = await phones()
    await phone.arrive_as(other)
    await phone.page.get_by_label("A table's code").fill("A" * 24)
    await phone.press("Join")
    await phone.press("Link this device")
    await phone.shows("That key is wrong")
    await phone.page.get_by_label("Device code or recovery key").fill(f" {key.lower()} ")
    await phone.press("Link this device")
    await expect(phone.page.locator(".listing")).to_have_count(2)

    await phone.menu("You and your devices")
    await phone.press("Delete my identity")
    await phone.press("Delete for good")
    await phone.shows("Your identity has been deleted.")
    stored = await phone.saved()
    assert (stored["name"], stored["tokens"]) == ("", [])


async def test_a_token_that_is_no_longer_known_is_said_to_be_so(served, phones):
    ann = await served.player()
    await ann.ok("delete_identity")
    phone = await phones()
    await phone.arrive_as(ann)
    await phone.shows("This device has been signed out")
    await phone.press("Play")
    await phone.shows("Start a game")
    await phone.page.reload()
    await phone.shows("Start a game")
