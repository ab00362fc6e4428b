"""Open answers and teams on the full screen, and in a real terminal line by line."""

import asyncio
import os
import sys
from dataclasses import replace

import pytest
from msgspec.structs import replace as with_fields

from tests.clients.test_fullscreen import terminal
from tests.support import parley
from tests.support.terminal import real_terminal


def renewed(state, seat):
    """Each player who gets ready gives the others a new prompt."""
    prompt = parley.prompt(state, seat)
    return prompt and with_fields(prompt, args={"ready": sum(state.ready)})


@pytest.fixture
async def bo(served):
    served.games["parley"] = replace(parley.PARLEY, prompt=renewed)
    (host,) = await served.open_table("parley", people=1)
    return host


async def get_ready(player):
    await player.ok("move", prompt=player.prompt["id"], move={"action": "ready"})


async def test_what_is_typed_outlasts_a_refusal_another_move_and_going_back(served, bo):
    async with terminal(served.url, name="Cy", table=bo.table["code"]) as cy:
        await cy.shows("Team Blue: Cy (you)")
        await bo.ok("start")
        await cy.shows("If time runs out: Ready")
        await cy.choose("Suggest …")
        await cy.type("up to 12 characters", "war")
        await cy.shows("Nobody may say war.")
        await cy.press("m")
        await get_ready(bo)
        await cy.shows("ready   Ann")
        await cy.press("q", "escape")
        await cy.choose("Suggest …")
        await cy.type("warmq", "1")
        await cy.shows("Cy suggests warmq1.")
        await cy.choose("Suggest …")
        await cy.shows("up to 12 characters")
        await served.wait(61)
        await cy.type("that question is off", "q")  # It must not be read as the key for quitting.
        await cy.shows("Bid …")


async def test_sixteen_choose_sides_and_stay_in_sight_to_the_end(served):
    served.games["parley"] = parley.PARLEY
    async with terminal(served.url, game="parley", bots=15) as ann:
        await ann.choose("Change your team")
        await ann.choose("Blue (8)")
        await ann.shows("Team Blue: Ann (you)")
        await ann.choose("Start now")
        await ann.shows("2. Ready")
        await ann.press("down", "enter")
        await ann.shows("Bid …")
        assert set("●▲■◆★○△□◇☆▼▽◎♠♣♥") <= set(ann.text())
        await ann.press("down", "enter")
        await ann.type("0 to 5,000", "1,500")
        await ann.shows("wins! ***")
        assert ann.text().count("[Red]") + ann.text().count("[Blue]") == 16


async def test_line_by_line_another_move_leaves_half_a_word_alone(served, bo):
    command = [sys.executable, "-m", "tableside_client", "play", served.url, "--plain"]
    with real_terminal(*command, "--name", "Cy", "--table", bo.table["code"], env=os.environ) as cy:
        await asyncio.to_thread(cy.shows, "Type team")
        await bo.ok("start")
        await asyncio.to_thread(cy.shows, r"1\. Suggest")
        cy.press("1\r")
        await asyncio.to_thread(cy.shows, "empty line")
        cy.press("he")
        await asyncio.to_thread(cy.shows, "> he")
        await get_ready(bo)
        await asyncio.to_thread(cy.shows, r"(?s)> he.*empty line")
        cy.press("lp\r")
        await asyncio.to_thread(cy.shows, "Cy suggests help")
