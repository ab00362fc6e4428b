"""Everything around the game, in the browser. Showdown stands in for an unknown plug-in."""

import json
import re

from playwright.async_api import expect

from tableside_server.commands.verify import verify
from tests.support.browser import WEB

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
