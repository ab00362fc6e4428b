"""Turn clocks. A person has so many seconds for each decision, and then a bot makes it."""

from tableside_protocol.view import ClockView
from tableside_server.tables.record import Earlier, Record, Seat


def wind(record: Record, waiting: list[int], mover: int | None, now: int) -> None:
    """Deadlines follow `waiting` and who moved, which are public, and never a prompt's content."""
    for number, seat in enumerate(record.seats):
        if seat is None:
            continue
        if record.clock is None or number not in waiting or seat.bot:
            seat.deadline = None
        elif seat.deadline is None or number == mover:
            seat.deadline = _clock_time(record, now) + record.clock * 1000


def reset(record: Record, now: int) -> None:
    """Give everyone their full time from now, also for a decision that an undo brings back."""
    for seat in record.seats:
        if seat:
            seat.deadline = None  # The next `wind` sets it.
    for earlier in record.undo_states:
        earlier.deadline = record.clock and now + record.clock * 1000


def has_passed(record: Record, deadline: int | None, now: int) -> bool:
    return deadline is not None and deadline <= _clock_time(record, now)


def _clock_time(record: Record, now: int) -> int:
    return now if record.paused_at is None else record.paused_at


def running(record: Record) -> dict[int, int]:
    """The deadlines by seat. While the clocks are paused there are none."""
    if record.clock is None or record.paused_at is not None:
        return {}
    seats = enumerate(record.seats)
    return {number: seat.deadline for number, seat in seats if seat and seat.deadline is not None}


def extend(record: Record, milliseconds: int) -> None:
    timers: list[Seat | Earlier | None] = [*record.seats, *record.undo_states]
    for timed in timers:
        if timed and timed.deadline is not None:
            timed.deadline += milliseconds


def view(record: Record) -> ClockView | None:
    if record.clock is None:
        return None
    deadlines = running(record)
    by_seat = [deadlines.get(seat) for seat in range(len(record.seats))]
    return ClockView(record.clock, record.paused_at is not None, by_seat)
