"""An author edits a game while it runs."""

import asyncio
import json
import signal

from playwright.async_api import expect

from tests.support.peer import Peer
from tests.support.processes import read_until


async def take(author, seat, count, undo=False):
    code = (await author.until(lambda it: it["table"]))["table"]["code"]
    async with (peer := await Peer.open(author.port)).socket:
        await peer.hello(token=f"tableside-dev-{seat}")
        await peer.ok("join", table=code)
        move = {"action": "take", "count": count}
        reply = await peer.ask("move", prompt=peer.prompt["id"], move=move)
        if undo:
            await peer.ok("undo")
    return reply


def pile_is(count):
    return lambda shown: shown["table"] and shown["table"]["state"].get("pile") == str(count)


async def test_the_game_goes_on_from_the_same_point_after_any_edit(author, processes):
    await author.start(processes)
    await take(author, 0, 1)
    await take(author, 1, 1, undo=True)
    await take(author, 1, 2)
    await take(author, 0, 1)
    secrets = (await author.until(pile_is(16)))["table"]["state"]["secrets"]

    author.edit("def apply(", "def apply((")
    assert "SyntaxError" in (await author.until(lambda it: it["fault"]))["fault"]
    author.edit("Take(2)", "Take(3)")
    author.edit("def apply((", "def apply(")
    shown = await author.until(pile_is(19))
    assert "Only 1 of 3 moves still apply" in " ".join(shown["notices"])

    author.edit("Take(3)", "Take(2)")
    author.edit(
        "    state.pile -=", "    assert seat or move.count == 1, 'A secret'\n    state.pile -="
    )
    author.edit("20", "30", "piles/pack.toml")
    assert (await author.until(pile_is(26)))["table"]["state"]["secrets"] == secrets
    await take(author, 1, 1)
    assert "A secret" in (await take(author, 0, 2))["message"]
    assert ", in apply\n" in (await author.until(lambda it: it["fault"]))["fault"]
    await take(author, 0, 1)
    assert not (await author.until(pile_is(24)))["fault"]

    author.edit("BOARD =", "print('Stuck')\nwhile True: pass\nBOARD =")
    await read_until(author.process, "Stuck")
    author.process.send_signal(signal.SIGINT)
    await asyncio.wait_for(author.process.communicate(), 10)
    assert author.process.returncode == 0


async def test_one_page_plays_every_seat_and_follows_an_edit(author, processes, phones):
    await author.start(processes)
    phone = await phones(port=author.port, viewport={"width": 1366, "height": 657})
    page = phone.page
    board = page.frame_locator("iframe.shown")
    expect_soon = {"timeout": 30_000}

    async def shows(seat, pile):
        secrets = (await author.until(pile_is(pile)))["table"]["state"]["secrets"]
        secret = "none" if seat is None else json.loads(secrets)[seat]
        await expect(board.get_by_text(f" {pile}, secret {secret}")).to_be_visible(**expect_soon)

    await page.goto(f"http://localhost:{author.port}/")
    await page.get_by_label("extra").select_option("100")
    await expect(page.locator("#state")).to_contain_text("120")
    await page.locator("#field-Seats").select_option("12")
    await expect(page.locator("#seats button")).to_have_count(13)
    await shows(0, 120)
    await phone.pause()
    await board.get_by_role("button", name="Take 2").click()
    await shows(1, 118)
    await page.get_by_role("button", name="Seat 11").click()
    await shows(11, 118)

    author.edit("`Pile ", "`Heap ", "piles/board/board.js")
    await expect(board.get_by_text("Heap 118")).to_be_visible(**expect_soon)
    await page.get_by_role("button", name="Spectator").click()
    await page.get_by_role("button", name="Step back").click()
    await shows(None, 120)
    await page.get_by_role("button", name="Bot move").click()
    await expect(page.locator("#progress")).to_have_text("Move 1.")
    await page.get_by_role("button", name="Seat 2").click()
    await page.get_by_label("Bots play the others").check()
    await expect(board.get_by_role("button", name="Take 2")).to_be_visible(**expect_soon)
    # A reload cuts off whatever was under way.
    phone.errors[:] = [it for it in phone.errors if "net::ERR" not in it and "WebSocket" not in it]
