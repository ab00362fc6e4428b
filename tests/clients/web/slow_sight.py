"""Every kind of prompt, at a full table, on every size of screen."""

import pytest

from tableside_server.kit.registry import installed_games
from tests.support.positions import busiest_positions, table_at
from tests.support.sampling import in_turn
from tests.support.tapping import SIZES, Tapper

WIDE = ("laptop", "tv")


@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
async def test_all_that_matters_is_in_sight_and_accessible(served, phones, game):
    faults = []
    for number, (key, (state, seat)) in enumerate(busiest_positions(game, game.max_seats).items()):
        players = await table_at(served, game, game.max_seats, state, clock=86400)
        for locale, theme in in_turn(number, [("en-GB", "light"), ("ja-JP", "dark")]):
            phone = await phones(locale=locale, color_scheme=theme)
            tapper = await Tapper.seated(phone, players[seat])
            for size in SIZES:
                await tapper.resize(size)
                found = await tapper.faults()
                if size in WIDE and await phone.page.locator(".tab").count():
                    found.append("some zones are out of sight")
                faults += [(key, locale, size, fault) for fault in found]
            # With every zone showing, and for one prompt in each game, since axe is slow.
            if key in ("action", "die", "assistant"):
                await tapper.pause()
                faults += [(key, locale, fault) for fault in await phone.serious_violations()]
            await phone.page.close()
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
async def test_a_tv_shows_the_whole_table_and_no_hand(served, phones, game):
    state, _ = list(busiest_positions(game, game.max_seats).values())[-1]
    players = await table_at(served, game, game.max_seats, state)
    tv = Tapper(await phones(), players[0])
    await tv.watch_on_a_tv()
    for size in WIDE:
        await tv.resize(size)
        assert await tv.faults(actions=[]) == []
        assert await tv.page.locator(".hand, .lit, .tab").count() == 0
    assert await tv.page.locator(".invitation img").evaluate("qr => qr.naturalWidth") > 0
    assert await tv.phone.serious_violations() == []
