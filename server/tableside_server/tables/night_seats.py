"""What a night's organiser does to the seats of its tables."""

from collections.abc import Sequence

from tableside_protocol import Refused
from tableside_server.tables import hosting, outline, seating
from tableside_server.tables.change import Change
from tableside_server.tables.record import Seat
from tableside_server.tables.table import Table, announcement


def seat_guest(table: Table, new: Seat, players: Sequence[int]) -> Change | None:
    """Give them a free seat, or else that of a bot which has never been a person's."""
    record = table.record
    hosting.check_status(table, "open", "playing")
    if outline.seats_of(record, players):
        return None
    if None in record.seats:
        return seating.sit_down(table, new)[1]
    seats = enumerate(record.seats)
    bots = [
        number
        for number, seat in seats
        if seat and seat.player is None and not (seat.resigned or seat.program)
    ]
    if not bots:
        raise Refused("table_full", "Every seat at this table is taken. You can still watch.")
    table.check_room_for_steps()
    number, new.late = bots[-1], record.status == "playing"
    new.team, record.seats[number] = table.seat(number).team, new
    told = announcement("joined_late" if new.late else "joined", seat=number)
    return table.announce(told, *seating.drop_proposal(table), *seating.host_if_none(table, number))


def start_with_bots(table: Table) -> Change:
    hosting.check_status(table, "open")
    record = table.record
    if not any(seat and seat.player for seat in record.seats):
        raise Refused("not_allowed", "Nobody is sitting at that table.")
    before = list(record.seats)
    for number, seat in enumerate(before):
        record.seats[number] = seat or hosting.new_bot(table.game, record, None)
    try:
        return hosting.start(table, hosting.ORGANISER)
    except Refused:
        record.seats = before
        raise


def go_home(table: Table, number: int) -> Change | None:
    """Free the seat of someone who won't be playing, or have a bot play it."""
    seat, status = table.seat(number), table.record.status
    if status == "open":
        return seating.free_seat(table, number)
    if status == "finished" or seat.resigned:
        return None
    was_invited, seat.invited = seat.invited, False
    return seating.hand_to_bot(table, number) if was_invited or not seat.bot else None


def seat_of_guest(table: Table, guest: str | None) -> int | None:
    seats = enumerate(table.record.seats if guest else ())
    return next((number for number, seat in seats if seat and seat.guest == guest), None)


def hand_over(table: Table, number: int, player: int, name: str, is_here: bool = False) -> Change:
    """Give a guest's seat to their other device, in sight of everyone."""
    seat = table.seat(number)
    told = seating.take_over(table, number, player, name, "seat_given_by_organiser")
    seat.invited = not (is_here or seat.resigned)  # So that the new device is called to it.
    return table.announce(*told, *seating.drop_proposal(table))
