"""What an organiser does with a night's tables, without sitting at them."""

import asyncio
from random import Random

import msgspec

from tableside_protocol import night_requests as requests
from tableside_protocol.values import Message
from tableside_server.handlers.hosting import end_table
from tableside_server.handlers.new_tables import dealt
from tableside_server.handlers.night_changes import NightChange, change_night, read_night, settle
from tableside_server.handlers.nights import own_table
from tableside_server.handlers.programs import look_up
from tableside_server.handlers.services import Services
from tableside_server.kit.registry import find_game
from tableside_server.nights import guests, new_tables, planning
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Job, Outcome, Step
from tableside_server.rooms.viewer import Viewer
from tableside_server.storage import errands
from tableside_server.storage.errands import Errand
from tableside_server.storage.nights import StoredNight
from tableside_server.tables import hosting, night_seats
from tableside_server.tables.table import Table


async def plan_tables(services: Services, viewer: Viewer, request: requests.PlanTables) -> Message:
    _, night, tables = await _as_organiser(services, viewer, request.night)
    games = [find_game(services.games, it) for it in dict.fromkeys(request.games or services.games)]
    # A large night's plan takes long enough to be felt at the tables.
    async with services.planning:
        plans = await asyncio.to_thread(planning.plan_tables, night, tables, games, Random())
    return {"tables": msgspec.to_builtins(plans)}


async def set_tables(services: Services, viewer: Viewer, request: requests.SetTables) -> Message:
    def change(stored: StoredNight) -> NightChange:
        _, night, tables = stored
        guests.check_organiser(night, viewer.players)
        games, now = services.games, services.clock.unix_ms()
        records = new_tables.planned_records(night, tables, request.tables, games, offered)
        made = [dealt(games[it.game], games[it.game].pack, it, now) for it in records]
        return NightChange({"codes": [new.save.code for new in made]}, new_tables=made)

    offered = [await look_up(services, plan.level) for plan in request.tables]
    return await change_night(services, viewer, request, request.night, change)


async def seat_guest(services: Services, viewer: Viewer, request: requests.SeatGuest) -> Message:
    stored = await _as_organiser(services, viewer, request.night)
    _, night, tables = stored
    code = None if request.table is None else own_table(stored, request.table)
    players = night.guest(request.guest).players
    leaving: list[tuple[str, Errand]] = [
        (other, errands.GoHome(players, only_if_open=True))
        for other, table in tables.items()
        if other != code and table.status == "open" and request.guest in night.guests_at(table)
    ]
    if code is None:
        change = NightChange(errands=leaving)
        return await change_night(services, viewer, request, night.code, lambda _: change)

    def sit(table: Table, _: Audience) -> Outcome:
        seat = new_tables.invited_seat(night, request.guest)
        return Outcome(night_seats.seat_guest(table, seat, players), errands=leaving)

    return await _at_table(services, viewer, request, night.code, code, sit)


async def run_table(services: Services, viewer: Viewer, request: requests.RunTable) -> Message:
    def run(table: Table, _: Audience) -> Outcome:
        if request.action == "start":
            return Outcome(night_seats.start_with_bots(table))
        return end_table(table, hosting.ORGANISER)

    stored = await _as_organiser(services, viewer, request.night)
    code = own_table(stored, request.table)
    return await _at_table(services, viewer, request, stored.night.code, code, run)


async def _as_organiser(services: Services, viewer: Viewer, code: str) -> StoredNight:
    stored = await read_night(services, viewer, code)
    guests.check_organiser(stored.night, viewer.players)
    return stored


async def _at_table(
    services: Services,
    viewer: Viewer,
    request: requests.SeatGuest | requests.RunTable,
    night: str,
    code: str,
    step: Step,
) -> Message:
    await services.rooms.run(code, Job(step, receipt=services.receipt_for(viewer, request)))
    await settle(services, night, has_errands=isinstance(request, requests.SeatGuest))
    return {}
