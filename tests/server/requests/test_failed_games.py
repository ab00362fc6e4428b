"""A game whose own code fails stops with a reason, and its message stays secret."""

from dataclasses import replace

import pytest

from tableside_protocol import Refused
from tableside_server.kit import Prompt
from tests.support.showdown import SHOWDOWN


def failing_for(seats, error):
    def apply(state, seat, move):
        if seat in seats:
            raise error
        SHOWDOWN.apply(state, seat, move)

    return replace(SHOWDOWN, apply=apply)


def with_too_many_moves():
    moved = []

    def apply(state, seat, move):
        SHOWDOWN.apply(state, seat, move)
        moved.append(state)

    def prompt(state, seat):
        is_after = any(it is state for it in moved)
        return Prompt("many", [None] * 5001) if is_after else SHOWDOWN.prompt(state, seat)

    return replace(SHOWDOWN, apply=apply, prompt=prompt)


@pytest.mark.parametrize(
    "game",
    [
        failing_for({1}, KeyError("the ace")),
        failing_for({1}, Refused("illegal_move", "the ace")),
        with_too_many_moves(),
    ],
)
async def test_a_bots_move_that_fails_stops_the_game(served, logs, game):
    served.games[game.id] = game
    (ann,) = await served.started_table(people=1)
    await ann.until(lambda: ann.table["status"] == "finished")
    assert (len(ann.events("game_failed")), ann.table["result"]["winners"]) == (1, [])
    await served.wait(20)
    assert [line["log_level"] for line in logs].count("error") == 1
    assert "the ace" not in str(logs)


async def test_a_persons_move_is_only_refused_but_the_clocks_stops_the_game(served, logs):
    served.games["showdown"] = failing_for({0, 1}, KeyError("the ace"))
    ann, _ = await served.started_table(clock=30)
    reply = await ann.ask("move", **ann.answer())
    assert (reply["code"], "the ace" in str([reply, logs])) == ("unavailable", False)
    await ann.ok("sync")
    assert ann.table["status"] == "playing"
    await served.wait(31)
    await ann.catch_up()
    assert len(ann.events("game_failed")) == 1


async def test_a_set_up_that_fails_is_not_tried_for_ever(served, logs):
    served.games["showdown"] = replace(SHOWDOWN, set_up=lambda setup: 1 / 0)
    ann, _ = await served.open_table(auto_start=True)
    await served.wait(20)
    assert [line["log_level"] for line in logs].count("error") == 1
    assert await ann.refused("start") == "unavailable"
