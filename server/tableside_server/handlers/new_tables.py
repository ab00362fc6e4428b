"""The requests that make a table. Each is one commit, and then the connection goes there."""

import secrets
from contextlib import suppress
from typing import Any

import msgspec
import structlog

from tableside_protocol import Refused, requests
from tableside_protocol.request_base import Request
from tableside_protocol.values import Message
from tableside_server.handlers.arriving import guest_seat, join
from tableside_server.handlers.night_changes import read_night
from tableside_server.handlers.relaying import wherever
from tableside_server.handlers.services import Services, own_seat
from tableside_server.kit import Game
from tableside_server.kit.chance import SEED_BYTES
from tableside_server.kit.registry import find_game
from tableside_server.nights.guests import own_guest
from tableside_server.nights.new_tables import give_places, place_rematch, unavailable
from tableside_server.players.identities import new_code
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.storage import nights, queries
from tableside_server.storage.commits import CodeTaken, Commit, NewTable
from tableside_server.storage.database import OutcomeUnknown
from tableside_server.tables import hosting, new_records, passwords
from tableside_server.tables.record import Record, Seat
from tableside_server.tables.table import Table, announcement
from tableside_server.tasks import future_and_callback

log = structlog.get_logger()


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


async def create(services: Services, viewer: Viewer, request: requests.Create) -> Message:
    game, host = find_game(services.games, request.game), Seat(viewer.name, viewer.player)
    listed = request.listed is not False
    record = new_records.new_record(game, host, request.seats, request.options or {}, listed)
    record.clock, record.hints = request.clock, bool(request.hints)
    record.slow, record.auto_start = bool(request.slow), bool(request.auto_start)
    record.take_backs, record.private = bool(request.take_backs), request.spectators is False
    if request.night is not None:
        if request.slow:
            raise Refused("bad_request", "A game night's table can't be slow.")
        _, night, tables = await read_night(services, viewer, request.night)
        record.seats[0] = guest_seat(viewer, night.badge(own_guest(night, viewer.players)))
        give_places(night, tables, [record])
    if request.password:
        salt = secrets.token_bytes(passwords.SALT_BYTES)
        record.password = passwords.hashed(request.password, salt)
    return await _make(services, viewer, request, record, game.pack)


async def learn(services: Services, viewer: Viewer, request: requests.Learn) -> Message:
    game = find_game(services.games, request.game)
    record = new_records.lesson_record(game, Seat(viewer.name, viewer.player))
    # The script fits only the deal that the game's own pack gives, and not a host's.
    return await _make(services, viewer, request, record, game.own_pack)


async def rematch(services: Services, viewer: Viewer, request: requests.Rematch) -> Message:
    """Make the new table for the first who asks, and lead everyone who asks later to it."""

    def look(table: Table, _: Audience) -> Outcome:
        if table.seat(own_seat(viewer)).player not in viewer.players:
            raise Refused("not_allowed", "That seat is not yours.")
        new_records.check_finished(table)
        return Outcome(reply={"table": table.record.rematch, "night": table.record.night})

    def make(table: Table, _: Audience) -> Outcome:
        if table.record.rematch != known:
            raise CodeTaken  # Another player was quicker, so look again.
        if known:
            table.check_room_for_steps()
        seat = own_seat(viewer)
        game = table.game if request.game is None else find_game(services.games, request.game)
        away = unavailable(stored.night, stored.tables) if stored else ()
        record = new_records.rematch_record(
            table, seat, request.entropy, game, request.options, away
        )
        if stored and place:
            place_rematch(stored.night, stored.tables, record, place)
        new = dealt(game, table.pack if game is table.game else game.pack, record, table.now)
        code = table.record.rematch = new.save.code
        table.record.rematch_game = game.id
        change = table.announce(announcement("rematch", seat=seat, table=code))
        return Outcome(change, {"table": code, "seat": record.host}, new_table=new)

    while True:
        known, place = (await services.at_own_table(viewer, look)).values()
        if known and await services.store.read(queries.has_table, known):
            arrival = requests.Join(request.id, known, entropy=request.entropy, once=request.once)
            return {"table": known, **await wherever(join, services, viewer, arrival)}
        stored = await services.store.read(nights.load, place.code) if place else None
        with suppress(CodeTaken):
            return await _enter(
                services, viewer, await services.at_own_table(viewer, make, request)
            )


async def _make(
    services: Services, viewer: Viewer, request: Request, record: Record, pack: Any
) -> Message:
    game, receipt_for = services.games[record.game], services.receipt_for(viewer, request)
    while True:
        new = dealt(game, pack, record, services.clock.unix_ms())
        reply = {"table": new.save.code, "seat": record.host}
        receipt = receipt_for(new.save.code, reply) if receipt_for else None
        stored, done = future_and_callback()
        services.store.commit(Commit(new_table=new, receipt=receipt), done)
        with suppress(CodeTaken):
            await stored
            services.lobby.note_new(new.save)
            return await _enter(services, viewer, reply)


def dealt(game: Game[Any], pack: Any, record: Record, now: int) -> NewTable:
    seed = record.seed if record.lesson else new_seed()
    table = Table(game, pack, msgspec.structs.replace(record, code=new_code(), seed=seed), now)
    change = hosting.start(table, record.host) if record.lesson else table.announce()
    return NewTable(change.save, msgspec.msgpack.encode(pack))


async def _enter(services: Services, viewer: Viewer, reply: Message) -> Message:
    try:
        await wherever(join, services, viewer, requests.Join(0, reply["table"]))
    except Refused:  # An error would say that nothing had changed.
        raise OutcomeUnknown("The table was made, but could not be entered") from None
    return reply
