"""What only a table's host may do."""

from itertools import count

from msgspec.structs import replace

from tableside_protocol import Refused
from tableside_protocol.view import Status
from tableside_server.bots.levels import settle_level
from tableside_server.kit.chance import mixed
from tableside_server.kit.match import Match
from tableside_server.tables import clocks, outline, proposals, seating
from tableside_server.tables.change import Change
from tableside_server.tables.record import Seat
from tableside_server.tables.table import Table, announcement

_WRONG_TIME: dict[Status, str] = {
    "open": "The game has not started.",
    "playing": "The game has already started.",
    "finished": "The game is over.",
}


def check_host(table: Table, asker: int, deed: str, *statuses: Status) -> None:
    if asker != table.record.host:
        raise Refused("not_allowed", f"Only the host can {deed}.")
    if table.record.status not in statuses:
        raise Refused("not_allowed", _WRONG_TIME[table.record.status])


def add_bot(table: Table, asker: int, level: str | None) -> tuple[int, Change]:
    check_host(table, asker, "add a bot", "open")
    taken = {seat.name for seat in table.record.seats if seat}
    name = next(name for number in count(1) if (name := f"Bot {number}") not in taken)
    return seating.sit_down(table, Seat(name, bot=settle_level(table.game, level)))


def start(table: Table, asker: int) -> Change:
    check_host(table, asker, "start the game", "open")
    record = table.record
    if free := record.seats.count(None):
        raise Refused("not_allowed", f"Every seat must be taken first. Still free: {free}.")
    key = mixed(record.seed, outline.entropy(record))
    table.match = Match.start(table.game, table.pack, len(record.seats), record.options, key)
    record.status, record.rules = "playing", table.game.digest
    trace = table.match.take_trace()
    trace.events.insert(0, announcement("started"))
    return table.change(trace)


def end_lesson(table: Table, asker: int) -> Change | None:
    check_host(table, asker, "end the lesson", "playing", "finished")
    if table.record.lesson_step is None:
        return None
    table.record.lesson_step = None
    return table.announce()


def _other_seat(table: Table, asker: int, number: int) -> Seat:
    if not 0 <= number < len(table.record.seats):
        raise Refused("bad_request", f"There is no seat {number}.")
    seat = table.record.seats[number]
    if seat is None or number == asker:
        raise Refused("not_allowed", "That seat is free." if seat is None else "Use `leave`.")
    return seat


def free_seat(table: Table, asker: int, number: int) -> Change:
    """Free a seat, but never in mid-game, when whoever sat down next would see its secrets."""
    check_host(table, asker, "free a seat", "open")
    _other_seat(table, asker, number)
    return seating.free_seat(table, number)


def seat_bot(table: Table, asker: int, number: int, connected: bool) -> Change:
    check_host(table, asker, "hand a seat to a bot", "playing")
    if _other_seat(table, asker, number).bot or connected:
        raise Refused("not_allowed", "Someone is playing that seat.")
    _check_agreement(table, asker, number)
    return seating.hand_to_bot(table, number)


def resize(table: Table, asker: int, size: int) -> Change:
    """Resize the table. Shrinking takes away the last free seats, and those after them move up."""
    check_host(table, asker, "resize the table", "open")
    table.game.check_seats(size)
    table.check_room_for_steps()
    record = table.record
    free = [number for number, seat in enumerate(record.seats) if seat is None]
    surplus = max(0, len(record.seats) - size)
    if surplus > len(free):
        raise Refused("not_allowed", f"More than {size} are seated. Free a seat first.")
    kept = [n for n in range(len(record.seats)) if n not in free[len(free) - surplus :]]
    record.seats = [*(record.seats[number] for number in kept), *[None] * (size - len(kept))]
    record.host = kept.index(record.host)
    moved = {old: new for new, old in enumerate(kept) if old != new}
    record.takeovers = [replace(each, seat=kept.index(each.seat)) for each in record.takeovers]
    change = table.announce(announcement("resized", count=size), *seating.drop_proposal(table))
    return replace(change, reseated=moved)


def end(table: Table, asker: int) -> Change:
    check_host(table, asker, "end the game", "playing")
    _check_agreement(table, asker, None)
    return table.abandon(announcement("abandoned", seat=asker))


def _check_agreement(table: Table, asker: int, bot_for: int | None) -> None:
    if table.record.slow and proposals.must_agree(table, asker, bot_for):
        raise Refused("not_allowed", "In a slow game, the others must agree to that. Propose it.")


def _anyone_may_run_the_clock(table: Table) -> bool:
    """Without a deadline to miss, a host who has vanished would stop a slow game for ever."""
    record = table.record
    return record.slow and record.status == "playing" and not clocks.are_running(record)


def set_clock(table: Table, asker: int, seconds: int | None) -> Change:
    record = table.record
    if not (seconds and _anyone_may_run_the_clock(table)):
        check_host(table, asker, "set the clock", "open", "playing")
    table.check_room_for_steps()
    if seconds and record.slow and seating.other_people(table, asker):
        # Or the host could make anyone miss a deadline, and then need nobody's agreement.
        a_day = clocks.A_DAY_MS // 1000
        if seconds < min(a_day, record.clock or a_day):
            raise Refused("not_allowed", "A slow game's clock can't be cut to less than a day.")
    record.clock, record.paused_at = seconds, None
    clocks.reset(record, table.progress, table.now)
    told = announcement("clock_set", seconds=seconds) if seconds else announcement("clock_off")
    return table.announce(told)


def pause(table: Table, asker: int, paused: bool) -> Change | None:
    if paused or not _anyone_may_run_the_clock(table):
        check_host(table, asker, "pause the clock", "playing")
    record = table.record
    if record.clock is None:
        raise Refused("not_allowed", "This table has no clock.")
    if record.paused_at is None:
        if not paused:
            return None
        table.check_room_for_steps()
        return stop_clocks(table, "paused")
    if paused:
        return None
    clocks.extend(table.progress, table.now - record.paused_at)
    record.paused_at = None
    return table.announce(announcement("resumed"))


def stop_clocks(table: Table, event: str) -> Change:
    table.record.paused_at = table.now
    return table.announce(announcement(event))
