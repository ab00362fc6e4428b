"""Getting to a table that is there already."""

import structlog

from tableside_protocol import codes, requests
from tableside_protocol.values import Message
from tableside_server.handlers.services import Services
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Arrival, Job, Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.tables import outline, seating
from tableside_server.tables.record import Seat
from tableside_server.tables.table import Table

log = structlog.get_logger()


async def join(services: Services, viewer: Viewer, request: requests.Join) -> Message:
    def sit(table: Table, _: Audience) -> Outcome:
        players = viewer.players
        seating.admit(table, players, request.password)
        seat = seating.find_seat(table, players, request.seat)
        if seat is None:
            new = Seat(viewer.name, viewer.player, entropy=request.entropy)
            seat, seated = seating.sit_down(table, new, players)
            return Outcome(seated, {"seat": seat}, arrival=Arrival(viewer, seat))
        if request.take_back is False and not seating.is_played_by(table, seat, players):
            return Outcome(reply={"seat": None, "held": seat}, arrival=Arrival(viewer, None))
        holder = table.seat(seat).player
        change = seating.come_back(table, seat, players, request.entropy)
        dismisses = None if table.seat(seat).player == holder else (seat, "moved")
        return Outcome(change, {"seat": seat}, dismisses=dismisses, arrival=Arrival(viewer, seat))

    await services.recognise(viewer)
    job = Job(sit, receipt=services.receipt_for(viewer, request))
    reply = await services.rooms.run(request.table, job)
    log.info("joined", table=codes.normal_code(request.table), seat=reply["seat"])
    return reply


async def watch(services: Services, viewer: Viewer, request: requests.Watch) -> Message:
    def look_on(table: Table, _: Audience) -> Outcome:
        seating.admit(table, viewer.players, request.password)
        return Outcome(arrival=Arrival(viewer, None))

    await services.recognise(viewer)
    return await services.rooms.run(request.table, Job(look_on))


async def claim(services: Services, viewer: Viewer, request: requests.Claim) -> Message:
    typed = codes.normal_code(request.code)
    code, secret = typed[: codes.LENGTH], typed[codes.LENGTH :]

    def take_over(table: Table, _: Audience) -> Outcome:
        seat, change = seating.claim_seat(table, viewer.players, viewer.name, secret)
        reply, arrival = {"table": code, "seat": seat}, Arrival(viewer, seat)
        return Outcome(change, reply, dismisses=(seat, "moved"), arrival=arrival)

    await services.recognise(viewer)
    job = Job(take_over, receipt=services.receipt_for(viewer, request))
    return await services.rooms.run(code, job)


async def detach(services: Services, viewer: Viewer, request: requests.Detach) -> Message:
    viewer.get_up()
    return {}


async def go_back(services: Services, viewer: Viewer, code: str, seat: int | None) -> None:
    """Move the connection to a seat if that is still its player's to play, and change nothing."""

    def sit(table: Table, _: Audience) -> Outcome:
        own = outline.seats_of(table.record, viewer.players)
        found = seat if seat in own else next(iter(own), None)
        if found is not None and seat is None:  # It had asked to leave the seat as it was.
            return Outcome(arrival=Arrival(viewer, None))
        if found is None or not seating.is_played_by(table, found, viewer.players):
            return Outcome()
        return Outcome(arrival=Arrival(viewer, found))

    await services.recognise(viewer)
    await services.rooms.run(code, Job(sit))
