"""A night as its guests see it."""

from msgspec.structs import replace

from tableside_protocol.night_view import GuestView, NightTable, NightView
from tableside_server.nights.record import Night, Tables
from tableside_server.nights.standings import standings


def night_view(night: Night, tables: Tables) -> NightView:
    guests = {
        key: GuestView(it.label, it.status, it.organiser, it.muted, it.wishes, it.claims, it.shares)
        for key, it in night.guests.items()
    }
    return NightView(
        code=night.code,
        name=night.name,
        open=night.open,
        round=night.round,
        tv=night.tv,
        announcement=night.announcement,
        guests=guests,
        tables={code: _with_todays_guests(night, table) for code, table in tables.items()},
        standings=standings(night, tables),
    )


def _with_todays_guests(night: Night, table: NightTable) -> NightTable:
    seats = [
        replace(seat, guest=guest, label=night.guests[guest].label) if seat and guest else seat
        for seat, guest in zip(table.seats, night.guests_at(table), strict=True)
    ]
    return replace(table, seats=seats)
