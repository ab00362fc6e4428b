"""Reading a night, and the one way in which its record is changed."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import Struct

from tableside_protocol import Refused, TablesideError, codes
from tableside_protocol.request_base import Request
from tableside_protocol.values import Message
from tableside_server.handlers.services import Services
from tableside_server.rooms.errands import run_errands
from tableside_server.rooms.viewer import Viewer
from tableside_server.storage import errands, nights
from tableside_server.storage.commits import CodeTaken, NewTable, add_table
from tableside_server.storage.database import Database, StoreError
from tableside_server.storage.errands import Errand
from tableside_server.storage.nights import StoredNight

TRIES = 20


class NightChange(Struct):
    """What is stored in one commit with the night's record."""

    reply: Message = {}
    errands: list[tuple[str, Errand]] = []
    """Each comes with the code of its table."""
    new_tables: list[NewTable] = []
    new_guest: int | None = None


async def read_night(services: Services, viewer: Viewer, typed_code: str) -> StoredNight:
    code = codes.normal_code(typed_code)
    await services.recognise(viewer)
    stored = await services.store.read(nights.load, code) if codes.could_be_night(code) else None
    if stored is None:
        raise Refused("not_found", f"There is no game night {code[:20]!r}.")
    return stored


async def change_night(
    services: Services,
    viewer: Viewer,
    request: Request,
    typed_code: str,
    step: Callable[[StoredNight], NightChange],
) -> Message:
    """`step` changes a fresh copy of the night, and is called again if another node was quicker."""
    code = codes.normal_code(typed_code)
    async with services.nights.turn(code):
        change = await _store(services, viewer, request, code, step)
    for new in change.new_tables:
        services.lobby.note_new(new.save)
    await settle(services, code, has_errands=bool(change.errands))
    return change.reply


async def settle(services: Services, code: str, has_errands: bool) -> None:
    """Let a request's effects be seen before its reply. They are stored, so this must not fail."""
    if has_errands:
        with suppress(TablesideError):  # The next round will see to them.
            await run_errands(services.rooms, services.store)
    await services.nights.catch_up(code)


async def _store(
    services: Services,
    viewer: Viewer,
    request: Request,
    code: str,
    step: Callable[[StoredNight], NightChange],
) -> NightChange:
    owner, now = services.store.owner, services.clock.unix_ms()

    def work(db: Database) -> None:
        nights.save(db, owner, stored.night, stored.version, now)
        if change.new_guest:
            nights.add_guest(db, code, change.new_guest)
        for new in change.new_tables:
            add_table(db, owner, new)
        for table, errand in change.errands:
            errands.add(db, table, errand)

    for _ in range(TRIES):
        stored = await read_night(services, viewer, code)
        before = msgspec.msgpack.encode(stored.night)
        change = step(stored)
        is_same = msgspec.msgpack.encode(stored.night) == before
        if is_same and not (request.once or change.new_tables or change.errands):
            return change
        with suppress(nights.Overtaken, CodeTaken):
            await services.commit(viewer, request, work, change.reply)
            return change
    raise StoreError("other nodes kept changing the night")
