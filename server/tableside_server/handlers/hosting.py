"""What the host may ask. Each function is a step in that table's queue."""

from random import Random

import structlog

from tableside_protocol import requests
from tableside_server.handlers.services import as_host, own_seat
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.tables import arranging, hosting
from tableside_server.tables.table import Table

log = structlog.get_logger()
_rng = Random()


def start(viewer: Viewer, request: requests.Start, table: Table, _: Audience) -> Outcome:
    change = hosting.start(table, as_host(viewer))
    log.info("game started", table=table.record.code)
    return Outcome(change)


def free_seat(viewer: Viewer, request: requests.FreeSeat, table: Table, _: Audience) -> Outcome:
    change = hosting.free_seat(table, as_host(viewer), request.seat, bool(request.ban))
    return Outcome(change, dismisses=(request.seat, "removed"))


def seat_bot(
    viewer: Viewer, request: requests.SeatBot, table: Table, audience: Audience
) -> Outcome:
    connected = request.seat in audience.present
    return Outcome(hosting.seat_bot(table, as_host(viewer), request.seat, connected))


def resize(viewer: Viewer, request: requests.Resize, table: Table, _: Audience) -> Outcome:
    return Outcome(arranging.resize(table, as_host(viewer), request.seats))


def set_clock(viewer: Viewer, request: requests.SetClock, table: Table, _: Audience) -> Outcome:
    return Outcome(hosting.set_clock(table, as_host(viewer), request.seconds))


def pause(viewer: Viewer, request: requests.Pause, table: Table, _: Audience) -> Outcome:
    return Outcome(hosting.pause(table, as_host(viewer), request.paused))


def end_lesson(viewer: Viewer, request: requests.EndLesson, table: Table, _: Audience) -> Outcome:
    return Outcome(hosting.end_lesson(table, as_host(viewer)))


def swap_seats(viewer: Viewer, request: requests.SwapSeats, table: Table, _: Audience) -> Outcome:
    return Outcome(arranging.swap_seats(table, as_host(viewer), request.seat, request.to))


def set_team(viewer: Viewer, request: requests.SetTeam, table: Table, _: Audience) -> Outcome:
    seat = own_seat(viewer) if request.seat is None else request.seat
    return Outcome(arranging.set_team(table, as_host(viewer), seat, request.team))


def shuffle_seats(
    viewer: Viewer, request: requests.ShuffleSeats, table: Table, _: Audience
) -> Outcome:
    return Outcome(arranging.shuffle_seats(table, as_host(viewer), _rng))


def end(viewer: Viewer, request: requests.End, table: Table, _: Audience) -> Outcome:
    return end_table(table, as_host(viewer))


def end_table(table: Table, asker: int) -> Outcome:
    hosting.check_host(table, asker, "end the game", "open", "playing")
    if table.record.status == "open":
        return Outcome(closes=True)
    return Outcome(hosting.end(table, asker))
