"""Every kind of prompt, at a full table, in a terminal of 80x24."""

import pytest

from tableside_server.kit.registry import installed_games
from tests.clients.test_fullscreen_zones import check_every_prompt_fits


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
async def test_every_prompt_fits(served, game, language):
    await check_every_prompt_fits(served, game, language)
