"""Paying for an action. Any two cards stand in for one of any weather (P5-P7)."""

from collections.abc import Iterator
from itertools import combinations

from tableside_server.games.petrichor import actions
from tableside_server.games.petrichor.moves import (
    Extra,
    ExtraWithFour,
    ExtraWithPair,
    Payment,
    Play,
    PlayPair,
)
from tableside_server.games.petrichor.state import WEATHERS, State, Weather, in_order


def handfuls(hand: list[Weather], size: int) -> list[tuple[Weather, ...]]:
    """List each way to take that many cards, by kind."""
    return list(dict.fromkeys(combinations(in_order(hand), size)))


def what_it_does(state: State, weather: Weather) -> str:
    if not actions.ways_to(state, weather):
        return "no_action"
    if weather == "frost" and actions.out_of_clouds(state):
        return "frost_without_clouds"
    return f"{weather}_action"


def first_actions(state: State) -> Iterator[Payment]:
    hand = state.players[state.active].hand
    does = {weather: what_it_does(state, weather) for weather in WEATHERS}
    yield from (Play(weather, does[weather]) for weather in WEATHERS if weather in hand)
    pairs = handfuls(hand, 2)
    yield from (PlayPair(weather, does[weather], *pair) for weather in WEATHERS for pair in pairs)


def extra_actions(state: State) -> Iterator[Payment]:
    hand = state.players[state.active].hand
    does = {weather: what_it_does(state, weather) for weather in WEATHERS}
    yield from (Extra(weather, does[weather]) for weather in WEATHERS if hand.count(weather) >= 2)
    for weather in WEATHERS:
        if weather in hand:
            rest = list(hand)
            rest.remove(weather)
            yield from (ExtraWithPair(weather, does[weather], *pair) for pair in handfuls(rest, 2))
    fours = handfuls(hand, 4)
    yield from (ExtraWithFour(w, does[w], *four) for w in WEATHERS for four in fours)


def cards_paid(move: Payment) -> list[Weather]:
    match move:
        case Play(weather):
            return [weather]
        case PlayPair(_, _, card, other_card):
            return [card, other_card]
        case Extra(weather):
            return [weather, weather]
        case ExtraWithPair(weather, _, card, other_card):
            return [weather, card, other_card]
        case ExtraWithFour(_, _, first, second, third, fourth):
            return [first, second, third, fourth]
