"""Turn clocks. A person has so many seconds for each decision, and then a bot makes it."""

from tableside_protocol.view import ClockView
from tableside_server.tables.record import Progress, Record

A_DAY_MS = 24 * 60 * 60 * 1000


def wind(
    record: Record, progress: Progress, waiting: list[int], mover: int | None, now: int
) -> None:
    """Set the deadlines from `waiting` and who moved, which are public, and never from a prompt."""
    for number, (seat, turn) in enumerate(zip(record.seats, progress.turns, strict=True)):
        if record.clock is None or number not in waiting or seat is None or seat.bot:
            turn.deadline = None
        elif turn.deadline is None or number == mover:
            turn.deadline = _clock_time(record, now) + record.clock * 1000
            turn.reminded = False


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
    return record.clock is not None and record.paused_at is None and record.status == "playing"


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
    if record.clock is None:
        return None
    by_seat = list(map(deadlines(record, progress).get, range(len(record.seats))))
    return ClockView(record.clock, record.paused_at is not None, by_seat)
