"""Whole games in a real browser, played by tapping only what can be seen."""

from random import Random

import pytest

from tableside_server.kit.registry import installed_games
from tests.support.sampling import games_in_turn
from tests.support.tapping import Tapper, viewport

SIZES_AND_SEATS = [("laptop", 2), ("phone", 4), ("sideways", 3)]


async def against_bots(served, phones, game, seats, size, **options):
    (ann,) = await served.started_table(game, seats, people=1, hints=True)
    return await Tapper.seated(await phones(viewport=viewport(size), **options), ann)


@pytest.mark.parametrize(
    ("game", "size", "seats"), games_in_turn(installed_games(), SIZES_AND_SEATS)
)
async def test_a_whole_game_with_everything_in_sight_at_each_prompt(
    served, phones, use_seed, game, size, seats
):
    use_seed(1)
    ann, rng = await against_bots(served, phones, game, seats, size), Random(1)
    assert await ann.page.evaluate("isSecureContext") is False
    while await ann.next_prompt():
        assert await ann.faults() == [], ann.peer.prompt["key"]
        await ann.make_a_move(rng)
    await ann.page.wait_for_selector(".dock .offers.what-next")
    while not await ann.in_sight(".ending .main"):
        # The ending comes once the page has fetched the game's history.
        for card in await ann.in_sight(".moment:not(.ending) .main"):
            await ann.tap(card)
    totals = await ann.page.locator(".scores tfoot td").all_text_contents()
    assert list(map(int, totals)) == ann.peer.table["result"]["scores"]


@pytest.mark.parametrize(("game", "by"), games_in_turn(installed_games(), [("tap",), ("Enter",)]))
async def test_a_doubled_press_is_never_two_acts(served, phones, use_seed, game, by):
    use_seed(2)
    ann, rng = await against_bots(served, phones, game, 2, "phone"), Random(2)
    page, acts = ann.page, []
    page.on("websocket", lambda socket: socket.on("framesent", lambda it: acts.append(it)))
    await ann.open_table()
    await page.evaluate("() => { clicks = 0; addEventListener('click', () => clicks++); }")
    # From here on, time passes only as the test says.
    await page.clock.pause_at(await page.evaluate("Date.now()") / 1000 + 1)

    async def press_twice(control):
        await ann.pause()
        acts.clear()
        spot = [control["x"], control["y"]]
        await page.evaluate(
            "(at) => { clicks = 0; document.elementFromPoint(...at)?.closest('button')?.focus(); }",
            spot,
        )
        for gap in (rng.randint(100, 300), 0):
            await (page.touchscreen.tap(*spot) if by == "tap" else page.keyboard.press("Enter"))
            # By now the answer is in, and something else may lie under the finger.
            await ann.peer.catch_up()
            await page.clock.fast_forward(gap)
        assert await page.evaluate("clicks") <= 1
        assert sum('"type":"move"' in act or '"type":"undo"' in act for act in acts) <= 1

    for _ in range(30):
        if not await ann.next_prompt():
            break
        await ann.make_a_move(rng, press_twice)
    assert ann.peer.seq > 25
