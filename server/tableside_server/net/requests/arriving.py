"""Getting to a table, and away from it."""

import secrets

import structlog

from tableside_protocol import Refused, codes, requests
from tableside_protocol.values import Message
from tableside_server.kit.registry import find_game
from tableside_server.net.guest import Guest
from tableside_server.net.hall import new_code
from tableside_server.net.requests.relaying import wherever
from tableside_server.net.settings import MAX_FRAME
from tableside_server.storage.database import OutcomeUnknown
from tableside_server.tables import passwords, seating
from tableside_server.tables.record import Seat
from tableside_server.tables.table import announcement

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
    "passwords",
    "rematch",
    "standing",
    "transfer",
    "undo",
]


async def hello(guest: Guest, request: requests.Hello) -> Message:
    hall, settings = guest.hall, guest.hall.settings
    if guest.player:
        raise Refused("not_allowed", "This connection has already said `hello`.")
    if settings.password and not passwords.same(request.password or "", settings.password):
        raise Refused("unauthorized", "This server needs its password.")
    if request.token is None:
        hall.gate.new_players.spend(guest.address)
        (player, token), seated = await hall.new_player(), []
    elif known := await hall.find_player(request.token):
        player, token = known, request.token
        seated = await hall.in_time(hall.store.seated_at(player))
    else:
        raise Refused("unauthorized", "This server does not know that token.")
    guest.player, guest.name = player, request.name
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
        "address": hall.address,
    }


async def create(guest: Guest, request: requests.Create) -> Message:
    game, host = find_game(guest.hall.games, request.game), Seat(guest.name, guest.player)
    listed = request.listed is not False
    record = seating.new_record(game, host, request.seats, request.options or {}, listed)
    record.clock, record.hints = request.clock, bool(request.hints)
    if request.password:
        salt = secrets.token_bytes(passwords.SALT_BYTES)
        record.password = passwords.hashed(request.password, salt)
    code = await guest.hall.add_table(record, game.pack)
    return await _go_to_new_table(guest, requests.Join(request.id, code))


async def learn(guest: Guest, request: requests.Learn) -> Message:
    game = find_game(guest.hall.games, request.game)
    record = seating.lesson_record(game, Seat(guest.name, guest.player))
    # The script fits only the deal that the game's own pack gives, and not a host's.
    code = await guest.hall.add_table(record, game.own_pack)
    return await _go_to_new_table(guest, requests.Join(request.id, code))


async def join(guest: Guest, request: requests.Join) -> Message:
    room = guest.hall.room(request.table)
    async with room.alone() as table:
        seating.admit(table, guest.player, request.password)
        chat = await room.chat_so_far()
        seat, change = seating.join(table, guest.player, guest.name, request.entropy)
        await room.commit(change)
        room.attach(guest.viewer, seat, table, chat)
    log.info("joined", table=room.code, seat=seat)
    return {"seat": seat}


async def watch(guest: Guest, request: requests.Watch) -> Message:
    room = guest.hall.room(request.table)
    async with room.alone() as table:
        seating.admit(table, guest.player, request.password)
        room.attach(guest.viewer, None, table, await room.chat_so_far())
    return {}


async def leave(guest: Guest, request: requests.Leave) -> Message:
    viewer = guest.viewer
    async with guest.at_table() as (room, table):
        seat, status = viewer.seat, table.record.status
        if seat is None:
            room.detach(viewer)
        elif status == "open" and not seating.other_people(table, seat):
            await room.close_table(leaving=viewer)
        elif status == "open":
            await room.commit(seating.free_seat(table, seat), leaving=viewer)
            room.send_away(room.audience.at_seat(seat), "left")
        elif status == "playing" and room.audience.at_seat(seat) == {viewer}:
            await room.commit(seating.hand_to_bot(table, seat), leaving=viewer)
        else:
            room.detach(viewer)
    return {}


async def detach(guest: Guest, request: requests.Detach) -> Message:
    if room := guest.viewer.room:
        room.detach(guest.viewer)
    return {}


async def rematch(guest: Guest, request: requests.Rematch) -> Message:
    """The first to ask makes the new table, and everyone who asks after goes to it."""
    async with guest.at_table() as (room, table):
        record, code = seating.rematch_record(table, guest.seat), table.record.rematch
        if code is None or not await guest.hall.in_time(guest.hall.store.has_table(code)):
            code = table.record.rematch = await guest.hall.add_table(record, table.pack)
            await room.commit(table.announce(announcement("rematch", seat=guest.seat, table=code)))
    return await _go_to_new_table(guest, requests.Join(request.id, code, entropy=request.entropy))


async def _go_to_new_table(guest: Guest, arrival: requests.Join) -> Message:
    try:
        return {"table": arrival.table, **await wherever(join, guest, arrival)}
    except Refused as refusal:
        if refusal.code == "unavailable":  # An error would say that nothing had changed.
            raise OutcomeUnknown("The table was made, but could not be entered.") from None
        raise


async def transfer(guest: Guest, request: requests.Transfer) -> Message:
    halves, salt = [new_code(), new_code()], secrets.token_bytes(passwords.SALT_BYTES)
    async with guest.at_table() as (room, table):
        expires, change = seating.offer_seat(table, guest.seat, "".join(halves), salt)
        await room.commit(change)
    return {"code": "-".join([room.code, *halves]), "expires": expires}


async def claim(guest: Guest, request: requests.Claim) -> Message:
    code = codes.normal_code(request.code)
    room = guest.hall.room(code[: codes.LENGTH])
    async with room.alone() as table:
        chat = await room.chat_so_far()
        seat, change = seating.claim_seat(table, guest.player, code[codes.LENGTH :])
        await room.commit(change)
        room.send_away(room.audience.at_seat(seat) - {guest.viewer}, "moved")
        room.attach(guest.viewer, seat, table, chat)
    return {"table": room.code, "seat": seat}
