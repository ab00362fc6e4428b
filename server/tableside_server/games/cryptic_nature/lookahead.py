"""For the `hard` bot: how far to look, and how to judge what it sees there."""

from msgspec.structs import replace

from tableside_server.games.cryptic_nature import rehoming, scoring
from tableside_server.games.cryptic_nature.plans import Plans
from tableside_server.games.cryptic_nature.state import State
from tableside_server.kit import lead_of

# In points, beyond what each scores at the end.
A_COIN = 0.35
AN_XP = 0.3
A_TOKEN = 0.7
A_SKILL = 1.5
A_SPENT_SKILL = -0.6
A_SPENT_FLIGHT = -0.5
OF_A_HOME = 0.5


def far_enough(start: State, state: State, seat: int) -> bool:
    """Look ahead to the end of the turn that the seat's researcher is on, or takes next."""
    due = start.round + (start.phase == "assistants")
    has_gone = state.phase == "assistants" or state.players[seat].column == "right"
    return (state.round, has_gone) >= (due, True)


def worth(state: State, seat: int) -> float:
    if result := scoring.result(state):
        return lead_of(seat, result.scores)
    plans = Plans(replace(state, active=seat))
    player = plans.player
    assert player.space
    homes = sum(state.pack.cryptids[name].home.points for name in rehoming.homeless(plans.state))
    means = (
        A_COIN * player.coins
        + AN_XP * player.xp
        + A_TOKEN * len(player.tokens)
        + A_SKILL * len(player.skills)
        + A_SPENT_SKILL * len(player.spent_skills)
        + A_SPENT_FLIGHT * ("fly" in player.spent_skills)
        + OF_A_HOME * homes
    )
    points = [sum(scoring.own_lines(state, each).values()) for each in state.players]
    time_left = 1 if state.last_round is None else 0.5 * (state.last_round - state.round)
    return lead_of(seat, points) + time_left * means + plans.outlook_from(player.space)
