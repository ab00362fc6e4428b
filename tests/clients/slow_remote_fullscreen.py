"""Games over days in the full-screen client, at 80x24."""

import re

from tableside_client import SignedOut
from tests.clients.test_fullscreen import terminal
from tests.clients.test_remote_play import another_game, sign_in_as
from tests.support.proxy import Proxy
from tests.support.served import eventually


async def test_a_slow_table_is_made_by_questions_and_a_key_is_offered_once(served):
    served.games = {"showdown": served.games["showdown"]}
    await served.restart()
    async with terminal(served.url) as ann:
        for answer in ("Create a table", "2 players", "No bots", "Over days", "By itself"):
            await ann.choose(answer)
        for answer in ("Anyone in the lobby", "2 days", "Not now"):
            await ann.choose(answer)
        await ann.shows("Each decision may take 2 days.")
        code = re.search(r"Table (\w+)", ann.text())[1]
        await ann.press("q")
        await ann.shows("Go back to")
        bo = await served.player("Bo")
        await bo.ok("join", table=code)
        await ann.shows("YOUR TURN | ")
        await eventually(lambda: ann.pilot.app.title == "(1) Tableside")
        await ann.choose("Go back to")
        assert await ann.shows("recovery key gets", "1. Lay") == "1. Lay"


async def test_coming_back_voting_and_going_on_to_the_next_game(served):
    ann, bo = await served.player("Ann"), await served.player("Bo")
    sign_in_as(served, ann, "Ann")
    await ann.ok("make_recovery_key")
    other = await another_game(served, ann, bo)
    code = await another_game(served, ann, bo)
    await ann.ok("move", **ann.answer())
    await bo.ok("move", **bo.answer())
    async with terminal(served.url, table=code) as screen:
        await screen.shows("--- Since you last looked ---")
        assert "Bo laid a card" in screen.text().partition("--- Since")[2]
        assert any(part.style and part.style.underline for row in screen.lines() for part in row)
        await bo.ok("propose", kind="end")
        await screen.shows("Bo proposes to end the game.")
        await screen.press("v")
        await screen.choose("Agree to the proposal")
        await screen.shows("Game over | n: next game (1)")
        await screen.press("n")
        await screen.shows(f"{other} | YOUR TURN")
        await screen.press("q")
        await screen.choose(f"Look back at {code}")
        await screen.shows("Step through")


async def test_a_seat_comes_back_from_a_bot_only_by_a_key(served):
    (ann,) = await served.open_table(people=1)
    async with (
        Proxy(served.port) as proxy,
        terminal(proxy.url, "Bo", table=ann.table["code"]) as bo,
    ):
        await bo.shows("Not started")
        await ann.ok("start")
        await bo.shows("YOUR TURN")
        proxy.target_port = None
        proxy.cut()
        await ann.until(lambda: ann.pushes("presence")[-1]["connected"] == [True, False])
        await ann.ok("seat_bot", seat=1)
        proxy.target_port = served.port
        await bo.shows("A bot is playing for you.")
        await ann.catch_up()
        assert ann.table["seats"][1]["bot"]
        await bo.press("t")
        await ann.until(lambda: ann.events("returned"))


async def test_a_linked_phone_signs_the_terminal_out(served):
    served.games = {"showdown": served.games["showdown"]}
    await served.restart()
    async with terminal(served.url) as ann:
        await ann.choose("Your devices")
        await ann.choose("Link another device")
        await ann.shows("█")
        code = re.search(r"/#(\w+)", ann.text())[1]
        served.clock.advance(1)
        phone = await served.player("Ann", device_code=code, device="[b]Phone")
        await ann.press("enter")
        await ann.choose("See your devices")
        await ann.shows("[b]Phone (Ann)")
        await ann.press("escape")
        await ann.choose("Back")
        await ann.shows("Create a table")
        first = (await phone.ok("devices"))["devices"][0]
        assert first["device"].startswith("Terminal")
        await phone.ok("sign_out", device=first["id"])
        await eventually(lambda: ann.pilot.app.return_value)
        assert isinstance(ann.pilot.app.return_value, SignedOut)
