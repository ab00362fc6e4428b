"""The order of play: where each answer goes, and what follows by itself."""

from collections.abc import Callable
from typing import Any

from tableside_server.games.petrichor import rounds, turns, weather
from tableside_server.games.petrichor.moves import EndTurn, Pass
from tableside_server.games.petrichor.pack import Pack
from tableside_server.games.petrichor.state import State, Step, Weather
from tableside_server.kit import Setup

AUTOMATIC: dict[Step, Callable[[State], None]] = {
    "deal": rounds.deal,
    "dealt": rounds.begin_round,
    "count_votes": weather.count_votes,
    "next_weather": weather.next_weather,
    "next_double": weather.next_double,
    "end_of_round": rounds.end_round,
}

PROMPT_ARGS: dict[str, dict[str, object]] = {
    "draft": {"cards": list[Weather]},
    "last_turn": {"seat": int},
    "action": {"weather": Weather, "does": str},
    "take_back": {"count": int, "tile": str},
}


def set_up(setup: Setup[Pack]) -> State:
    state = rounds.new_game(setup)
    carry_on(state)
    return state


def apply(state: State, seat: int, move: Any) -> None:
    answer(state, seat, move)
    carry_on(state)


def answer(state: State, seat: int, move: Any) -> None:
    """The bot judges a move by this alone, before the game carries on."""
    match state.step, move:
        case "draft", _:
            rounds.pick(state, seat, move)
        case "first_cloud", _:
            rounds.place_first_cloud(state, move)
        case "turn", Pass():
            turns.pass_turn(state)
        case "extra", EndTurn():
            turns.end_turn(state)
        case "turn" | "extra", _:
            turns.play(state, move)
        case "action" | "second_rain" | "take_back", _ if state.played:
            turns.act(state, move)
        case "vote", _:
            turns.vote(state, move)
        case "discard", _:
            turns.keep(state, seat, move)
        case "tie", _:
            weather.forecast(state, [move.weather, move.other_weather])
        case "double" | "take_back", _:
            weather.double(state, move)
        case "blow", _:
            weather.blow(state, move)


def carry_on(state: State) -> None:
    while state.step in AUTOMATIC:
        AUTOMATIC[state.step](state)
