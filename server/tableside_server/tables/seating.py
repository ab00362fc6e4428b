"""Who sits where: joining, leaving and coming back, and seats that change hands."""

from collections.abc import Sequence

from tableside_protocol import Refused
from tableside_protocol.labels import legible
from tableside_protocol.view import Takeover
from tableside_server.bots.levels import settle_level
from tableside_server.kit.state import Event
from tableside_server.tables import outline, passwords
from tableside_server.tables.change import Change
from tableside_server.tables.record import Seat, Transfer
from tableside_server.tables.table import Table, announcement


def find_seat(table: Table, players: Sequence[int], wanted: int | None = None) -> int | None:
    """Find the seat that is one person's, or that they may take back."""
    own = outline.seats_of(table.record, players)
    if wanted is not None and wanted not in own:
        raise Refused("not_allowed", "That seat is not yours.")
    return next(iter(own), None) if wanted is None else wanted


def is_played_by(table: Table, number: int, players: Sequence[int]) -> bool:
    seat = table.seat(number)
    is_away = (seat.bot or seat.leaving) and not (seat.resigned or seat.invited)
    is_theirs = seat.player in players and not is_away
    return is_theirs or table.record.status == "finished"


def come_back(
    table: Table, number: int, players: Sequence[int], entropy: str | None, guest: str | None
) -> Change | None:
    """Return a seat to its own player, from a bot or a newcomer, with the host's role if due."""
    record, seat = table.record, table.seat(number)
    if has_entropy := record.status == "open" and entropy not in (None, seat.entropy):
        table.check_room_for_steps()
        seat.entropy = entropy
    events, was_leaving, was_invited = [], seat.leaving, seat.invited
    if seat.player not in players:
        if record.status == "finished":  # It has no secrets left, and both keep the game.
            return None
        events.append(_take_back(table, number, players))
        seat.guest = guest or seat.guest
    elif seat.resigned:
        seat.leaving = False
        return table.unseen_change() if was_leaving else None
    elif seat.bot:
        events.append(announcement("returned", seat=number))
    seat.bot, seat.leaving, seat.invited = seat.bot if seat.resigned else None, False, False
    if record.proposal and record.proposal.seat == number:
        events += drop_proposal(table)
    events += _host_returns(table, number, players)
    if events or has_entropy or was_invited:
        return table.announce(*events)
    return table.unseen_change() if was_leaving else None


def _take_back(table: Table, number: int, players: Sequence[int]) -> Event:
    former = table.seat(number).former
    at = next(at for at, player in enumerate(former) if player in players)
    table.notify(number, "seat_taken_back")
    _change_holder(table, number, former[at])
    del former[at:]
    return announcement("seat_taken_back", seat=number)


def sit_down(table: Table, seat: Seat, players: Sequence[int] = ()) -> tuple[int, Change]:
    seats = table.record.seats
    if None not in seats:
        raise Refused("table_full", "Every seat at this table is taken. You can still watch.")
    table.check_room_for_steps()
    number = seats.index(None)
    seats[number] = seat
    events = [*drop_proposal(table), *_host_returns(table, number, players)]
    events += host_if_none(table, number)
    return number, table.announce(announcement("joined", seat=number), *events)


def host_if_none(table: Table, number: int) -> list[Event]:
    """Make the first person at a table that an organiser has set up its host."""
    record, host = table.record, table.record.seats[table.record.host]
    has_none = record.night and (host is None or host.player is None)
    return [make_host(table, number)] if has_none and table.seat(number).player else []


def other_people(table: Table, number: int) -> list[int]:
    """List the seats, besides that one, that people are playing."""
    seats = enumerate(table.record.seats)
    return [other for other, seat in seats if seat and not seat.bot and other != number]


def closes_without(table: Table, number: int) -> bool:
    """Say whether an open table would be left with nobody to host it."""
    night = table.record.night
    return not (other_people(table, number) or (night and night.stays))


def free_seat(table: Table, number: int, told: Event | None = None) -> Change:
    """Free a seat before the start."""
    record = table.record
    record.seats[number] = None
    record.takeovers = [each for each in record.takeovers if each.seat != number]
    events = *drop_proposal(table), *_host_leaves(table, number)
    return table.announce(told or announcement("seat_freed", seat=number), *events)


def leave_game(table: Table, number: int, others_linger: bool) -> Change | None:
    """Hand the seat to a bot, or note that one is due when its other connections have gone."""
    if table.seat(number).resigned:
        return None
    if not others_linger:
        return hand_to_bot(table, number)
    table.seat(number).leaving = True
    return table.unseen_change()


def hand_to_bot(table: Table, number: int, *first: Event) -> Change:
    seat = table.seat(number)
    seat.bot, seat.leaving = settle_level(table.game, None), False
    table.record.lesson_step = None
    events = *drop_proposal(table), *_host_leaves(table, number)
    return table.announce(*first, announcement("bot_took_over", seat=number), *events)


def make_host(table: Table, number: int) -> Event:
    table.record.host = number
    return announcement("host_changed", seat=number)


def lend_host_role(table: Table, number: int) -> Event:
    """Make that seat the host, until the first host comes back."""
    record, host = table.record, table.record.seats[table.record.host]
    record.absent_host = record.absent_host or (host.player if host else None)
    return make_host(table, number)


def _host_leaves(table: Table, number: int) -> list[Event]:
    record, seat = table.record, table.record.seats[number]
    heirs = other_people(table, number)[:1] if record.host == number else []
    if seat is None or seat.player is None:  # They can't come back.
        return [make_host(table, heir) for heir in heirs]
    return [] if record.slow else [lend_host_role(table, heir) for heir in heirs]


def _host_returns(table: Table, number: int, players: Sequence[int]) -> list[Event]:
    record = table.record
    is_out = record.status == "finished" or table.seat(number).resigned
    if record.absent_host not in players or is_out:
        return []
    record.absent_host = None
    return [make_host(table, number)] if record.host != number else []


def drop_proposal(table: Table) -> list[Event]:
    """End any proposal, because the seats are no longer as they were when it was made."""
    was, table.record.proposal = table.record.proposal, None
    return [announcement("withdrawn")] if was else []


def offer_seat(table: Table, number: int, offer: Transfer) -> Change:
    """Replace any earlier offer."""
    table.check_room_for_steps()
    table.seat(number).transfer = offer
    return table.announce()


def claim_seat(
    table: Table, players: Sequence[int], name: str, secret: str, guest: str | None
) -> tuple[int, Change]:
    for number, seat in enumerate(table.record.seats):
        offer = seat.transfer if seat else None
        if seat and offer and table.now < offer.expires and passwords.matches(secret, offer.hash):
            if set(outline.seats_of(table.record, players)) - {number}:
                raise Refused("not_allowed", "You already hold another seat at this table.")
            seat.guest = guest or seat.guest
            if offer.by_operator and seat.player not in players:
                told = take_over(table, number, players[0], name, "seat_given_by_operator")
            else:
                _change_holder(table, number, players[0])
                told = [announcement("moved_device", seat=number)]
            events = *told, *drop_proposal(table), *_host_returns(table, number, players)
            return number, table.announce(*events)
    raise Refused("not_found", "That code is wrong, has been used, or has expired.")


def take_over(table: Table, number: int, player: int, name: str, event: str) -> list[Event]:
    """Give a seat to someone without its player's word. Everyone is shown, to the game's end."""
    seat, name = table.seat(number), legible(name) or "?"
    table.notify(number, "seat_taken")
    if seat.player is not None:
        seat.former.append(seat.player)
    _change_holder(table, number, player)
    # To its new player, a turn that is under way is news.
    table.progress.turns[number].told_at = 0
    table.progress.waiting = [other for other in table.progress.waiting if other != number]
    table.record.takeovers.append(Takeover(number, name, table.now))
    return [announcement(event, seat=number, name=name), *_host_returns(table, number, [player])]


def _change_holder(table: Table, number: int, player: int | None) -> None:
    record, seat = table.record, table.seat(number)
    if seat.player is not None and record.absent_host == seat.player:
        record.absent_host = player
    seat.player, seat.bot, seat.transfer = player, seat.bot if seat.resigned else None, None
    seat.leaving = seat.missed = seat.invited = False


def forget(table: Table, number: int, players: Sequence[int]) -> Change:
    """Cut the ties between a seat and a person who has deleted their identity."""
    seat = table.seat(number)
    seat.former = [player for player in seat.former if player not in players]
    if seat.player not in players:
        return table.unseen_change()
    if table.record.status == "open":
        return free_seat(table, number)
    _change_holder(table, number, seat.former.pop() if seat.former else None)
    if table.record.status == "finished":  # A rematch must not wait for them.
        seat.bot = settle_level(table.game, None)
        return table.announce()
    return hand_to_bot(table, number)
