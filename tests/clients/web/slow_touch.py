"""Touching, inspecting and confirming, on the real boards."""

import pytest
from playwright.async_api import expect

from tableside_server.games.cryptic_nature.skills import cost_of
from tests.support.playing import start
from tests.support.positions import table_at
from tests.support.proxy import Proxy
from tests.support.tapping import Tapper, viewport


async def ann_at(served, phones, game, state):
    ann, _ = await table_at(served, served.games[game], 2, state)
    return await Tapper.seated(await phones(viewport=viewport("phone")), ann)


def thing(name):
    return f".thing[data-key^='{name}']"


async def moves_made(tapper):
    """Chat goes the same way as a move, so once it is here, any move would be too."""
    await tapper.phone.say("done")
    await tapper.peer.until(lambda: tapper.peer.pushes("chat"))
    tapper.peer.messages[:] = [it for it in tapper.peer.messages if it["type"] != "chat"]
    await tapper.page.keyboard.press("Escape")
    return tapper.peer.seq - 2


async def test_only_what_is_lit_plays_and_only_a_final_move_is_confirmed(served, phones):
    state = start(served.games["story-of-stories"], 2)
    state.leader = state.active = 0
    state.players[0].hand = ["knight", "wolf"]
    state.players[1].notebooks["spring"] = ["royals"]
    ann = await ann_at(served, phones, "story-of-stories", state)
    await ann.tap(thing("hand:knight"))
    await ann.tap(thing("deck"))
    await ann.phone.shows("The deck has")
    await ann.phone.press("Use its power: Knight")
    await ann.tap(thing("hand:wolf"))
    await ann.page.keyboard.press("Escape")
    await ann.phone.press("Look")
    await ann.tap(thing("note:1:spring"))
    await ann.phone.shows("On Bo's spring notebook.")
    await ann.page.keyboard.press("Escape")
    await ann.page.locator(thing("note:1:spring")).click(button="right")
    await ann.phone.shows("On Bo's spring notebook.")
    assert await moves_made(ann) == 0

    await ann.tap(thing("note:1:spring"))
    await ann.tap(thing("land:spring"))
    await ann.peer.until(lambda: ann.peer.events("knight"))
    await ann.phone.press("Draw 2")
    await ann.phone.shows("Draw 2 cards")
    assert await moves_made(ann) == 1
    await ann.phone.press("Back")
    await ann.phone.menu("Don't ask before final moves")
    await ann.phone.press("Draw 2")
    await ann.peer.until(lambda: ann.peer.events("drew"))


async def test_a_move_that_only_the_server_knows_to_be_final_is_confirmed(served, phones):
    state = start(served.games["story-of-stories"], 2)
    # The round's last action, which turns up the next season's land.
    state.space, state.leader, state.active, state.actions_left = 3, 1, 0, 1
    state.players[0].hand = ["wolf"]
    ann = await ann_at(served, phones, "story-of-stories", state)
    await ann.tap(thing("hand:wolf"))
    await ann.tap(thing("room:0:winter"))
    await ann.phone.shows("This can't be undone.")
    assert await moves_made(ann) == 0
    await ann.phone.press("Confirm")
    await ann.peer.until(lambda: ann.peer.events("placed"))


async def test_cards_are_paid_by_touch_and_waste_is_warned_of(served, phones):
    state = start(served.games["petrichor"], 2)
    state.step, state.active, state.queue = "turn", 0, []
    state.players[0].hand = ["sun", "sun", "rain"]
    ann = await ann_at(served, phones, "petrichor", state)
    await ann.phone.menu("Don't ask before final moves")
    await ann.phone.press("Pass")
    await ann.phone.shows("Cards thrown away: 3.")
    await ann.phone.press("Back")
    await ann.phone.press("Play a card")
    await ann.tap(thing("hand:rain"))
    await ann.phone.shows("Rain would do nothing now.")
    assert await moves_made(ann) == 0

    for _ in range(2):
        await ann.phone.press("Back")
    await ann.tap(thing("hand:sun#1"))
    await ann.tap(thing("hand:rain"))
    await ann.phone.press("As Frost")
    await ann.peer.until(lambda: ann.peer.events("played_pair"))
    assert ann.peer.events("played_pair")[0]["cards"] == ["sun", "rain"]


def assistants_turn(served):
    state = start(served.games["cryptic-nature"], 2)
    state.phase, state.active, state.tasks, state.dice = "assistants", 0, [], ["one_xp", "two_xp"]
    state.player.coins = 5
    state.display[0].markers = [0]
    return state


async def test_a_touch_leads_to_what_the_prompt_asks_for_before_what_costs_a_coin(served, phones):
    state = assistants_turn(served)
    names = [card.name for card in state.display]
    ann = await ann_at(served, phones, "cryptic-nature", state)
    first = ann.page.locator(".dock .offer").first
    await expect(first).to_have_attribute("data-actions", "step_down")
    await ann.tap(".rung.lit[data-actions~=step_down]")
    await expect(first).to_have_text("Down, for 1 XP")
    await ann.tap(".dock .offer")
    await ann.phone.shows("Place your free marker")
    await ann.tap(thing(f"cryptid:{names[1]}"))
    await ann.tap(".dock .offer")
    await ann.peer.until(lambda: ann.peer.events("marked"))
    assert ann.peer.events("marked")[0]["cryptids"] == names[:2]


async def test_the_docks_first_button_alone_leads_to_a_move_among_many(served, phones):
    state = assistants_turn(served)
    state.tasks, state.player.tiles = (
        ["lay", "draw_terrain"],
        [state.piles[it].pop() for it in ("water", "forest")],
    )
    ann = await ann_at(served, phones, "cryptic-nature", state)
    while not await ann.in_sight(".confirm"):
        assert await ann.faults() == []
        await ann.tap(".dock .offer")
    await ann.phone.press("Place it here")
    await ann.peer.until(lambda: ann.peer.events("laid"))


async def test_a_skill_can_be_read_with_the_price_that_the_rules_ask(served, phones):
    state = assistants_turn(served)
    ann = await ann_at(served, phones, "cryptic-nature", state)
    await ann.tap(thing("skill:stride"))
    await expect(ann.page.locator(".note")).to_contain_text(f"for {cost_of(state, 'stride')} XP")


async def test_a_tile_is_previewed_on_a_grid_that_pinches_and_rotated_before_it_is_laid(
    served, phones
):
    state = assistants_turn(served)
    state.tasks, state.player.tiles = ["lay", "draw_terrain"], [state.piles["water"].pop()]
    ann = await ann_at(served, phones, "cryptic-nature", state)
    page, cell = ann.page, ann.page.locator(thing("cell:B2"))

    def ghost():
        return page.locator(".ghost").evaluate_all("all => all.map(c => c.dataset.key.slice(5))")

    await ann.tap(".hand .lit")
    box, touch = await cell.bounding_box(), await page.context.new_cdp_session(page)
    for kind, apart in [("Start", 20), ("Move", 30), ("Move", 45), ("End", 0)]:
        fingers = [{"x": box["x"] + 20 + way * apart, "y": box["y"] + 20} for way in (-1, 1)]
        event = {"type": f"touch{kind}", "touchPoints": fingers * bool(apart)}
        await touch.send("Input.dispatchTouchEvent", event)
    assert (await cell.bounding_box())["width"] > 1.5 * box["width"]
    await ann.tap(thing("cell:B2"))
    first = await ghost()
    await ann.phone.press("Rotate")
    turned = await ghost()
    await ann.phone.press("Place it here")
    await ann.peer.until(lambda: ann.peer.view["public"]["reserve"])
    assert sorted(first) != sorted(turned) == sorted(ann.peer.view["public"]["reserve"])


async def test_a_double_tap_is_one_act_and_a_new_control_takes_no_tap(served, phones):
    state = start(served.games["story-of-stories"], 2)
    state.leader = state.active = 0
    ann, bo = await table_at(served, served.games["story-of-stories"], 2, state)
    tapper = await Tapper.seated(await phones(), ann, hasty=True)
    page = tapper.page
    await page.clock.pause_at(await page.evaluate("Date.now()") / 1000 + 1)
    (draw,) = await tapper.in_sight(".offer[data-actions=draw]")
    await tapper.tap(draw)
    await tapper.phone.shows("Actions left: 1")
    await page.clock.fast_forward(300)
    await page.touchscreen.tap(draw["x"], draw["y"])
    assert await moves_made(tapper) == 1

    # The rest of this turn and all of Bo's are played elsewhere, and the button comes back.
    await ann.ok("move", prompt=ann.prompt["id"], move={"action": "draw"})
    await tapper.pause()
    while await bo.catch_up() or 1 in bo.table["waiting"]:
        await bo.ok("move", **bo.answer())
    await ann.until(lambda: 0 in ann.table["waiting"])
    await page.wait_for_selector(".my-turn .offer")
    before, (offer, *_) = ann.seq - 2, await tapper.in_sight(".offer")
    await page.touchscreen.tap(offer["x"], offer["y"])
    assert await page.locator("[aria-pressed=true].offer, .confirm").count() <= (
        ann.prompt["key"] == "discard"
    )
    assert await moves_made(tapper) == before


@pytest.mark.parametrize("lost", ["up", "down"])
async def test_chat_and_leave_are_resent_over_a_new_link_and_happen_once(served, phones, lost):
    (ann,) = await served.open_table(people=1)
    async with Proxy(served.port) as proxy:
        bo = await phones(proxy.port)
        await bo.arrive("Bo", f"#{ann.table['code']}")
        await ann.until(lambda: None not in ann.table["seats"])
        await ann.ok("start")
        await bo.shows("Lay a card.")

        proxy.swallow(**{lost: True})
        await bo.say("Only once")
        await proxy.swallowed.wait()
        proxy.cut()
        await expect(bo.page.get_by_label("Say something")).to_have_value("")
        await expect(bo.page.locator(".log").get_by_text("Only once")).to_have_count(1)

        await bo.page.keyboard.press("Escape")
        await bo.menu("Give up your seat")
        proxy.swallow(**{lost: True})
        await bo.press("Yes")
        await proxy.swallowed.wait()
        proxy.cut()
        await bo.page.wait_for_function("() => !location.hash")
        await ann.until(lambda: ann.table["seats"][1]["bot"])
        await ann.ok("ping")
        assert sum(len(push["lines"]) for push in ann.pushes("chat")) == 1
        assert not ann.events("returned")
        # Before the proxy goes, or the page would log its tries to reach it.
        await bo.page.close()
        bo.errors[:] = [error for error in bo.errors if "WebSocket connection" not in error]
