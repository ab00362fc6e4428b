"""Asks each bot of one game for its moves, in an order that only the seed decides."""

from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING

from tableside_protocol import Refused
from tableside_server.arena.bout import Bout
from tableside_server.arena.functions import Function
from tableside_server.arena.outcome import Forfeit, Forfeited
from tableside_server.bots.choosing import choose, take_offer
from tableside_server.bots.levels import settle_level
from tableside_server.bots.search import Budget
from tableside_server.kit import Move

if TYPE_CHECKING:
    from tableside_server.arena.programs import Programs


class Referee:
    def __init__(
        self,
        bout: Bout,
        levels: Mapping[int, str],
        functions: Mapping[int, Function],
        rng: Random,
        budget: Budget,
    ) -> None:
        self.forfeits: list[Forfeit] = []
        self.movers: list[int] = []
        """A seat is listed each time that it makes a move which was waited for."""
        self._bout, self._rng, self._budget = bout, rng, budget
        self._levels, self._functions = dict(levels), functions

    async def play(self, programs: "Programs | None" = None) -> None:
        """`programs` has the seats that are neither levels nor functions."""
        bout = self._bout
        while bout.verdict is None:
            try:
                if programs:
                    await programs.collect()
                turn = bout.play(*self._next_move(programs))
            except Forfeited as lost:
                self.forfeits.append(lost.forfeit)
                self._levels[lost.forfeit.seat] = settle_level(bout.match.game, None)
                turn = bout.forfeit(lost.forfeit.seat)
            if programs:
                await programs.show(turn)

    def _next_move(self, programs: "Programs | None") -> tuple[int, Move]:
        match = self._bout.match
        for seat, prompt in enumerate(match.prompts):
            if prompt and prompt.optional and (move := self._answer(seat, programs)):
                return seat, move
        seat = self._rng.choice(match.waiting)
        move = self._answer(seat, programs)
        assert move
        self.movers.append(seat)
        return seat, move

    def _answer(self, seat: int, programs: "Programs | None") -> Move | None:
        match, prompt = self._bout.match, self._bout.match.prompts[seat]
        assert prompt
        if level := self._levels.get(seat):
            if prompt.optional:
                return take_offer(level, match, seat, self._rng)
            return choose(level, match, seat, self._rng, self._budget)
        if function := self._functions.get(seat):
            answer = function.answer(self._bout.view(seat))
            try:
                return None if answer is None else match.legal_move(seat, answer)
            except Refused as refusal:
                raise Forfeited(Forfeit(seat, "illegal_move", str(refusal))) from None
        assert programs
        return programs.answer(seat)
