"""Saying hello, and getting to a table that is there already."""

import structlog

from tableside_protocol import Refused, codes, requests
from tableside_protocol.values import Message
from tableside_server.handlers.services import Services
from tableside_server.players import identities
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Arrival, Job, Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.settings import MAX_FRAME
from tableside_server.storage import queries
from tableside_server.tables import passwords, seating
from tableside_server.tables.table import Table

log = structlog.get_logger()

FEATURES = [
    "breakdown",
    "careful",
    "chat",
    "clock",
    "detach",
    "fairness",
    "hints",
    "history",
    "hosting",
    "lessons",
    "lobby",
    "once",
    "passwords",
    "rematch",
    "standing",
    "transfer",
    "undo",
]


async def hello(services: Services, viewer: Viewer, request: requests.Hello) -> Message:
    settings, store = services.settings, services.store
    if viewer.player:
        raise Refused("not_allowed", "This connection has already said `hello`.")
    if settings.password and not passwords.same(request.password or "", settings.password):
        raise Refused("unauthorized", "This server needs its password.")
    if request.token is None:
        services.quotas.new_players.spend(viewer.address)
        (player, token), seated = await identities.new_player(store), []
    elif known := await identities.find_player(store, request.token):
        player, token = known, request.token
        seated = await store.read(queries.seated_at, player)
    else:
        raise Refused("unauthorized", "This server does not know that token.")
    viewer.player, viewer.name, viewer.device = player, request.name, identities.hashed(token)
    limits = {
        "max_frame": MAX_FRAME,
        "requests_per_second": int(settings.limits.requests.per_second),
        "burst": settings.limits.requests.burst,
    }
    return {
        "token": token,
        "seated": seated,
        "features": FEATURES,
        "limits": limits,
        "address": services.lan_address,
    }


async def join(services: Services, viewer: Viewer, request: requests.Join) -> Message:
    def sit(table: Table, _: Audience) -> Outcome:
        seating.admit(table, viewer.player, request.password)
        seat, change = seating.join(table, viewer.player, viewer.name, request.entropy)
        return Outcome(change, {"seat": seat}, arrival=Arrival(viewer, seat))

    job = Job(sit, receipt=services.receipt_for(viewer, request))
    reply = await services.rooms.run(request.table, job)
    log.info("joined", table=codes.normal_code(request.table), seat=reply["seat"])
    return reply


async def watch(services: Services, viewer: Viewer, request: requests.Watch) -> Message:
    def look_on(table: Table, _: Audience) -> Outcome:
        seating.admit(table, viewer.player, request.password)
        return Outcome(arrival=Arrival(viewer, None))

    return await services.rooms.run(request.table, Job(look_on))


async def claim(services: Services, viewer: Viewer, request: requests.Claim) -> Message:
    typed = codes.normal_code(request.code)
    code, secret = typed[: codes.LENGTH], typed[codes.LENGTH :]

    def take_over(table: Table, _: Audience) -> Outcome:
        seat, change = seating.claim_seat(table, viewer.player, secret)
        reply, arrival = {"table": code, "seat": seat}, Arrival(viewer, seat)
        return Outcome(change, reply, dismisses=(seat, "moved"), arrival=arrival)

    job = Job(take_over, receipt=services.receipt_for(viewer, request))
    return await services.rooms.run(code, job)


async def detach(services: Services, viewer: Viewer, request: requests.Detach) -> Message:
    viewer.get_up()
    return {}


async def go_back(services: Services, viewer: Viewer, code: str) -> None:
    """Move the connection to its player's seat if that is still theirs, and change nothing."""

    def sit(table: Table, _: Audience) -> Outcome:
        seat = seating.seat_of(table, viewer.player)
        if seat is None or table.seat(seat).bot or table.seat(seat).leaving:
            return Outcome()
        return Outcome(arrival=Arrival(viewer, seat))

    await services.rooms.run(code, Job(sit))
