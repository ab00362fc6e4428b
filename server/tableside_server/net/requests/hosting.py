"""What the host may ask."""

import structlog

from tableside_protocol import requests
from tableside_protocol.values import Message
from tableside_server.net.guest import Guest
from tableside_server.tables import hosting

log = structlog.get_logger()


async def add_bot(guest: Guest, request: requests.AddBot) -> Message:
    async with guest.at_table() as (room, table):
        seat, change = hosting.add_bot(table, guest.seat, request.level)
        await room.commit(change)
    return {"seat": seat}


async def start(guest: Guest, request: requests.Start) -> Message:
    async with guest.at_table() as (room, table):
        await room.commit(hosting.start(table, guest.seat))
    log.info("game started", table=room.code)
    return {}


async def free_seat(guest: Guest, request: requests.FreeSeat) -> Message:
    async with guest.at_table() as (room, table):
        await room.commit(hosting.free_seat(table, guest.seat, request.seat))
        room.send_away(room.audience.at_seat(request.seat), "removed")
    return {}


async def seat_bot(guest: Guest, request: requests.SeatBot) -> Message:
    async with guest.at_table() as (room, table):
        connected = bool(room.audience.at_seat(request.seat))
        await room.commit(hosting.seat_bot(table, guest.seat, request.seat, connected))
    return {}


async def resize(guest: Guest, request: requests.Resize) -> Message:
    async with guest.at_table() as (room, table):
        await room.commit(hosting.resize(table, guest.seat, request.seats))
    return {}


async def set_clock(guest: Guest, request: requests.SetClock) -> Message:
    async with guest.at_table() as (room, table):
        await room.commit(hosting.set_clock(table, guest.seat, request.seconds))
    return {}


async def pause(guest: Guest, request: requests.Pause) -> Message:
    async with guest.at_table() as (room, table):
        await room.commit(hosting.pause(table, guest.seat, request.paused))
    return {}


async def end_lesson(guest: Guest, request: requests.EndLesson) -> Message:
    async with guest.at_table() as (room, table):
        await room.commit(hosting.end_lesson(table, guest.seat))
    return {}


async def end(guest: Guest, request: requests.End) -> Message:
    async with guest.at_table() as (room, table):
        hosting.check_host(table, guest.seat, "end the game", "open", "playing")
        if table.record.status == "open":
            await room.close_table(leaving=None)
        else:
            await room.commit(hosting.end(table, guest.seat))
    return {}
