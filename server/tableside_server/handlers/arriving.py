"""Getting to a table that is there already."""

from functools import partial

import structlog

from tableside_protocol import Refused, codes, requests
from tableside_protocol.labels import legible
from tableside_protocol.values import Message
from tableside_server.handlers.services import Services
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Arrival, Job, Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.tables import door, night_seats, outline, seating
from tableside_server.tables.door import Badge
from tableside_server.tables.record import Seat
from tableside_server.tables.table import Table, announcement

log = structlog.get_logger()


async def join(services: Services, viewer: Viewer, request: requests.Join) -> Message:
    def sit(table: Table, _: Audience) -> Outcome:
        players = viewer.players
        if request.seat in outline.program_seats(table.record, players):
            return Outcome(reply={"seat": request.seat}, arrival=Arrival(viewer, request.seat))
        door.admit(table.record, players, request.password, badge)
        seat = seating.find_seat(table, players, request.seat)
        if seat is None and (seat := night_seats.seat_of_guest(table, guest)) is not None:
            moved = night_seats.hand_over(table, seat, viewer.player, viewer.name, is_here=True)
            return Outcome(moved, {"seat": seat}, dismisses=(seat, "moved"), arrival=to(seat))
        if seat is None:
            new = guest_seat(viewer, badge)
            new.entropy = request.entropy
            seat, seated = seating.sit_down(table, new, players)
            return Outcome(seated, {"seat": seat}, arrival=to(seat))
        if request.take_back is False and not seating.is_played_by(table, seat, players):
            return Outcome(reply={"seat": None, "held": seat}, arrival=to(None))
        holder = table.seat(seat).player
        change = seating.come_back(table, seat, players, request.entropy, guest)
        dismisses = None if table.seat(seat).player == holder else (seat, "moved")
        return Outcome(change, {"seat": seat}, dismisses=dismisses, arrival=to(seat))

    badge = await services.recognise(viewer, request.table)
    to, guest = partial(Arrival, viewer, badge=badge), badge.guest if badge else None
    job = Job(sit, receipt=services.receipt_for(viewer, request))
    reply = await services.rooms.run(request.table, job)
    log.info("joined", table=codes.normal_code(request.table), seat=reply["seat"])
    return reply


def guest_seat(viewer: Viewer, badge: Badge | None) -> Seat:
    door.check_may_sit(badge)
    if badge is None:
        return Seat(viewer.name, viewer.player)
    return Seat(badge.label, viewer.player, guest=badge.guest)


async def decline(services: Services, viewer: Viewer, request: requests.Decline) -> Message:
    def stay_away(table: Table, _: Audience) -> Outcome:
        own = outline.seats_of(table.record, viewer.players)
        number = next((it for it in outline.invited(table.record) if it in own), None)
        if number is None:
            return Outcome()
        if table.record.status == "playing":
            return Outcome(night_seats.go_home(table, number), dismisses=(number, "left"))
        if seating.closes_without(table, number):
            return Outcome(closes=True)
        told = announcement("stayed_away", name=legible(table.seat(number).name) or "?")
        return Outcome(seating.free_seat(table, number, told), dismisses=(number, "left"))

    await services.recognise(viewer)
    job = Job(stay_away, receipt=services.receipt_for(viewer, request))
    return await services.rooms.run(request.table, job)


async def watch(services: Services, viewer: Viewer, request: requests.Watch) -> Message:
    def look_on(table: Table, _: Audience) -> Outcome:
        door.admit(table.record, viewer.players, request.password, badge)
        # At a new address, its own players are strangers who must watch to ask for their seats.
        if not (door.may_watch(table.record, viewer.players, badge) or services.has_new_address):
            raise Refused("not_allowed", "This table is closed to spectators.")
        return Outcome(arrival=Arrival(viewer, None, badge=badge))

    badge = await services.recognise(viewer, request.table)
    return await services.rooms.run(request.table, Job(look_on))


async def claim(services: Services, viewer: Viewer, request: requests.Claim) -> Message:
    typed = codes.normal_code(request.code)
    code, secret = typed[: codes.LENGTH], typed[codes.LENGTH :]

    def take_over(table: Table, _: Audience) -> Outcome:
        door.check_not_banned(table.record, viewer.players, badge)
        door.check_may_sit(badge)
        guest = badge.guest if badge else None
        seat, change = seating.claim_seat(table, viewer.players, viewer.name, secret, guest)
        reply, arrival = {"table": code, "seat": seat}, Arrival(viewer, seat, badge=badge)
        return Outcome(change, reply, dismisses=(seat, "moved"), arrival=arrival)

    badge = await services.recognise(viewer, code)
    job = Job(take_over, receipt=services.receipt_for(viewer, request))
    return await services.rooms.run(code, job)


async def detach(services: Services, viewer: Viewer, request: requests.Detach) -> Message:
    viewer.get_up()
    return {}


async def go_back(services: Services, viewer: Viewer, code: str, seat: int | None) -> None:
    """Move the connection to a seat if that is still its player's to play, and change nothing."""

    def sit(table: Table, _: Audience) -> Outcome:
        door.check_not_banned(table.record, viewer.players, badge)
        own = outline.seats_of(table.record, viewer.players)
        found = seat if seat in own else next(iter(own), None)
        if found is not None and seat is None:  # It had asked to leave the seat as it was.
            return Outcome(arrival=Arrival(viewer, None, badge=badge))
        if found is None or not seating.is_played_by(table, found, viewer.players):
            return Outcome()
        if found in outline.invited(table.record):  # It was given after the first request.
            return Outcome()
        return Outcome(arrival=Arrival(viewer, found, badge=badge))

    badge = await services.recognise(viewer, code)
    await services.rooms.run(code, Job(sit))
