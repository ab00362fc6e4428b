"""What people type into the page, and what a browser may have saved."""

import json

from playwright.async_api import expect


async def test_codes_names_and_chat_as_people_type_them(served, phones):
    host = await served.player("\u202eSam")
    code = (await host.ok("create", game="showdown", seats=3))["table"]
    sam = await phones()
    # At the address that it goes back to, or the lobby would be drawn twice, over the typing.
    await sam.arrive("Sam", "#")
    full_width = "".join(chr(ord(character) + 0xFEE0) for character in code.lower())
    for typed in (full_width, f"{sam.root}t/{code}"):
        await sam.page.goto(f"{sam.root}#")
        await sam.page.get_by_label("A table's code").fill(typed)
        await sam.page.keyboard.press("Enter")
        await expect(sam.page).to_have_url(f"{sam.root}#{code}")
        await sam.shows("Sam (2)")

    await (await served.player("דני")).ok("join", table=code)
    for said in ("   ", " a\tb "):
        await sam.say(said)
    await sam.shows("Sam (2): a b")
    await host.catch_up()
    assert [line["text"] for push in host.pushes("chat") for line in push["lines"]] == ["a b"]
    shown = await sam.page.locator("body").text_content()
    assert "\u202e" not in shown
    assert "\u2068" + "דני" + "\u2069 sat down" in shown


async def test_a_long_name_keeps_its_emoji_whole_and_nothing_saved_locks_a_browser_out(
    served, phones
):
    ann, name = await phones(), "a" * 31 + "🎲"
    await ann.arrive("Ann")
    await ann.menu("Change your name")
    await ann.page.locator("dialog input").fill(name + "b")
    async with ann.page.expect_event("load"):
        await ann.press("OK")
    await ann.shows("Start a game")
    stored = json.loads(await ann.page.evaluate("localStorage.tableside"))
    assert stored["name"] == name

    damaged = {"name": "a" * 31 + "\ud83c", "password": 7, "lang": {}, "theme": []}
    damaged["tokens"] = [{}, "\ud83c", *stored["tokens"]]
    await ann.page.evaluate("(text) => localStorage.tableside = text", json.dumps(damaged))
    await ann.page.reload()
    await ann.shows("Start a game")
    await ann.menu("Dark colours")
    mended = json.loads(await ann.page.evaluate("localStorage.tableside"))
    assert (mended["name"], mended["tokens"]) == ("a" * 31, stored["tokens"])
