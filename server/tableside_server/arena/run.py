"""What is to be played, and how one game of it is. Each has its own seed."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from tableside_protocol.values import Scalar
from tableside_server.arena import saving
from tableside_server.arena.bout import Bout
from tableside_server.arena.entrants import command_of, kind_of, rotations
from tableside_server.arena.functions import Function
from tableside_server.arena.outcome import Outcome
from tableside_server.arena.referee import Referee
from tableside_server.bots.search import Budget
from tableside_server.bots.simulation import play_game, seating
from tableside_server.kit.registry import game_with


@dataclass(frozen=True)
class Run:
    game: str
    seats: int
    bots: Sequence[str]
    seed: int
    options: Mapping[str, Scalar]
    budget: Budget
    pack: bytes
    paired: bool = False
    timeout: float = 10
    save_in: Path | None = None

    @property
    def has_only_levels(self) -> bool:
        return all(kind_of(bot) == "level" for bot in self.bots)

    @property
    def games_a_deal(self) -> int:
        return rotations(len(self.bots), self.seats) if self.paired else 1

    def file_for(self, number: int) -> Path:
        assert self.save_in
        return self.save_in / f"{self.game}-{self.seed}-{number + 1:04}.json"

    def play(self, number: int, scratch: Path | None = None) -> Outcome:
        if self.has_only_levels and not (self.paired or self.save_in):
            # These seeds' games are public, but no table could deal them, so `verify` would fail.
            game = game_with(self.game, self.pack)
            played = play_game(
                game, self.seats, self.bots, number, self.seed, self.options, self.budget
            )
            return Outcome(played.result, played.entrants, played.order, played.actions)
        return asyncio.run(self._referee(number, scratch))

    async def _referee(self, number: int, scratch: Path | None) -> Outcome:
        deal = f"{self.seed}/{number // self.games_a_deal + 1}"
        bout = Bout(game_with(self.game, self.pack), deal, self.seats, self.options)
        entrants = seating(len(self.bots), self.seats, number)
        names = [self.bots[entrant] for entrant in entrants]
        levels, functions, commands = {}, {}, {}
        for seat, name in enumerate(names):
            if kind_of(name) == "level":
                levels[seat] = name
            elif kind_of(name) == "command":
                commands[seat] = command_of(name)
            else:
                functions[seat] = _function(name, names[:seat].count(name), self.timeout)
                functions[seat].sit_down(
                    seat, Random(f"{self.seed} {number} {seat}").getrandbits(53)
                )
        referee = Referee(bout, levels, functions, Random(f"{self.seed} {number}"), self.budget)
        if commands:
            # Imported here, so that no other run waits for the whole server to load.
            from tableside_server.arena.programs import seated

            async with seated(bout, commands, self.timeout, scratch) as programs:
                await referee.play(programs)
        else:
            await referee.play()
        if self.save_in:
            saving.save(bout, names, self.file_for(number))
        assert bout.verdict
        order = list(dict.fromkeys([*referee.movers, *range(self.seats)]))
        actions = Counter(str(it.move.__struct_config__.tag) for it in bout.turns if it.move)
        played_out = bout.match.result is not None
        return Outcome(bout.verdict, entrants, order, actions, referee.forfeits, played_out)


@cache
def _function(name: str, copy: int, timeout: float) -> Function:
    """A function that has two seats of a game has two processes, so it can't see both hands."""
    return Function(name, timeout)
