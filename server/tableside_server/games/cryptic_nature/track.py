"""The assistants' track, which is the turn order (C6, C7). Row 0 is the top."""

from collections.abc import Iterator

from tableside_server.games.cryptic_nature import events
from tableside_server.games.cryptic_nature.moves import Decline, Direction, Shift
from tableside_server.games.cryptic_nature.state import State
from tableside_server.kit import Move, answer

DIRECTIONS: tuple[Direction, ...] = ("up", "down")


def from_the_top(state: State) -> list[int]:
    return sorted(range(len(state.players)), key=lambda seat: state.players[seat].row)


def highest_in(state: State, column: str) -> int | None:
    return next((s for s in from_the_top(state) if state.players[s].column == column), None)


def free_rows(state: State, direction: Direction) -> list[int]:
    """List free rows, nearest first. A step skips any row with an assistant in either column."""
    here, taken = state.player.row, {player.row for player in state.players}
    rows = range(here - 1, -1, -1) if direction == "up" else range(here + 1, state.pack.track_rows)
    return [row for row in rows if row not in taken]


def step_to(state: State, row: int) -> None:
    direction: Direction = "up" if row < state.player.row else "down"
    state.player.row = row
    state.tell(events.Stepped(state.active, direction, row))


def shifts(state: State) -> Iterator[Move]:
    """List the ways to use a reward of up to so many steps."""
    for direction in DIRECTIONS:
        for steps, row in enumerate(free_rows(state, direction)[: state.run_of("step")], 1):
            yield Shift(direction, steps, row)
    yield Decline()


@answer
def shift(state: State, move: Shift) -> None:
    state.take_run("step")
    step_to(state, move.row)
