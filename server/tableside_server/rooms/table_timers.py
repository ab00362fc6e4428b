"""What happens at a table by itself: bots move, clocks run out, and an absent host is replaced."""

from collections.abc import Callable
from random import Random

from tableside_server.bots.choosing import choose
from tableside_server.bots.levels import settle_level
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.bot_turns import BotTurns
from tableside_server.rooms.jobs import Job, Outcome, Step
from tableside_server.rooms.parts import RoomParts
from tableside_server.settings import HOST_GRACE_SECONDS, RETRY_SECONDS
from tableside_server.tables import clocks, hosting, seating
from tableside_server.tables.change import Change
from tableside_server.tables.table import Table, announcement
from tableside_server.timers import Timer

_rng = Random()


class TableTimers:
    """A timer exists only while there is something to wait for, so an idle table costs nothing.

    Things may change while a timer's job is in the queue, so each job looks again.
    """

    __slots__ = ("_audience", "_bots", "_code", "_parts", "_submit", "_timers")

    def __init__(
        self, code: str, parts: RoomParts, audience: Audience, submit: Callable[[Job], None]
    ) -> None:
        self._code = code
        self._parts = parts
        self._audience = audience
        self._submit = submit
        self._bots: BotTurns | None = None
        self._timers: dict[Step, Timer] = {}

    @property
    def are_needed(self) -> bool:
        """Say whether the room must stay in memory, even with nobody there."""
        return bool(self._timers or (self._bots and self._bots.is_busy))

    def follow(self, table: Table) -> None:
        """Set the timers. Call this whenever the table or its audience may have changed."""
        record, present = table.record, self._audience.present
        if table.has_stand_ins or self._bots:
            self._bots = self._bots or BotTurns(self._parts, self._audience, self._submit)
            self._bots.follow(table)
            if not present.issuperset(table.leavers()):
                self._set(replace_leaver, 0)
        if record.auto_start and table.starts_by_itself:
            self._set(start, 0)
        if record.slow:
            # It sleeps through any wait, and `Rounds` wakes it.
            if (due := clocks.next_due(record, table.progress)) and due <= table.now:
                self._set(time_out, 0)
            self._parts.outages.watched.pop(self._code, None)
            return
        if record.host not in present and _heir(table, self._audience) is not None:
            if replace_host not in self._timers:
                self._set(replace_host, HOST_GRACE_SECONDS)
        elif self._timers:
            self._cancel(replace_host)
        if record.has_clock and (deadlines := clocks.deadlines(record, table.progress)):
            self._set(time_out, (min(deadlines.values()) - self._parts.clock.unix_ms()) / 1000)
        elif self._timers:
            self._cancel(time_out)
        if record.has_clock and clocks.are_running(record):
            self._parts.outages.watch(self._code, self._wake, table.changed_at)
        else:
            self._parts.outages.watched.pop(self._code, None)

    def hurry_bots(self) -> None:
        if self._bots:
            self._bots.stop_waiting_for_undo()

    def cancel(self, retry: bool = False) -> None:
        """Stop everything. With `retry`, look at the table again in a while."""
        if self._bots:
            self._bots.cancel()
        for step in list(self._timers):
            self._cancel(step)
        if retry:
            self._set(wake, RETRY_SECONDS)
        else:
            self._parts.outages.watched.pop(self._code, None)

    def _wake(self) -> None:
        self._set(wake, 0)

    def _set(self, step: Step, seconds: float) -> None:
        def fire() -> None:
            del self._timers[step]
            self._submit(Job(step, is_own=True, plays=step in (time_out, start)))

        if step not in self._timers:
            self._timers[step] = Timer(self._parts.clock, fire)
        self._timers[step].set(seconds)

    def _cancel(self, step: Step) -> None:
        if timer := self._timers.pop(step, None):
            timer.cancel()


def wake(table: Table, audience: Audience) -> Outcome:
    """Do nothing. Before any job the room loads the table, and afterwards it sets the timers."""
    return Outcome()


def time_out(table: Table, audience: Audience) -> Outcome:
    deadlines = clocks.deadlines(table.record, table.progress)
    late = [seat for seat, due in deadlines.items() if due <= table.now]
    if not late or table.match is None:
        return Outcome(_remind(table))
    if table.record.slow:
        table.seat(late[0]).missed = True
    elif not _people_present(table, audience):
        # This is far more likely a dead router than a table of slow players.
        clocks.reset(table.record, table.progress, table.now)
        return Outcome(hosting.stop_clocks(table, "paused_for_nobody"))
    if (prompt := table.prompt(late[0])) and prompt.default is not None:
        return Outcome(
            table.play(late[0], prompt.default, announcement("time_is_up", seat=late[0]))
        )
    move = choose(settle_level(table.game, None), table.match, late[0], _rng)
    return Outcome(table.play(late[0], move, announcement("timed_out", seat=late[0])))


def _remind(table: Table) -> Change | None:
    reminders = clocks.reminders(table.record, table.progress)
    seats = [seat for seat, due in reminders.items() if due <= table.now]
    for seat in seats:
        table.progress.turns[seat].reminded = True
        table.notify(seat, "reminder")
    return table.unseen_change() if seats else None


def start(table: Table, audience: Audience) -> Outcome:
    return Outcome(hosting.start(table, table.record.host) if table.starts_by_itself else None)


def replace_leaver(table: Table, audience: Audience) -> Outcome:
    gone = [seat for seat in table.leavers() if seat not in audience.present]
    return Outcome(seating.hand_to_bot(table, gone[0]) if gone else None)


def replace_host(table: Table, audience: Audience) -> Outcome:
    heir = _heir(table, audience)
    return Outcome(None if heir is None else table.announce(seating.lend_host_role(table, heir)))


def _heir(table: Table, audience: Audience) -> int | None:
    if table.record.host in audience.present or table.record.status == "finished":
        return None
    return min(_people_present(table, audience), default=None)


def _people_present(table: Table, audience: Audience) -> list[int]:
    seats = table.record.seats
    return [number for number in audience.present if (seat := seats[number]) and not seat.bot]
