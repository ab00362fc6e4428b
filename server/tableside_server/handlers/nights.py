"""A game night and its guests."""

import secrets
from contextlib import suppress

import msgspec

from tableside_protocol import Refused, codes
from tableside_protocol import night_requests as requests
from tableside_protocol.labels import legible
from tableside_protocol.night_view import Announcement
from tableside_protocol.values import Message
from tableside_server.handlers.night_changes import NightChange, change_night, read_night
from tableside_server.handlers.services import Services
from tableside_server.limits.admission import THIS_MACHINE
from tableside_server.nights import exports, guests
from tableside_server.nights.record import Night, Tables
from tableside_server.nights.view import night_view
from tableside_server.players.identities import new_code
from tableside_server.rooms.viewer import Viewer
from tableside_server.storage import errands, nights
from tableside_server.storage.commits import CodeTaken
from tableside_server.storage.database import Database
from tableside_server.storage.errands import Errand
from tableside_server.storage.nights import StoredNight


async def create_night(
    services: Services, viewer: Viewer, request: requests.CreateNight
) -> Message:
    night = Night("", _title(request.name), secrets.token_bytes(16))
    organiser = night.guests[guests.attend(night, viewer.players, viewer.name, as_screen=False)]
    organiser.status, organiser.organiser = "resting", True

    def add(db: Database) -> None:
        nights.add(db, night, services.clock.unix_ms())
        nights.add_guest(db, night.code, viewer.player)

    while True:
        night.code = new_code(codes.NIGHT_LENGTH)
        with suppress(CodeTaken):
            return await services.commit(viewer, request, add, {"night": night.code})


async def list_nights(services: Services, viewer: Viewer, request: requests.Nights) -> Message:
    attended = await services.store.read(nights.attended, viewer.player)
    return {"nights": msgspec.to_builtins(attended)}


async def attend(services: Services, viewer: Viewer, request: requests.Attend) -> Message:
    def come(stored: StoredNight) -> NightChange:
        guests.attend(
            stored.night,
            viewer.players,
            viewer.name,
            bool(request.screen),
            services.has_new_address,
        )
        return NightChange(new_guest=viewer.player)

    await change_night(services, viewer, request, request.night, come)
    async with services.nights.turn(codes.normal_code(request.night)):
        stored = await read_night(services, viewer, request.night)
        guest = guests.own_guest(stored.night, viewer.players)
        services.nights.follow(viewer, stored, guest)
    return {"guest": guest}


async def unfollow(services: Services, viewer: Viewer, request: requests.UnfollowNight) -> Message:
    services.nights.unfollow(viewer)
    return {}


async def set_night(services: Services, viewer: Viewer, request: requests.SetNight) -> Message:
    def change(stored: StoredNight) -> NightChange:
        night = stored.night
        guests.check_organiser(night, viewer.players)
        if request.name is not None:
            night.name = _title(request.name)
        if request.open is not None:
            night.open = request.open
        if request.announcement is not None:
            text = legible(request.announcement)
            night.announcement = Announcement(text, services.clock.unix_ms()) if text else None
        if request.tv in ("overview", "tour"):
            night.tv = request.tv
        elif request.tv is not None:
            night.tv = own_table(stored, request.tv)
        return NightChange()

    return await change_night(services, viewer, request, request.night, change)


async def set_guest(services: Services, viewer: Viewer, request: requests.SetGuest) -> Message:
    def change(stored: StoredNight) -> NightChange:
        _, night, tables = stored
        key = guests.set_guest(night, viewer.players, request, services.games)
        chores: list[tuple[str, Errand]] = []
        if older := request.same_as or _granted_at_once(services, viewer, night, key):
            former, name = night.guest(older).players, night.guests[key].label
            guests.merge(night, key, older)
            key, handing = older, errands.HandOver(former, night.guests[older].players[0], name)
            chores += [(code, handing) for code in _tables_of(night, tables, key)]
        guest, badge = night.guests[key], night.badge(key)
        if badge.status in ("gone", "banned") and request.status:
            going = errands.GoHome(guest.players)
            chores += [(code, going) for code in _tables_of(night, tables, key)]
        if older or badge.status == "banned" or (request.organiser, request.muted) != (None, None):
            chores += [(code, errands.NewBadge(guest.players, badge)) for code in tables]
        return NightChange(errands=chores)

    return await change_night(services, viewer, request, request.night, change)


def _granted_at_once(services: Services, viewer: Viewer, night: Night, key: str) -> str | None:
    """After a change of address, an organiser may be locked out like everyone else."""
    claimed = night.guests[key].claims
    if not (claimed and services.has_new_address):
        return None
    if night.guests[claimed].organiser and viewer.address not in THIS_MACHINE:
        return None
    connected = services.nights.connected(night.code)
    can_be_asked = claimed in connected or any(night.badge(it).organiser for it in connected)
    return None if can_be_asked else claimed


def _tables_of(night: Night, tables: Tables, guest: str) -> list[str]:
    return [code for code, table in tables.items() if guest in night.guests_at(table)]


async def export_night(
    services: Services, viewer: Viewer, request: requests.ExportNight
) -> Message:
    _, night, tables = await read_night(services, viewer, request.night)
    guests.own_guest(night, viewer.players)
    filename, text = exports.export(night_view(night, tables), request.format)
    return {"filename": filename, "text": text}


def own_table(stored: StoredNight, typed_code: str) -> str:
    if (code := codes.normal_code(typed_code)) not in stored.tables:
        raise Refused("not_found", "This game night has no such table.")
    return code


def _title(typed: str) -> str:
    if not (title := legible(typed)):
        raise Refused("bad_request", "A game night needs a name that can be seen.")
    return title
