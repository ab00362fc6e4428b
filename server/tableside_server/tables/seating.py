"""Who sits where: making a table, joining it, leaving it, and moving a seat to another device."""

from collections.abc import Mapping
from typing import Any

from tableside_protocol import Refused
from tableside_protocol.values import Scalar
from tableside_server.bots.levels import settle_level
from tableside_server.kit import Game
from tableside_server.kit.state import Event
from tableside_server.tables import passwords
from tableside_server.tables.change import Change
from tableside_server.tables.record import Record, Seat, Transfer
from tableside_server.tables.table import Table, announcement

TRANSFER_MS = 10 * 60 * 1000


def new_record(
    game: Game[Any], host: Seat, seats: int, options: Mapping[str, Scalar], listed: bool
) -> Record:
    """Make a record whose code and seed are still to be filled in."""
    game.check_seats(seats)
    return Record(game.id, game.settle_options(options), listed, [host, *[None] * (seats - 1)])


def lesson_record(game: Game[Any], learner: Seat) -> Record:
    if game.lesson is None:
        raise Refused("not_found", f"{game.title} has no lesson.")
    record = new_record(game, learner, game.lesson.seats, game.lesson.options, listed=False)
    record.seats[1:] = [Seat(f"Bot {seat}", bot="easy") for seat in range(1, len(record.seats))]
    record.seed, record.hints, record.lesson, record.lesson_step = game.lesson.seed, True, True, 0
    return record


def check_finished(table: Table) -> None:
    if table.record.status != "finished":
        raise Refused("not_allowed", "This game is not over yet.")


def rematch_record(table: Table, asker: int, entropy: str | None) -> Record:
    old = table.record
    seats: list[Seat | None] = [
        Seat(seat.name, seat.player, seat.bot if seat.player is None else None)
        for seat in map(table.seat, range(len(old.seats)))
    ]
    seats[asker] = Seat(table.seat(asker).name, table.seat(asker).player, entropy=entropy)
    return Record(
        old.game,
        old.options,
        old.listed,
        seats,
        host=asker,
        password=old.password,
        clock=old.clock,
        hints=old.hints,
    )


def seat_of(table: Table, player: int) -> int | None:
    seats = enumerate(table.record.seats)
    return next((number for number, seat in seats if seat and seat.player == player), None)


def admit(table: Table, player: int, password: str | None) -> None:
    """Those who hold a seat need no password."""
    stored = table.record.password
    if stored and seat_of(table, player) is None and not passwords.matches(password or "", stored):
        raise Refused("wrong_password", "This table needs its password.")


def join(
    table: Table, player: int, name: str, entropy: str | None = None
) -> tuple[int, Change | None]:
    number = seat_of(table, player)
    if number is None:
        return sit_down(table, Seat(name, player, entropy=entropy))
    seat = table.seat(number)
    if table.record.status == "open" and entropy not in (None, seat.entropy):
        table.check_room_for_steps()
        seat.entropy = entropy
        return number, table.announce()
    if seat.leaving:
        seat.leaving = False
        return number, table.unseen_change()
    if seat.bot is None:
        return number, None
    seat.bot = None
    return number, table.announce(announcement("returned", seat=number))


def sit_down(table: Table, seat: Seat) -> tuple[int, Change]:
    seats = table.record.seats
    if None not in seats:
        raise Refused("table_full", "Every seat at this table is taken. You can still watch.")
    table.check_room_for_steps()
    number = seats.index(None)
    seats[number] = seat
    return number, table.announce(announcement("joined", seat=number))


def other_people(table: Table, number: int) -> list[int]:
    """List the seats, besides that one, that people are playing."""
    seats = enumerate(table.record.seats)
    return [other for other, seat in seats if seat and not seat.bot and other != number]


def free_seat(table: Table, number: int) -> Change:
    """Free a seat before the start. Another person must be left to be host."""
    table.record.seats[number] = None
    return table.announce(announcement("seat_freed", seat=number), *_host_leaves(table, number))


def leave_game(table: Table, number: int, others_linger: bool) -> Change:
    """Hand the seat to a bot, or note that one is due when its other connections have gone."""
    if not others_linger:
        return hand_to_bot(table, number)
    table.seat(number).leaving = True
    return table.unseen_change()


def hand_to_bot(table: Table, number: int) -> Change:
    seat = table.seat(number)
    seat.bot, seat.leaving = settle_level(table.game, None), False
    table.record.lesson_step = None
    return table.announce(announcement("bot_took_over", seat=number), *_host_leaves(table, number))


def make_host(table: Table, number: int) -> Event:
    table.record.host = number
    return announcement("host_changed", seat=number)


def _host_leaves(table: Table, number: int) -> list[Event]:
    heirs = other_people(table, number) if table.record.host == number else []
    return [make_host(table, heir) for heir in heirs[:1]]


def offer_seat(table: Table, number: int, secret: str, salt: bytes) -> tuple[int, Change]:
    """Replace any earlier offer, and say when this one expires."""
    table.check_room_for_steps()
    expires = table.now + TRANSFER_MS
    table.seat(number).transfer = Transfer(passwords.hashed(secret, salt), expires)
    return expires, table.announce()


def claim_seat(table: Table, player: int, secret: str) -> tuple[int, Change]:
    for number, seat in enumerate(table.record.seats):
        offer = seat.transfer if seat else None
        if seat and offer and table.now < offer.expires and passwords.matches(secret, offer.hash):
            if seat_of(table, player) not in (None, number):
                raise Refused("not_allowed", "You already hold another seat at this table.")
            seat.player, seat.bot, seat.transfer, seat.leaving = player, None, None, False
            return number, table.announce(announcement("moved_device", seat=number))
    raise Refused("not_found", "That code is wrong, has been used, or has expired.")
