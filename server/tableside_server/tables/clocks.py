"""Turn clocks. A person has so many seconds for each decision, and then a bot makes it."""

from collections.abc import Mapping

from msgspec import UNSET

from tableside_protocol.values import Scalar
from tableside_protocol.view import ClockView
from tableside_server.kit import Prompt
from tableside_server.tables.record import Progress, Record

A_DAY_MS = 24 * 60 * 60 * 1000

Allowed = tuple[int, Scalar] | None
"""These are a prompt's own `seconds` and `period`."""


def wind(
    record: Record, progress: Progress, waiting: Mapping[int, Allowed], mover: int | None, now: int
) -> None:
    """Set the deadlines from what is public: who is waited for, for how long, and who moved."""
    for number, (seat, turn) in enumerate(zip(record.seats, progress.turns, strict=True)):
        before, turn.allowed = turn.allowed, waiting.get(number)
        seconds, period = turn.allowed or (record.clock, None)
        if seconds is None or number not in waiting or seat is None or seat.bot:
            turn.deadline = None
        elif (
            turn.deadline is None or turn.allowed != before or (number == mover and period is None)
        ):
            turn.deadline = _clock_time(record, now) + seconds * 1000
            turn.reminded = False


def allowed(record: Record, prompt: Prompt | None) -> Allowed:
    """A game's few seconds would make no sense at a table that is played over days."""
    is_timed = prompt and not (record.slow or record.lesson_step is not None)
    return (prompt.seconds, prompt.period) if prompt and is_timed and prompt.seconds else None


def reset(record: Record, progress: Progress, now: int) -> None:
    """Give everyone their full time from now, also for a decision that an undo brings back."""
    for turn in progress.turns:
        turn.deadline = None  # The next `wind` sets it.
    full = record.clock and now + record.clock * 1000
    progress.undo_deadlines = [full] * len(progress.undo_deadlines)


def has_passed(record: Record, deadline: int | None, now: int) -> bool:
    return deadline is not None and deadline <= _clock_time(record, now)


def _clock_time(record: Record, now: int) -> int:
    return now if record.paused_at is None else record.paused_at


def are_running(record: Record) -> bool:
    return record.has_clock and record.paused_at is None and record.status == "playing"


def deadlines(record: Record, progress: Progress) -> dict[int, int]:
    """Give the deadlines by seat. While the clocks are paused there are none."""
    if not are_running(record):
        return {}
    turns = enumerate(progress.turns)
    return {seat: turn.deadline for seat, turn in turns if turn.deadline is not None}


def reminders(record: Record, progress: Progress) -> dict[int, int]:
    """Say, by seat, when each reminder that is still to come is due. Only slow tables have any."""
    ahead = min((record.clock or 0) * 1000 // 4, A_DAY_MS)
    running = deadlines(record, progress).items() if record.slow else ()
    return {seat: due - ahead for seat, due in running if not progress.turns[seat].reminded}


def next_due(record: Record, progress: Progress) -> int | None:
    times = deadlines(record, progress) | reminders(record, progress)
    return min(times.values(), default=None)


def extend(progress: Progress, milliseconds: int) -> None:
    for turn in progress.turns:
        turn.deadline = turn.deadline and turn.deadline + milliseconds
    progress.undo_deadlines = [due and due + milliseconds for due in progress.undo_deadlines]


def view(record: Record, progress: Progress) -> ClockView | None:
    seconds = record.clock or next((it.allowed[0] for it in progress.turns if it.allowed), None)
    if seconds is None:
        return None
    by_seat = list(map(deadlines(record, progress).get, range(len(record.seats))))
    return ClockView(seconds, record.paused_at is not None, by_seat, record.clock is None or UNSET)
