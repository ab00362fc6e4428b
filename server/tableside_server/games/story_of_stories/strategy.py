"""The `normal` bot: it tries each move, and keeps the one that leaves it furthest ahead."""

from random import Random
from typing import Any

from tableside_server.games.story_of_stories.rules import apply, matches
from tableside_server.games.story_of_stories.state import (
    HAND_LIMIT,
    LAST_SPACE,
    NOTEBOOK_SIZE,
    State,
)
from tableside_server.kit import Move, Prompt, best_of

# Each is worth this much of a collected card.
MATCHING_NOTEBOOK = 0.7
CARD_ON_NOTEBOOK = 0.3
FULL_AND_WRONG = -0.9
CARD_IN_HAND = 0.15
WANTED_IN_HAND = 0.3
RIVALRY = 0.3


def choose(state: State, seat: int, prompt: Prompt, rng: Random) -> Move:
    def lead_after(move: Any) -> float:
        after = state.copy()
        apply(after, seat, move)
        rivals = (prospects(after, other) for other in range(len(state.players)) if other != seat)
        return prospects(after, seat) + hand_worth(after, seat) - RIVALRY * max(rivals)

    return best_of(prompt.moves, lead_after, rng)


def wants_storm(state: State, seat: int) -> bool:
    """Say yes if the active player is about to collect, with one action at most to recover."""
    notebooks, seasons = state.players[state.active].notebooks, state.seasons_reached
    ready = all(matches(notebooks[season], state.lands[season]) for season in seasons)
    return len(seasons) > 1 and ready and state.actions_left == 1


def prospects(state: State, seat: int) -> float:
    player = state.players[seat]
    worth = float(len(player.collected))
    if state.over or (state.space == LAST_SPACE and has_played(state, seat)):
        return worth
    for season in state.seasons_reached:
        notebook = player.notebooks[season]
        if matches(notebook, state.lands[season]):
            worth += MATCHING_NOTEBOOK + CARD_ON_NOTEBOOK * (len(notebook) - 1)
        elif len(notebook) == NOTEBOOK_SIZE:
            worth += FULL_AND_WRONG
    return worth


def hand_worth(state: State, seat: int) -> float:
    player = state.players[seat]
    wanted = sum(
        matches(player.hand, state.lands[season])
        for season in state.seasons_reached
        if not matches(player.notebooks[season], state.lands[season])
    )
    held = CARD_IN_HAND * min(len(player.hand), HAND_LIMIT) + WANTED_IN_HAND * wanted
    return held + CARD_ON_NOTEBOOK * len(state.drawn)


def has_played(state: State, seat: int) -> bool:
    seats = len(state.players)
    return (seat - state.leader) % seats < (state.active - state.leader) % seats
