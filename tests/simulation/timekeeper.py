"""A second set of turn clocks, kept from the outages that the simulation really caused."""

import math
from dataclasses import dataclass

from tableside_server.settings import HEARTBEAT_SECONDS, PULSE_MS
from tests.simulation.failure import require

# An outage counts from the last heartbeat before it, and ends with the first one after it.
EARLY_MS = 1000 * (HEARTBEAT_SECONDS + 1)
LATE_MS = 1000
TAKE_BACKS = ("taken_back", "taken_back_revealed")


@dataclass
class Outage:
    start: int
    end: float = math.inf
    owed_from: int | None = None
    """It is None for as long as the outage has turned nobody away."""
    noticed_at: float = -math.inf


@dataclass
class Left:
    """A decision has between this many milliseconds left, and that many."""

    least: int
    most: int


def _covered(spans, since, until):
    total = 0
    for start, end in sorted(spans):
        total += max(0, min(end, until) - max(start, since))
        since = max(since, end)
    return total


class Timekeeper:
    def __init__(self):
        self.outages = []
        self._tables = {}

    def follow(self, code, before, after):
        """Check the deadlines that a change has stored."""
        turns, undoable = self._tables.setdefault(code, ({}, []))
        if before and _is_running(before):
            clocks = [*turns.values(), *filter(None, undoable)]
            self._run(before.time, after.time, clocks, after.record.slow)
        if after.events & {"timed_out", "paused_for_nobody"}:
            late = [turns.get(after.entry.seat)] if after.entry.move else turns.values()
            is_due = any(left and left.least <= 0 for left in late)
            require(is_due, "a clock lost time, and ran out early", code, turns)
        self._apply(after, turns, undoable)
        clock, now = after.table["clock"], after.record.paused_at or after.time
        for seat, turn in enumerate(after.progress.turns):
            require((seat in turns) == bool(turn.deadline), "a deadline is amiss", code, seat)
            if clock:
                shown = None if clock["paused"] else turn.deadline
                require(clock["deadlines"][seat] == shown, "another deadline is shown", code)
            if left := turns.get(seat):
                has = turn.deadline - now
                facts = f"Seat {seat} at {code} has {has} ms, and should have {left}."
                require(has >= left.least, "a clock lost time", facts, *self.outages[-3:])
                require(has <= left.most, "a clock gained time", facts, *self.outages[-3:])
                left.least = left.most = has

    def _run(self, since, until, clocks, is_slow):
        near = [it for it in self.outages if it.end + LATE_MS > since]
        owed = [(it.owed_from, it.end) for it in near if it.owed_from and it.noticed_at < until]
        allowed = [(it.start - EARLY_MS, it.end + LATE_MS) for it in near]
        if is_slow:
            owed = [(start, end) for start, end in owed if end - start > 2 * PULSE_MS]
            allowed = [(start - PULSE_MS, end) for start, end in allowed]
        for left in clocks:
            left.least += _covered(owed, since, until) - (until - since)
            left.most += _covered(allowed, since, until) - (until - since)

    def _apply(self, after, turns, undoable):
        """Follow the specification's rules for when a decision's time begins."""
        entry, table = after.entry, after.table

        def full():
            return table["clock"] and Left(*[1000 * table["clock"]["seconds"]] * 2)

        if after.events & {"clock_set", "clock_off", "paused_for_nobody", *TAKE_BACKS}:
            turns.clear()
            undoable[:] = [full() for _ in undoable]
        elif entry and entry.undone:
            turns[entry.seat] = undoable.pop()
        elif table.get("slow") and "timed_out" in after.events and table["waiting"] == [entry.seat]:
            pass  # The bot goes on to the end of that turn.
        elif entry and entry.move:
            undoable.append(turns.pop(entry.seat, None))
        del undoable[: len(undoable) - len(after.progress.undo_deadlines)]
        people = [seat for seat in table["waiting"] if not table["seats"][seat]["bot"]]
        timed = {seat: turns.get(seat) or full() for seat in people if table["clock"]}
        turns.clear()
        turns.update(timed)


def _is_running(moment):
    clock = moment.table["clock"]
    return clock and not clock["paused"] and moment.table["status"] == "playing"
