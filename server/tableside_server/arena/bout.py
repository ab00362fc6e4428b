"""One game in the arena: an offline game that can be forfeited, and that remembers its moves."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from tableside_protocol.values import Scalar
from tableside_server.kit import Game, Move, Result
from tableside_server.kit.match import Match
from tableside_server.offline.game import OfflineGame, Seed
from tableside_server.tables import outline, results
from tableside_server.tables.change import Change
from tableside_server.tables.table import MAX_STEPS, Table, announcement


class Turn(NamedTuple):
    seat: int
    move: Move | None
    """With None, the seat forfeits."""
    verdict: Result | None = None
    """The game ends here with this result, though its rules would go on."""

    def take_at(self, table: Table) -> Change:
        """Do the same at a real table, where a forfeit shows as resigning."""
        if self.verdict:
            table.record.status, table.record.result = "finished", self.verdict
        if self.move is not None:
            cut_short = [announcement("too_long")] if self.verdict else []
            return table.play(self.seat, self.move, *cut_short, undoable=not self.verdict)
        table.seat(self.seat).resigned, table.progress.undo_seat = True, None
        ending = [announcement("finished")] if self.verdict else []
        return table.announce(announcement("resigned", seat=self.seat), *ending)


class Bout(OfflineGame):
    def __init__(
        self, rules: Game[Any], seed: Seed, seats: int, options: Mapping[str, Scalar]
    ) -> None:
        super().__init__(rules, seed, seats, options)
        self.seed, self.options = seed, options
        self.turns: list[Turn] = []

    @property
    def match(self) -> Match:
        return self._match

    @property
    def verdict(self) -> Result | None:
        return self._record.result

    def prompt_id(self, seat: int) -> int | None:
        return self._prompt_ids[seat] if self._prompt(seat) else None

    def play(self, seat: int, move: Move) -> Turn:
        self._play(seat, move)
        is_endless = self.verdict is None and len(self.turns) >= MAX_STEPS
        drawn = (
            results.abandoned(self.seats, outline.resigned(self._record)) if is_endless else None
        )
        return self._note(Turn(seat, move, drawn))

    def forfeit(self, seat: int) -> Turn:
        """The game goes on only if it has two rivals left."""
        seats, game = list(self._record.seats), self._match.game
        seats[seat] = (held := seats[seat]) and replace(held, resigned=True)
        self._record = replace(self._record, seats=seats)
        self._table, self._undoer = self._table_view(), None
        out = outline.resigned(self._record)
        is_over = game.cooperative or self.seats - len(out) < 2
        walkover = results.walkover(game, self.seats, out) if is_over else None
        return self._note(Turn(seat, None, walkover))

    def _note(self, turn: Turn) -> Turn:
        self.turns.append(turn)
        if turn.verdict:
            self._finish(turn.verdict)
        return turn
