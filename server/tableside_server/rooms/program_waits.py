"""How long a table waits for an outside bot, before the server's own plays for it."""

from collections.abc import Container

from tableside_server.settings import PROGRAM_JOINING_SECONDS, PROGRAM_SECONDS
from tableside_server.tables.table import Table

MOST_MISSES = 3


class ProgramWaits:
    def __init__(self) -> None:
        self._misses: dict[int, int] = {}
        """By seat, this counts the decisions running that a program has not made."""
        self._since: dict[int, tuple[int, int]] = {}
        """By seat, this has a prompt's id, and the time at which it was first waited for."""
        self._signs: dict[int, tuple[bool, int]] = {}
        """By seat, this says whether it was connected, and the `seq` of its own last move."""

    def follow(self, table: Table, present: Container[int], now: int) -> None:
        for number, seat in enumerate(table.record.seats):
            if not (seat and seat.program):
                continue
            last = table.progress.turns[number].last_move
            was_here, moved_at = self._signs.get(number, (False, 0))
            self._signs[number] = sign = number in present, last.seq if last else 0
            if (sign[0] and not was_here) or sign[1] != moved_at:
                self._misses[number] = 0
            if number not in table.waiting or table.is_asked_to_go_back:
                self._since.pop(number, None)
            elif self._since.get(number, (None,))[0] != table.prompt_id(number):
                self._since[number] = table.prompt_id(number), now

    def seconds_left(self, seat: int, now: int) -> float:
        """It is 0 for a seat that is no program's, and for a program that has been given up on."""
        if seat not in self._since:
            return 0
        is_here, misses = self._signs[seat][0], self._misses.get(seat, 0)
        if misses >= (MOST_MISSES if is_here else 1):
            return 0
        patience = PROGRAM_SECONDS if is_here else PROGRAM_JOINING_SECONDS
        return max(0, patience - (now - self._since[seat][1]) / 1000)

    def note_miss(self, seat: int) -> bool:
        """Say whether the table should be told, which it is not again and again."""
        self._misses[seat] = misses = self._misses.get(seat, 0) + 1
        return misses <= (MOST_MISSES if self._signs[seat][0] else 1)
