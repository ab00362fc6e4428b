"""What only a table's host may do."""

from itertools import count
from typing import Any, NamedTuple

from tableside_protocol import Refused
from tableside_protocol.view import Status
from tableside_server.bots.levels import settle_level
from tableside_server.kit import Game
from tableside_server.kit.chance import mixed
from tableside_server.kit.match import Match
from tableside_server.tables import clocks, door, outline, proposals, seating, teams
from tableside_server.tables.change import Change
from tableside_server.tables.record import Program, Record, Seat
from tableside_server.tables.table import Table, announcement

ORGANISER = -1
"""In place of the asker's seat, it stands for an organiser of the table's night."""

_WRONG_TIME: dict[Status, str] = {
    "open": "The game has not started.",
    "playing": "The game has already started.",
    "finished": "The game is over.",
}


class Offered(NamedTuple):
    name: str
    program: Program
    games: list[str]


def check_host(table: Table, asker: int, deed: str, *statuses: Status) -> None:
    if asker not in (table.record.host, ORGANISER):
        raise Refused("not_allowed", f"Only the host can {deed}.")
    check_status(table, *statuses)


def check_status(table: Table, *statuses: Status) -> None:
    if statuses and table.record.status not in statuses:
        raise Refused("not_allowed", _WRONG_TIME[table.record.status])


def add_bot(
    table: Table, asker: int, level: str | None, offered: Offered | None
) -> tuple[int, Change]:
    check_host(table, asker, "add a bot", "open")
    return seating.sit_down(table, new_bot(table.game, table.record, level, offered))


def new_bot(
    game: Game[Any], record: Record, level: str | None, offered: Offered | None = None
) -> Seat:
    if offered and game.id in offered.games:
        return Seat(offered.name, bot=settle_level(game, None), program=offered.program)
    taken = {seat.name for seat in record.seats if seat}
    name = next(name for number in count(1) if (name := f"Bot {number}") not in taken)
    return Seat(name, bot=settle_level(game, level))


def start(table: Table, asker: int) -> Change:
    check_host(table, asker, "start the game", "open")
    record = table.record
    if free := record.seats.count(None):
        raise Refused("not_allowed", f"Every seat must be taken first. Still free: {free}.")
    teams.fill_in(table.game, record)
    key, sides = mixed(record.seed, outline.entropy(record)), teams.chosen(table.game, record)
    table.match = Match.start(table.game, table.pack, len(record.seats), record.options, key, sides)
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


def check_seat_number(table: Table, number: int) -> None:
    if not 0 <= number < len(table.record.seats):
        raise Refused("bad_request", f"There is no seat {number}.")


def _other_seat(table: Table, asker: int, number: int) -> Seat:
    check_seat_number(table, number)
    seat = table.record.seats[number]
    if seat is None or number == asker:
        raise Refused("not_allowed", "That seat is free." if seat is None else "Use `leave`.")
    return seat


def free_seat(table: Table, asker: int, number: int, ban: bool = False) -> Change:
    """Free a seat, but never in mid-game, when whoever sat down next would see its secrets."""
    check_host(table, asker, "free a seat", "open")
    if (player := _other_seat(table, asker, number).player) and ban:
        door.ban(table.record, door.who(table.record, [player]))
    return seating.free_seat(table, number)


def seat_bot(table: Table, asker: int, number: int, connected: bool) -> Change:
    check_host(table, asker, "hand a seat to a bot", "playing")
    if _other_seat(table, asker, number).bot or connected:
        raise Refused("not_allowed", "Someone is playing that seat.")
    _check_agreement(table, asker, number)
    return seating.hand_to_bot(table, number)


def end(table: Table, asker: int) -> Change:
    check_host(table, asker, "end the game", "playing")
    _check_agreement(table, asker, None)
    if asker == ORGANISER:
        return table.abandon(announcement("ended_by_organiser"))
    if sum(bool(seat and seat.guest and not seat.resigned) for seat in table.record.seats) > 1:
        # Or whoever was losing could keep the game out of the standings.
        raise Refused("not_allowed", "At a game night, only an organiser can end a game early.")
    return table.abandon(announcement("abandoned", seat=asker))


def set_table(
    table: Table, asker: int, spectators: bool | None, take_backs: bool | None, lifts_bans: bool
) -> Change:
    record = table.record
    check_host(table, asker, "change the table's rules")
    if take_backs not in (None, record.take_backs):
        check_status(table, "open")
    table.check_room_for_steps()
    record.take_backs = record.take_backs if take_backs is None else take_backs
    record.private = record.private if spectators is None else not spectators
    record.banned = [] if lifts_bans else record.banned
    return table.announce()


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
    if not record.has_clock:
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
