"""For the `hard` bot: how far to look, and how to judge what it sees there."""

from tableside_server.games.petrichor import scoring
from tableside_server.games.petrichor.state import State
from tableside_server.games.petrichor.strategy import A_CARD, lead
from tableside_server.kit import lead_of

# In points.
A_WHEAT_TOKEN = 4


def far_enough(start: State, state: State, seat: int) -> bool:
    """Look ahead to the end of the round, when the weather has fallen on what was prepared."""
    return state.round > start.round


def worth(state: State, seat: int) -> float:
    if result := scoring.result(state):
        return lead_of(seat, result.scores)
    cards = lead_of(seat, [len(player.hand) for player in state.players])
    wheat = lead_of(seat, [player.wheat for player in state.players])
    return lead(state, seat) + A_CARD * cards + A_WHEAT_TOKEN * max(-2, min(2, wheat))
