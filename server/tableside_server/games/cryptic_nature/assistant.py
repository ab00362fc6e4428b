"""An assistant's turn: one compulsory step, and any free actions around it (C23-C27)."""

from collections.abc import Iterator

from tableside_server.games.cryptic_nature import display, events, evidence, rewards, skills, track
from tableside_server.games.cryptic_nature.moves import (
    EndTurn,
    NewCards,
    PaidStep,
    StepDown,
    StepUp,
)
from tableside_server.games.cryptic_nature.state import State
from tableside_server.kit import Move, answer


def choices(state: State) -> Iterator[Move]:
    turn = state.turn
    if turn.stepped is None:
        yield from compulsory_steps(state)
    elif turn.stepped == "up":
        yield from skills.lessons(state)
    if turn.stepped and not display.must_mark(state):
        yield EndTurn()
    if not turn.moved_markers:
        yield from display.markings(state)
    yield from evidence.trades(state)
    if state.player.coins:
        yield from map(NewCards, display.replaceable(state))
        for direction in track.DIRECTIONS:
            yield from (PaidStep(direction, row) for row in track.free_rows(state, direction)[:1])


def compulsory_steps(state: State) -> Iterator[Move]:
    for row in track.free_rows(state, "down")[:1]:
        yield from (StepDown(die, row) for die in dict.fromkeys(state.dice))
    yield from map(StepUp, track.free_rows(state, "up")[:1])


@answer
def step_up(state: State, move: StepUp) -> None:
    state.turn.stepped = "up"
    track.step_to(state, move.row)


@answer
def step_down(state: State, move: StepDown) -> None:
    state.turn.stepped = "down"
    track.step_to(state, move.row)
    state.dice.remove(move.die)
    rewards.gain(state, state.pack.assistant_die[move.die])


@answer
def paid_step(state: State, move: PaidStep) -> None:
    state.player.coins -= 1
    state.tell(events.PaidToStep(state.active))
    track.step_to(state, move.row)


def end_turn(state: State) -> None:
    """End an assistant's turn (C27). A player with no tile draws one first (C29)."""
    evidence.fill_market(state)
    state.first("lay", "draw_terrain", "next_turn")
    if not state.player.tiles:
        state.first("draw_terrain")
