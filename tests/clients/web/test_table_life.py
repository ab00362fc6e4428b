"""Everything around the game, in the browser. Showdown stands in for an unknown plug-in."""

import json
import re

from playwright.async_api import expect

from tableside_server.commands.verify import verify
from tests.support.browser import WEB
from tests.support.playing import start
from tests.support.proxy import Proxy

ODD_NAME = "<img src=x>{name}"


async def test_from_the_lobby_to_a_rematch(served, phones, tmp_path):
    ann, bo = await phones(), await phones()
    await ann.arrive("Ann")
    await bo.arrive(ODD_NAME)
    await ann.page.get_by_label("Showdown").get_by_text("Play with friends").click()
    await ann.page.get_by_text("Options").click()
    await ann.page.get_by_label("Time for each decision").select_option("3 minutes")
    await ann.page.get_by_label("Password").fill("abc")
    assert await ann.serious_violations() == []
    await ann.press("Create the table")
    await ann.press("Add a bot")
    await ann.press("Remove")

    await bo.page.get_by_role("link", name="Join").wait_for()
    assert await bo.serious_violations() == await ann.serious_violations() == []
    await bo.page.get_by_role("link", name="Join").click()
    await bo.page.locator("dialog input").fill("abc")
    await bo.press("OK")
    await ann.press("Start the game")
    await ann.shows(re.compile(r"[23]:\d\d"))
    await expect(ann.page).to_have_title(re.compile("Your turn"))
    await ann.press("Hint")
    await expect(ann.page.locator(".confirm")).to_contain_text("Hint: Lay the")
    await ann.press("Back")
    await ann.menu("Pause the clock")
    await bo.shows("clock paused")

    await bo.say("<b>hi</b>")
    await bo.page.keyboard.press("Escape")
    await ann.page.get_by_role("button", name=re.compile(r"Log 1\s*unread")).click()
    await ann.shows(f"{ODD_NAME}: <b>hi</b>")
    await ann.press("Log")
    assert await ann.page.locator("img").count() == 0
    await ann.choose_first()
    await expect(ann.page).to_have_title("Showdown")
    await ann.press("Undo")
    await bo.shows("Ann took back a move.")
    for _ in range(3):
        await ann.choose_first()
        await bo.choose_first()
    await bo.shows("Final scores")
    assert await bo.serious_violations() == []

    await bo.press("Replay")
    await bo.press("Next")
    await bo.shows("Step 2 of 10")
    await bo.page.locator("dialog .tab", has_text="Hands").click()
    await expect(bo.page.locator("dialog .shown-hand")).to_have_count(2)
    await bo.press("Close")
    async with bo.page.expect_download() as download:
        await bo.menu("Save the game to a file")
    await (await download.value).save_as(tmp_path / "game.json")
    verify(tmp_path / "game.json")

    await bo.press("Play again")
    await ann.shows("wants a rematch")
    await bo.shows("hasn't answered")
    await ann.press("Play again")
    await expect(bo.page.get_by_text("hasn't answered")).to_have_count(0)
    await bo.press("Start the game")
    await ann.shows("Your turn")
    assert ann.page.url == bo.page.url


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


def test_nothing_is_used_that_the_browser_of_a_tv_lacks():
    lacking = (
        r"structuredClone\(|\d[dsl]v[hw]|@container|:has\(|color-mix|findLast|toSorted|\binert\b"
    )
    folders = "static", "boards", "../tableside_js/sdk"
    files = [file for folder in folders for file in (WEB / folder).rglob("*.*s")]
    assert len(files) > 40
    assert [file.name for file in files if re.search(lacking, file.read_text("utf-8"))] == []


def test_every_word_of_the_client_has_its_japanese_with_the_same_fields():
    scripts = {file: file.read_text("utf-8") for file in (WEB / "static").rglob("*.js")}
    string = r'"(?:[^"\\]|\\.)*"'
    words = "".join(scripts.pop(it) for it in list(scripts) if it.stem.startswith("japanese"))
    entries = re.findall(rf"^  (\w+|{string}):\s+({string}),", words, re.M)
    japanese = {key.strip('"'): json.loads(text) for key, text in entries}
    used = {
        json.loads(text) for text in re.findall(rf"\bt\(\s*({string})", "".join(scripts.values()))
    }
    assert used == japanese.keys()
    for english, text in japanese.items():
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", text))
