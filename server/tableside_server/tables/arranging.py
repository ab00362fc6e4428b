"""Moving people between seats, before the start."""

from random import Random

from msgspec.structs import replace

from tableside_protocol import Refused
from tableside_server.kit.state import Event
from tableside_server.tables import seating
from tableside_server.tables.change import Change
from tableside_server.tables.hosting import check_host, check_seat_number, check_status
from tableside_server.tables.table import Table, announcement


def resize(table: Table, asker: int, size: int) -> Change:
    """Resize the table. Shrinking takes away the last free seats, and those after them move up."""
    check_host(table, asker, "resize the table", "open")
    table.game.check_seats(size)
    seats = table.record.seats
    free = [number for number, seat in enumerate(seats) if seat is None]
    surplus = max(0, len(seats) - size)
    if surplus > len(free):
        raise Refused("not_allowed", f"More than {size} are seated. Free a seat first.")
    kept = [number for number in range(len(seats)) if number not in free[len(free) - surplus :]]
    return _rearrange(table, kept, size, announcement("resized", count=size))


def swap_seats(table: Table, asker: int, one: int, other: int) -> Change | None:
    check_status(table, "open")
    check_seat_number(table, one)
    check_seat_number(table, other)
    if one == other:
        return None
    seats = table.record.seats
    people = {number for number in (one, other) if (seat := seats[number]) and not seat.bot}
    if people != {asker}:
        check_host(table, asker, "move other people", "open")
    order = list(range(len(seats)))
    order[one], order[other] = other, one
    return _rearrange(table, order, len(seats), announcement("seats_swapped"))


def set_team(table: Table, asker: int, number: int, team: str) -> Change | None:
    check_status(table, "open")
    check_seat_number(table, number)
    if number != asker:
        check_host(table, asker, "move other people")
    if team not in (table.game.teams.names if table.game.teams else ()):
        raise Refused("bad_request", "This game has no such team.")
    if (seat := table.record.seats[number]) is None:
        raise Refused("not_allowed", "That seat is free.")
    if seat.team == team:
        return None
    table.check_room_for_steps()
    seat.team = team
    return table.announce(announcement("team_chosen", seat=number, team=team))


def shuffle_seats(table: Table, asker: int, rng: Random) -> Change:
    check_host(table, asker, "shuffle the seats", "open")
    size = len(table.record.seats)
    return _rearrange(table, rng.sample(range(size), size), size, announcement("seats_shuffled"))


def _rearrange(table: Table, order: list[int], size: int, told: Event) -> Change:
    """`order` lists the old seats in their new places. Any places after those are free."""
    table.check_room_for_steps()
    record, moved = table.record, {old: new for new, old in enumerate(order) if old != new}
    record.seats = [*(record.seats[number] for number in order), *[None] * (size - len(order))]
    record.host = order.index(record.host) if record.host in order else 0
    record.takeovers = [replace(each, seat=order.index(each.seat)) for each in record.takeovers]
    return replace(table.announce(told, *seating.drop_proposal(table)), reseated=moved)
