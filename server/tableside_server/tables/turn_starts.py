"""Where each person's last turn began, which is where a take-back returns to."""

from collections.abc import Container, Mapping

from tableside_server.kit.state import Trace
from tableside_server.tables.record import Turn, TurnStart


class TurnStarts:
    def __init__(self, states: Mapping[int, bytes]) -> None:
        self.states = dict(states)
        """By seat, this is the game's state before the first move of that turn."""
        self._unstored: list[tuple[int, bytes]] = []

    def before_move(
        self, turn: Turn, seat: int, seq: int, game_round: int | None, state: bytes
    ) -> None:
        start = turn.start
        if start is None or start.is_over or start.round != game_round:
            turn.start, self.states[seat] = TurnStart(seq, game_round), state
            self._unstored.append((seat, state))

    def take_unstored(self) -> list[tuple[int, bytes]]:
        unstored, self._unstored = self._unstored, []
        return unstored


def after_move(turns: list[Turn], trace: Trace, waiting: Container[int]) -> None:
    for seat, turn in enumerate(turns):
        if trace.forgets:  # To go back would be to look again at what must be remembered.
            turn.start = None
        elif start := turn.start:
            start.moves += 1
            start.revealed |= trace.barrier
            start.is_over |= seat not in waiting


def after_going_back(turns: list[Turn], moves: int, mover: int) -> None:
    """Forget the turns that began within the last moves. What is left of the mover's goes on."""
    for seat, turn in enumerate(turns):
        if start := turn.start:
            start.moves -= moves
            start.is_over &= seat != mover
            turn.start = start if start.moves > 0 else None
