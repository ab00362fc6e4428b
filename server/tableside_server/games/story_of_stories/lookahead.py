"""For the `hard` bot: how far to look, and how to judge what it sees there."""

from tableside_server.games.story_of_stories.state import State
from tableside_server.games.story_of_stories.strategy import hand_worth, prospects
from tableside_server.kit import lead_of


def far_enough(start: State, state: State, seat: int) -> bool:
    """Look ahead to the end of the seat's next turn, when it may collect what it prepares now."""
    return turn_of(state) - turn_of(start) > len(state.players)


def turn_of(state: State) -> int:
    seats = len(state.players)
    return state.space * seats + (state.active - state.leader) % seats


def worth(state: State, seat: int) -> float:
    def standing(player: int) -> float:
        return prospects(state, player) + (0 if state.over else hand_worth(state, player))

    return lead_of(seat, [standing(player) for player in range(len(state.players))])
