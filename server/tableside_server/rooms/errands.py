"""Carrying out what the operator, or another node, has asked for at a table."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import structlog

from tableside_protocol import TablesideError
from tableside_server.faults import Unreadable
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Job, Outcome, Removal
from tableside_server.rooms.registry import Rooms
from tableside_server.storage import errands, queries
from tableside_server.storage.store import Store
from tableside_server.tables import night_seats, outline, seating
from tableside_server.tables.clocks import A_DAY_MS
from tableside_server.tables.loading import MissingGame
from tableside_server.tables.record import Transfer
from tableside_server.tables.table import Table, announcement

log = structlog.get_logger()


async def close_marked_tables(rooms: Rooms, store: Store) -> None:
    """End a game, and keep it. Remove a table that has none, or that can't be read."""
    for code in await store.read(queries.marked_for_closing):
        with suppress(TablesideError):  # Its owner, or the next round, will see to it.
            try:
                await rooms.run(code, Job(_end_for_operator))
            except Unreadable:
                await rooms.run(code, Removal())
            except MissingGame:
                log.warning("a table was not closed, since its game is not installed", table=code)
            await store.write(queries.mark_for_closing, code, False)


async def run_errands(rooms: Rooms, store: Store) -> None:
    """Each is safe to run twice, since it is struck off only afterwards."""
    for number, code, errand in await store.read(errands.waiting):
        with suppress(TablesideError):
            with suppress(Unreadable, MissingGame):
                step = partial(_STEPS[type(errand)], errand)
                while (await rooms.run(code, Job(step))).get("has_more"):
                    pass
            await store.write(errands.remove, number)


def _end_for_operator(table: Table, _: Audience) -> Outcome:
    if table.record.status != "playing":
        return Outcome(closes=table.record.status == "open")
    log.info("game ended by the operator", table=table.record.code)
    return Outcome(table.abandon(announcement("ended_by_operator")))


def _offer_seat(errand: errands.OfferSeat, table: Table, _: Audience) -> Outcome:
    if errand.seat not in outline.seats_of(table.record, [errand.player]):
        return Outcome()
    offer = Transfer(errand.secret_hash, table.now + A_DAY_MS, by_operator=True)
    return Outcome(seating.offer_seat(table, errand.seat, offer))


def _cancel_offers(errand: errands.CancelOffers, table: Table, _: Audience) -> Outcome:
    own = [seat for seat in table.record.seats if seat and seat.player in errand.players]
    offering = [seat for seat in own if seat.transfer and not seat.transfer.by_operator]
    for seat in offering:
        seat.transfer = None
    return Outcome(table.unseen_change() if offering else None)


def _forget(errand: errands.Forget, table: Table, _: Audience) -> Outcome:
    seats = outline.seats_of(table.record, errand.players)
    if not seats:
        return Outcome()
    seat, is_holder = seats[0], table.seat(seats[0]).player in errand.players
    if is_holder and table.record.status == "open" and seating.closes_without(table, seat):
        return Outcome(closes=True)
    change = seating.forget(table, seat, errand.players)
    return Outcome(change, {"has_more": True}, dismisses=(seat, "left") if is_holder else None)


def _go_home(errand: errands.GoHome, table: Table, _: Audience) -> Outcome:
    seat, status = _held_by(table, errand.players), table.record.status
    if seat is None or (errand.only_if_open and status != "open"):
        return Outcome()
    if status == "open" and seating.closes_without(table, seat):
        return Outcome(closes=True)
    dismisses = (seat, "removed") if status != "finished" else None
    return Outcome(night_seats.go_home(table, seat), dismisses=dismisses)


def _hand_over(errand: errands.HandOver, table: Table, _: Audience) -> Outcome:
    seat = _held_by(table, errand.former)
    if seat is None or outline.seats_of(table.record, [errand.player]):
        return Outcome()
    return Outcome(
        night_seats.hand_over(table, seat, errand.player, errand.name), dismisses=(seat, "moved")
    )


def _new_badge(errand: errands.NewBadge, table: Table, audience: Audience) -> Outcome:
    theirs = [it for it in audience.viewers if not set(it.players).isdisjoint(errand.players)]
    for viewer in theirs:
        viewer.badge = errand.badge
    return Outcome(removes=theirs if errand.badge.status == "banned" else ())


def _held_by(table: Table, players: list[int]) -> int | None:
    seats = enumerate(table.record.seats)
    return next((number for number, seat in seats if seat and seat.player in players), None)


_STEPS: dict[type, Callable[[Any, Table, Audience], Outcome]] = {
    errands.OfferSeat: _offer_seat,
    errands.CancelOffers: _cancel_offers,
    errands.Forget: _forget,
    errands.GoHome: _go_home,
    errands.HandOver: _hand_over,
    errands.NewBadge: _new_badge,
}
