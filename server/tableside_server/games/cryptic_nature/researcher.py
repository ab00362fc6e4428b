"""A researcher's turn: a main move, a main action and any skills, in any order (C8, C9, C16)."""

from collections.abc import Iterator

from tableside_server.games.cryptic_nature import (
    discovery,
    events,
    evidence,
    rehoming,
    rewards,
    skills,
)
from tableside_server.games.cryptic_nature.moves import (
    EndTurn,
    Fly,
    Reset,
    TakeBonus,
    Travel,
    Using,
)
from tableside_server.games.cryptic_nature.pack import TOKENS_ON_MAP, Reward
from tableside_server.games.cryptic_nature.state import State
from tableside_server.kit import Move, answer

RESET_BONUSES = [TakeBonus("coins", 3), TakeBonus("xp", 1), TakeBonus("steps", 2)]


def choices(state: State) -> Iterator[Move]:
    here = state.player.space
    assert here
    yield from discovery.attempts(state, here)
    yield from evidence.collections(state, here)
    if here in state.pack.map.cities:
        yield from rehoming.rehomings(state)
    yield from journeys(state, here)
    if not state.turn.acted and len(state.on_map) < TOKENS_ON_MAP:
        yield from map(Reset, evidence.discards(state))
    # Ending the turn with the main move unused is a move of 0 steps.
    yield EndTurn()


def journeys(state: State, here: str) -> Iterator[Travel | Fly]:
    turn, distances = state.turn, state.pack.map.distances[here]
    ranges: dict[Using, int] = {"paused_move": turn.steps_left}
    if not turn.moved:
        ranges["main_move"] = skills.steps_a_move(state.player)
    elif not turn.acted:
        ranges["main_action"] = skills.steps_a_move(state.player)
    for using, most in ranges.items():
        for to, steps in distances.items():
            if 0 < steps <= most:
                yield Travel(to, prospect(state, to), steps, using)
    if state.player.ready("fly"):
        yield from (Fly(to, prospect(state, to)) for to in sorted(distances) if to != here)


def prospect(state: State, space: str) -> str:
    """Say what is most worth knowing about a space, for a move's text."""
    for card in state.display:
        if card.habitat == space and state.active in card.markers:
            return card.name
    if space in state.on_map:
        return state.on_map[space].kind
    return "city" if space in state.pack.map.cities else "nothing"


@answer
def travel(state: State, move: Travel) -> None:
    """Without the skill to pause, a move is over where it first stops.

    A flight or a second move also ends it, so that neither happens during a pause.
    """
    player, turn = state.player, state.turn
    allowed = turn.steps_left if move.using == "paused_move" else skills.steps_a_move(player)
    turn.steps_left = allowed - move.steps if "pause" in player.skills else 0
    turn.moved, turn.acted = True, turn.acted or move.using == "main_action"
    player.space = move.to
    state.tell(events.Travelled(state.active, move.to, move.steps, move.using))


@answer
def fly(state: State, move: Fly) -> None:
    skills.use(state, "a_skill", "fly")
    state.turn.steps_left, state.player.space = 0, move.to
    state.tell(events.Flew(state.active, move.to))


@answer
def reset(state: State, move: Reset) -> None:
    state.turn.acted = True
    state.tell(events.Reset(state.active))
    evidence.refill_map(state, move.evidence)
    state.first("replace", "replace", "reset_bonus")


@answer
def take_bonus(state: State, move: TakeBonus) -> None:
    state.tasks.pop(0)
    rewards.gain(state, Reward(move.gives, move.amount))
