"""Who is told what, when they are not at their table. Another part of the server sends it."""

from collections.abc import Container

from tableside_protocol.view import Status
from tableside_server.tables import clocks, outline
from tableside_server.tables.record import Notice, NoticeKind, Progress, Record

TELL_AGAIN_MS = 10 * 60 * 1000
"""A turn that an undo takes away, and that comes back sooner than this, is the same turn."""


def notice(record: Record, progress: Progress, number: int, kind: NoticeKind) -> list[Notice]:
    """Make the notice for that seat's player, if it has one."""
    seat = record.seats[number]
    if seat is None or seat.player is None:
        return []
    views = enumerate(outline.seat_views(record))
    others = [view.label for other, view in views if view and other != number]
    deadline = clocks.deadlines(record, progress).get(number)
    return [Notice(seat.player, kind, record.code, record.game, others, deadline)]


def new_turns(
    record: Record, progress: Progress, waiting: list[int], mover: int | None, now: int
) -> list[int]:
    """List the people whose turn has just begun, unless they have just been told of it."""
    if mover is not None:
        progress.turns[mover].told_at = 0
    begun = []
    for number in waiting:
        seat, turn = record.seats[number], progress.turns[number]
        is_new = number == mover or number not in progress.waiting
        is_theirs = seat and not seat.bot and not clocks.has_passed(record, turn.deadline, now)
        if is_new and is_theirs and now - turn.told_at >= TELL_AGAIN_MS:
            begun.append(number)
    return begun


def after_change(
    record: Record,
    progress: Progress,
    was: Status,
    turns: list[int],
    present: Container[int],
    now: int,
) -> list[Notice]:
    """Tell each absent player of their turn, or else that the game has started or ended."""
    notices = []
    for number in range(len(record.seats)):
        if number in present:
            continue
        if number in turns:
            progress.turns[number].told_at = now
            notices += notice(record, progress, number, "turn")
        elif record.status != was:
            kind: NoticeKind = "started" if record.status == "playing" else "finished"
            notices += notice(record, progress, number, kind)
    return notices
