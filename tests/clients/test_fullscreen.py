"""The full-screen client at 80x24, driven by keys alone against a real server."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest

from tableside_client import connection, discovery
from tableside_client.terminal.fullscreen.app import FullScreenUI
from tableside_client.terminal.new_table import TableSettings
from tableside_client.terminal.session import PlaySession
from tableside_server.kit.registry import installed_games
from tests.support.playing import start
from tests.support.proxy import Proxy


class Terminal:
    def __init__(self, pilot):
        self.pilot = pilot
        self.press = pilot.press
        self.bells = 0

    def lines(self):
        return self.pilot.app.screen._compositor.render_strips()

    def text(self):
        return "\n".join(line.text for line in self.lines())

    async def shows(self, *wanted):
        """Wait until any of these is on the screen, and say which."""
        try:
            async with asyncio.timeout(30):
                while not (found := [text for text in wanted if text in self.text()]):
                    await self.pilot.pause()
        except TimeoutError:
            raise AssertionError(f"{wanted} never showed:\n{self.text()}") from None
        return found[0]

    async def choose(self, label):
        await self.shows(label)
        (row,) = [row for row in self.text().splitlines() if label in row]
        if numbered := re.search(rf"(\d)\. (?:(?!\d\. ).)*{re.escape(label)}", row):
            return await self.press(numbered[1])
        while not re.search(f"> +{re.escape(label)}", self.text()):
            await self.press("up")
        return await self.press("enter")

    async def type(self, question, text):
        await self.shows(question)
        await self.press(*text, "enter")


@asynccontextmanager
async def terminal(url, name="Ann", **settings):
    app = FullScreenUI(
        lambda ui: PlaySession(ui, TableSettings(**settings), url, name, None, False).run()
    )
    async with app.run_test(size=(80, 24), notifications=True) as pilot:
        screen = Terminal(pilot)
        app.bell = lambda: setattr(screen, "bells", screen.bells + 1)
        yield screen


@pytest.mark.parametrize("game", installed_games())
async def test_each_game_can_be_played_with_the_keyboard(served, game):
    async with terminal(served.url, game=game, bots=1) as ann:
        await ann.shows("YOUR TURN")
        (room,) = served.rooms.values()
        while room._table.prompt_id(0) < 8:
            await ann.shows("1. ")
            await ann.press("1")
        assert "You hold:" in ann.text()
        assert ann.bells >= 1


async def test_a_whole_evening_from_the_live_lobby_to_a_rematch(served, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with terminal(served.url, name=None) as cy:
        await cy.type("Your name?", "Cy")
        await cy.shows("Create a table")
        (ann,) = await served.open_table(people=1, password="abc", clock=90)
        await cy.choose("Showdown with Ann")
        await cy.type("password", "abc")
        await ann.until(lambda: None not in ann.table["seats"])
        assert ann.table["fairness"]["entropy"][1]
        await ann.ok("start")
        await cy.shows("YOUR TURN 1:")

        await cy.press("1")
        await ann.until(lambda: ann.table["undo"] == 1)
        await cy.shows("Cy laid a card.")
        await cy.press("u")
        await cy.shows("Cy took back a move.")
        await cy.press("c")
        await cy.type("Say:", "hi")
        await ann.until(lambda: ann.pushes("chat"))
        await ann.ok("chat", text="[bold]no[/] :dog:")
        await cy.shows("<Ann> [bold]no[/] :dog:")

        while ann.table["status"] == "playing":
            await cy.shows("1. Lay")
            await cy.press("1")
            await ann.until(lambda: ann.table["waiting"] == [0])
            await ann.ok("move", **ann.answer())
        await cy.shows("Final scores")
        await cy.choose("Step through")
        await cy.shows("Step 1 of 9")
        await cy.press("right", "right", "left")
        await cy.shows("Step 2 of 9")
        await cy.press("escape")
        await cy.choose("Save the game")
        await cy.type("Save it as?", "")
        await cy.type("Saved to", "")
        assert [file.name for file in tmp_path.glob("*.json")] == [
            f"showdown-{ann.table['code']}.json"
        ]

        await cy.choose("Play again")
        await cy.shows("Still to come: Ann")
        await ann.ok("rematch")
        await ann.until(lambda: ann.table["status"] == "playing")
        await cy.shows("YOUR TURN")
        await cy.press("q")
        await cy.shows(f"1. Go back to {ann.table['code']}")
        await ann.until(lambda: ann.pushes("presence")[-1]["connected"] == [True, False])


async def test_a_silent_link_shows_and_then_heals(served, monkeypatch):
    for name in ("PING", "PONG", "CLOSE"):
        monkeypatch.setattr(connection, f"{name}_SECONDS", 0.5)
    (ann,) = await served.open_table(people=1)
    async with (
        Proxy(served.port) as proxy,
        terminal(proxy.url, "Bo", table=ann.table["code"]) as bo,
    ):
        await bo.shows("Not started")
        proxy.swallow(up=True, down=True)
        proxy.target_port = None
        await ann.ok("start")
        await bo.shows("RECONNECTING")
        proxy.target_port = served.port
        await bo.shows("YOUR TURN")


async def test_when_the_list_changes_an_enter_on_its_way_chooses_nothing(served):
    game = served.games["story-of-stories"]
    state = start(game, 2)
    state.space, state.leader, state.active = 4, 0, 0
    state.lands["summer"] = ["royals", "royals"]
    state.players[1].hand = ["storm"]
    served.start_from(game, state)
    async with terminal(served.url, game=game.id, seats=2) as ann:
        await ann.shows("Friends join with")
        bo = await served.player("Bo")
        await bo.ok("join", table=next(iter(served.rooms)))
        await ann.shows("1. Draw 2 cards")
        await bo.ok("sync")
        seq = (await bo.ok("move", **bo.answer()))["seq"]
        await ann.shows("summer land now shows")
        await ann.press("enter")
        await bo.ok("sync")
        assert bo.seq == seq
        await ann.shows("1. Draw 2 cards")
        await ann.press("1")
        await bo.until(lambda: bo.events("drew"))


async def test_with_no_color_there_is_none_and_the_choice_still_stands_out(served, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with terminal(served.url, game="story-of-stories", bots=1) as ann:
        await ann.shows("1. Draw 2 cards")
        await ann.press("question_mark")
        await ann.shows("Witch: draw 1 or 2")
        await ann.press("enter")
        await ann.shows("You hold")
        segments = [segment for line in ann.lines() for segment in line if segment.style]
        assert all(s.style.color is None or s.style.color.is_default for s in segments)
        assert [s.style.reverse for s in segments if "Draw 2 cards" in s.text] == [True]


async def test_a_search_that_finds_nothing_goes_back_to_the_lobby(served, monkeypatch):
    async def find_nothing():
        return []

    monkeypatch.setattr(discovery, "find_servers", find_nothing)
    async with terminal(served.url) as ann:
        await ann.choose("Look for another server")
        await ann.shows("No server answered")
        await ann.choose("Create a table")
        await ann.shows("Which game?")
