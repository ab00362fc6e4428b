"""Learning a game in the terminal."""

import re
from random import Random

from tableside_server.kit.registry import installed_games
from tests.clients.test_fullscreen_zones import terminal_of
from tests.support.peer import finish
from tests.support.positions import table_at
from tests.support.simulated import dealt, endgame

STORY = installed_games()["story-of-stories"]


async def test_a_lesson_from_the_waiting_room_keeps_the_seat_and_tells_of_the_start(served):
    ann, bo = await served.open_table(STORY.id, seats=3, people=2)
    async with terminal_of(served, bo) as screen:
        await screen.choose("Learn to play while you wait")
        for page in range(1, 5):
            await screen.shows(f"Lesson {page}/")
            await screen.press("1")
        await screen.shows("1. Put Knight")
        assert "Draw 2 cards" not in screen.text()
        await screen.press("1")
        await screen.shows("1. Put Wolf")
        await ann.ok("add_bot")
        await ann.ok("start")
        await screen.shows("Your real game has started")
        await screen.press("q")
        await screen.shows(ann.table["code"])


async def test_a_tip_comes_once_and_the_rules_score_and_a_hint_are_a_key_away(served):
    state = dealt(STORY, 1).state
    state.leader = state.active = 0
    ann, _ = await table_at(served, STORY, 2, state, hints=True)
    async with terminal_of(served, ann) as screen:
        await screen.shows("Tip:")
        await screen.press("question_mark")
        await screen.shows("Jester: exchange")
        await screen.press("enter", "slash")
        await screen.type("Look up what?", "WITCH")
        await screen.shows("she never draws herself")
        await screen.press("enter", "h")
        await screen.shows("A bot would choose")
        seq = ann.seq
        await screen.press("enter")
        await ann.until(lambda: ann.seq > seq)
    async with terminal_of(served, ann) as screen:
        await screen.shows("1. ")
        assert "Tip:" not in screen.text()


async def test_the_standing_and_the_ending_add_up(served):
    game = installed_games()["petrichor"]
    match = endgame(game, deal=1, moves=2)
    players = await table_at(served, game, 2, match.state.copy())
    async with terminal_of(served, players[0]) as screen:
        await screen.shows("You hold")
        await screen.press("s")
        await screen.shows("Points so far")
        scored = sum(it.points for it in match.earnings(0) if it.seat == 0 and not it.pending)
        assert re.search(rf"Total +{scored} \(\+\d+\)", screen.text())
        await screen.press("enter")
        await finish(players, Random(1))
        await screen.shows("Continue")
        await screen.press("escape")
        await screen.shows("***")
        first, second = players[0].table["result"]["scores"]
        assert re.search(rf"= +{first} .*= +{second}\b", screen.text())
        await screen.press("tab", "tab")
        await screen.shows("The scores from start to end")
