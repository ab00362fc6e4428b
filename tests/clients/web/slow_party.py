"""Open answers, teams, big tables and a game's own deadlines, in the browser."""

from dataclasses import replace

import pytest
from playwright.async_api import expect

from tableside_server.kit import Prompt, Text
from tableside_server.transport import static_files
from tests.server.requests.test_party_games import says
from tests.support import parley
from tests.support.parley import PARLEY, Ready, Suggest

SIZES = [(360, 600), (390, 664), (750, 342), (1366, 657)]
HARD_TO_TOUCH = """(all) => all.filter((it) => {
    const {x, y, width, height} = it.getBoundingClientRect();
    const isOnTop = it.contains(document.elementFromPoint(x + width / 2, y + height - 4));
    return !isOnTop || Math.min(width, height) < 43.5;
}).map((it) => it.outerHTML)"""


@pytest.fixture(autouse=True)
def with_parley(served):
    served.games["parley"] = PARLEY


async def seated(phones, peer, mode="", **options):
    phone = await phones(**options)
    await phone.arrive_as(peer, f"#{peer.table['code']}{mode}")
    return phone


async def test_a_word_and_a_number_are_typed_and_nothing_typed_is_lost(served, phones):
    ann, bo = await served.started_table("parley")
    phone = await seated(phones, ann, locale="ja")
    page, box = phone.page, phone.page.locator(".dock input[data-actions]")
    await expect(page.locator(".deadline")).to_contain_text("時間切れの場合：Ready")
    await box.fill("war")
    await box.press("Enter")
    await phone.shows("「war」は禁句です。")
    await bo.ok("move", **says(bo, action="ready"))
    await expect(page.locator(".zone-public")).to_contain_text("Bo")
    await expect(box).to_be_focused()
    await expect(box).to_have_value("war")
    assert await phone.serious_violations() == []

    await box.fill("early")
    for ending in ({"isComposing": True}, {"keyCode": 229}):
        await box.dispatch_event("keydown", {"key": "Enter", **ending})
    await box.fill("<b>tea</b>")
    await page.set_viewport_size({"width": 360, "height": 290})
    await expect(page.locator(".strip")).to_be_hidden()
    assert await page.locator(".dock :is(input, .main, .offer)").evaluate_all(HARD_TO_TOUCH) == []
    await box.press("Enter")
    await expect(box).to_have_value("")
    await expect(box).to_be_focused()
    await phone.logs("<b>tea</b>")
    await expect(page.locator("[data-log]")).not_to_contain_text("early")
    await page.set_viewport_size({"width": 360, "height": 740})

    await phone.press("Ready")
    await expect(box).to_have_attribute("inputmode", "numeric")
    await phone.shows("0～5,000")
    await bo.catch_up()
    await bo.ok("move", **says(bo, action="bid", amount=9))
    for typed in ("1.5", "5001", "", "1e3"):
        await box.fill(typed)
        await box.press("Enter")
        await phone.shows("0～5000の整数を入力してください。")
    typed = " \uff11\uff0c\uff12\uff13\uff14\u3000"
    await box.fill(typed)
    await box.press("Enter")
    await phone.shows("Bid 1234")
    await phone.press("戻る")
    await expect(box).to_have_value(typed)
    await phone.press("送信")
    await page.wait_for_selector(".confirm")
    await phone.pause()
    await page.locator(".confirm .main").click()
    await expect(page.locator(".ending h2")).to_have_text("赤チームの勝ち")
    await page.goto(phone.root + "#")
    await phone.press("終了したゲーム")
    await phone.shows("赤チームの勝ち")


async def test_a_boards_touch_a_hint_and_the_list_lead_to_a_box(served, phones, monkeypatch):
    board = """export default {
        zones: (scene) => [{id: "z", title: "Z", size: [99, 99],
            content: scene.thing("slate", "die", "Slate")}],
        move: ({word}) => word ? {touch: [["slate"]]} : {},
    }"""
    files = {"/boards/parley/board.js": board.encode(), "/boards/parley/board.css": b""}
    monkeypatch.setattr(static_files, "_assets", (static_files._assets() | files).copy)

    def prompt(state, seat):
        if state.ready[seat]:
            return parley.prompt(state, seat)
        moves = [Suggest("peace"), *([Ready()] if seat else [])]
        return Prompt("talk", moves, {"ready": sum(state.ready)}, open={"word": Text(12)})

    served.games["parley"] = replace(PARLEY, prompt=prompt)
    ann, bo = await served.started_table("parley", hints=True)
    phone = await seated(phones, ann)
    box = phone.page.locator(".dock input")
    await phone.page.wait_for_selector(".lit")
    await phone.press("Slate")
    await phone.page.keyboard.type("te")
    await bo.ok("move", **says(bo, action="ready"))
    await expect(phone.page.locator(".seat.waited")).to_have_count(1)
    await phone.page.keyboard.type("a")
    await expect(box).to_have_value("tea")
    await phone.press("Back")
    await expect(box).to_have_count(0)
    await phone.press("Hint")
    await expect(box).to_have_value("peace")
    await phone.menu("List every move")
    await phone.page.locator("dialog input").fill("war")
    await phone.page.keyboard.press("Enter")
    await phone.shows("Nobody may say war.")
    await expect(box).to_have_value("war")


async def test_teams_are_chosen_and_a_shared_device_keeps_their_chat_apart(served, phones):
    ann, bo = await served.open_table("parley", 3, people=2)
    phone = await seated(phones, ann)
    await phone.press("Team Blue: Change Bo's team")
    await phone.shows("Still free: 1. Team Blue needs 1 more.")
    await expect(phone.page.get_by_role("button", name="Start the game")).to_be_disabled()
    assert await phone.serious_violations() == []
    await phone.menu("Share this device")
    await phone.page.locator("dialog input").fill("Cy")
    await phone.page.keyboard.press("Enter")
    await phone.shows("Team Red: 2 · Team Blue: 1")
    await phone.press("Start the game")
    await phone.press("I am Ann")
    await phone.press("Log")
    await phone.press("Team Red only")
    await phone.say("our plan")
    await expect(phone.page.locator(".log .for-team")).to_contain_text("Team Red only")
    assert await phone.serious_violations() == []
    await phone.press("To everyone")
    await phone.say("good luck")
    await phone.logs("good luck")
    await bo.catch_up()
    lines = [line for push in bo.pushes("chat") for line in push["lines"]]
    assert [line.get("team") for line in lines] == ["red", None]
    await phone.menu("Set the turn clock")
    await phone.press("Only the game's own times")
    await phone.menu("Pass the device to Cy")
    await phone.press("I am Cy")
    await phone.logs("good luck")
    assert "our plan" not in await phone.page.content()


async def test_sixteen_are_in_sight_at_every_size(served, phones):
    players = await served.open_table("parley", 16, people=1)
    for _ in range(11):
        await players[0].ok("add_bot")
    for name in ("Kim", "Lee", "Max", "Noa"):
        players.append(await served.player(name))
        await players[-1].ok("join", table=players[0].table["code"])
    await players[0].ok("start")
    await players[1].catch_up()
    phone = await seated(phones, players[1], "/12")
    seats = phone.page.locator("[data-seat]")
    await expect(seats).to_have_count(16)
    await expect(phone.page.locator(".seat.you")).to_have_attribute("data-seat", "12")
    for look in ("it.innerHTML", "getComputedStyle(it).backgroundColor"):
        marks = await seats.locator(".chip").evaluate_all(f"(all) => all.map((it) => {look})")
        assert len(set(marks)) == 16
    for width, height in SIZES:
        await phone.page.set_viewport_size({"width": width, "height": height})
        await expect(phone.page.locator(".strip")).to_be_visible()
        controls = phone.page.locator("[data-seat], .dock [data-actions]")
        assert await controls.evaluate_all(HARD_TO_TOUCH) == [], width
    assert await phone.serious_violations() == []
