"""Each party game is played to its end, line by line and on the browser's generic board."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.test_remote_play import play
from tests.support.party import forgers, kites, pearls
from tests.support.peer import catch_up

SMALL_PHONE = {"width": 390, "height": 664}
ONES = "1\n" * 40


@pytest.fixture(autouse=True)
def with_the_games(served, use_seed):
    use_seed(3)
    served.games |= {it.GAME.id: it.GAME for it in (kites, pearls, forgers)}


@pytest.mark.parametrize(
    ("game", "bots", "typed", "wanted"),
    [
        (
            "kites",
            1,
            "5\n20\n13\n",
            ["20 is out of range", "Secrets you know: hands: Bot", "their kites are .13, .13"],
        ),
        (
            "pearls",
            3,
            "1\nmoonlight\n2\nnight\n\n",
            ["may not contain “moon”", "keeps 2,", "Your team's clue is “night”", "wins!"],
        ),
        (
            "forgers",
            3,
            "1\n1\n1,234\n1\n1\n4321\n",
            ["bids were 1234,", "bids were 4321,", "ready +Nobody", r"roles: Ann \(", "buyer: Ann"],
        ),
    ],
)
async def test_a_game_is_played_line_by_line(served, game, bots, typed, wanted):
    out = await play(served, "Ann", "--game", game, "--bots", bots, typed=typed + ONES)
    assert [text for text in [*wanted, "The game is over."] if not re.search(text, out)] == []


async def seated(phones, peer):
    phone = await phones(viewport=SMALL_PHONE)
    await phone.arrive_as(peer, f"#{peer.table['code']}")
    await phone.page.wait_for_selector(".zone-public")
    return phone


async def answer(phone, *values):
    for number, value in enumerate(values):
        await phone.page.locator(".dock input").nth(number).fill(value)
    await phone.pause()
    await phone.page.keyboard.press("Enter")


async def confirm(phone):
    await phone.page.wait_for_selector(".confirm")
    await phone.press("Confirm")


async def answer_first(peer):
    await peer.until(lambda: peer.prompt)
    await peer.ok("move", **peer.answer())


async def test_kites_in_the_browser(served, phones):
    ann, bo = await served.started_table("kites")
    phone = await seated(phones, ann)
    await answer(phone, "13")
    await confirm(phone)
    await phone.logs("Ann tells Bo")
    for _ in range(kites.HAND):
        await bo.catch_up()
        await answer_first(bo)
        await phone.choose_first()
    await expect(phone.page.locator(".ending h2")).to_be_visible()


async def test_pearls_in_the_browser(served, phones):
    ann, _, cy, _ = await served.started_table("pearls", 4)
    captain, diver = await seated(phones, ann), await seated(phones, cy)
    await answer(captain, "moonlight", "3")
    await captain.shows("A clue may not contain “moon”.")
    await answer(captain, "night", "3")
    await diver.shows("The clue is “night”.")
    await expect(diver.page.locator(".deadline")).to_contain_text("Stop diving")
    for shell in ann.view["private"]["pearls"][: pearls.TO_WIN]:
        await diver.press("Open a shell")
        await diver.press(shell)
        await confirm(diver)
        await diver.logs(f"Cy opens {shell}, and finds a pearl.")
    await expect(diver.page.locator(".ending h2")).to_contain_text("Red")


async def test_forgers_in_the_browser(served, phones):
    ann, *others = await served.started_table("forgers", 4)
    phone = await seated(phones, ann)
    forger = next(it for it in others if all(it.view["private"]["roles"]))
    for peer in (ann, forger):
        page = phone.page if peer is ann else (await seated(phones, peer)).page
        known = [role for role in peer.view["private"]["roles"] if role]
        await expect(page.locator(".zone-private dd dd")).to_have_text(known)
        await expect(page.locator(".zone-public")).not_to_contain_text("roles")
    for typed in ("1,234", "4321"):
        await phone.press("Ready to bid")
        for _ in ("talk", "bid"):
            for peer in others:
                await catch_up([peer])
                await answer_first(peer)
        await answer(phone, typed)
        await confirm(phone)
        await phone.logs(f"Ann buys the painting for {typed.replace(',', '')}.")
    await expect(phone.page.locator(".ending h2")).to_be_visible()
    await expect(phone.page.locator(".zone-public")).to_contain_text("forger")
