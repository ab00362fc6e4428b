"""What the full-screen client keeps in sight at 80x24."""

from dataclasses import replace
from random import Random

import pytest

from tableside_client.address import Address
from tableside_client.language import set_language
from tableside_client.terminal.fullscreen import menu
from tableside_client.tokens import TokenFile
from tableside_server.kit.registry import installed_games
from tests.clients.test_fullscreen import terminal
from tests.support.peer import step
from tests.support.playing import start
from tests.support.positions import busiest_positions, table_at
from tests.support.showdown import SHOWDOWN


def terminal_of(served, peer):
    code = peer.table["code"]
    TokenFile(Address.parse(served.url), code).add(peer.token)
    return terminal(served.url, code, table=code)


async def check_every_prompt_fits(served, game, language):
    set_language(language)
    for key, (state, seat) in busiest_positions(game, game.max_seats).items():
        players = await table_at(served, game, game.max_seats, state)
        async with terminal_of(served, players[seat]) as screen:
            await screen.shows("1. ")
            table = screen.pilot.app.screen
            choices, board = table.query_one(menu.Menu), table.query_one("#board")
            offered = {move["action"] for item in choices.items for move in item.moves}
            assert offered == {move["action"] for move in players[seat].prompt["moves"]}
            for _ in range(min(len(choices.items), 10)):
                await screen.pilot.pause()
                lines = screen.text().splitlines()
                names = [each["name"] for each in players[0].table["seats"]]
                assert all(name in line for name, line in zip(names, lines[1:], strict=False))
                assert choices.region.bottom < 24, (key, screen.text())
                # Everyone's holdings are the one zone that is long, and the viewer's come first.
                is_long = "[Players]" in screen.text() or "[プレイヤー]" in screen.text()
                assert is_long or board.max_scroll_y == 0, (key, screen.text())
                await screen.press("down")


async def test_every_prompt_of_the_quickest_game_fits(served):
    await check_every_prompt_fits(served, installed_games()["story-of-stories"], "en")


async def test_a_fight_is_held_the_log_is_whole_until_it_forgets_and_a_stop_says_so(
    served, use_seed
):
    use_seed(1)
    (ann,) = await served.started_table("hiizuru", 1, options={"notes": False}, clock=86400)
    rng = Random(1)
    while ann.view["public"]["step"] != "fight":
        await step([ann], rng)
    async with terminal_of(served, ann) as screen:
        await screen.shows("23h 59m", "1d 0h")
        await screen.press("l", "pageup", "pageup")
        await screen.shows("Four oni lie in wait")
        await screen.press("escape")
        while ann.view["public"]["loop"] == 1:
            await step([ann], rng)
        await screen.shows("Loop 2")
        for _ in ann.events("fell"):
            await screen.press("1")
        await screen.shows("The fight is lost")
        await screen.press("1", "l", "pageup")
        await screen.shows("Together, beat four oni")
        assert "Ann moves" not in screen.text()
        await screen.press("escape")
        await ann.ok("end")
        await screen.shows("The game was stopped")


@pytest.mark.parametrize(("seconds", "draws"), [(1000, 1), (0, 2)], ids=["quick", "slow"])
async def test_two_quick_enters_are_one_move(served, monkeypatch, seconds, draws):
    monkeypatch.setattr(menu, "DOUBLE_SECONDS", seconds)
    game = served.games["story-of-stories"]
    state = start(game, 2)
    state.leader = state.active = 0
    ann, _ = await table_at(served, game, 2, state)
    async with terminal_of(served, ann) as screen:
        for left in (2, 1):
            await screen.shows(f"Actions left: {left}")
            await screen.press("enter")
        await screen.press("c")
        await screen.type("Say:", "x")
        await ann.until(lambda: ann.pushes("chat"))
        assert len(ann.events("drew")) == draws


async def test_a_final_move_that_was_not_read_in_full_is_confirmed(served):
    game = served.games["cryptic-nature"]
    state = start(game, 2)
    state.phase, state.active, state.tasks, state.dice = "assistants", 0, [], ["one_xp"]
    state.player.coins = 1
    ann, _ = await table_at(served, game, 2, state)
    async with terminal_of(served, ann) as screen:
        await screen.shows("must step")
        choices = screen.pilot.app.screen.query_one(menu.Menu)
        actions = [item.moves[0]["action"] for item in choices.items]
        await screen.press(str(actions.index("new_cards") + 1))
        await screen.shows("which one?")
        await screen.press("2")
        await screen.shows("can't be undone")
        await ann.catch_up()
        assert not ann.events("replaced")
        await screen.press("1")
        await ann.until(lambda: ann.events("replaced"))


async def test_all_of_a_plug_ins_long_private_view_can_be_reached(served):
    private = {f"entry_{number}": "a long value " * 8 for number in range(25)}
    served.games["showdown"] = replace(SHOWDOWN, private=lambda state, seat: private)
    ann, _ = await served.started_table()
    async with terminal_of(served, ann) as screen:
        await screen.shows("Secrets you know")
        assert "entry 24" not in screen.text()
        await screen.press("tab", *["pagedown"] * 4)
        await screen.shows("entry 24")
