"""A player's own tables: the list of them, news of them, and how far each has been seen."""

import re

import msgspec

from tableside_protocol import Refused, TablesideError, requests
from tableside_protocol.values import MAX_INT, Message
from tableside_protocol.view import Listing, OwnListing
from tableside_server.handlers.services import Services
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.settings import LOBBY_PAGE
from tableside_server.storage import queries
from tableside_server.tables import clocks
from tableside_server.tables.loading import load_table, reading
from tableside_server.tables.own_listings import own_listings
from tableside_server.tables.record import Progress, Record
from tableside_server.tables.table import Table


def read_cursor(after: str | None) -> tuple[int, int]:
    """Read `after` as when a table ended, which is 0 if it has not, and as its number."""
    if after is None:
        return MAX_INT, MAX_INT
    if not (found := re.fullmatch(r"(?:([0-9]{1,17})-)?([0-9]{1,17})", after)):
        raise Refused("bad_request", "`after` must be the `next` of an earlier reply.")
    return int(found[1] or 0), int(found[2])


async def own_tables(services: Services, viewer: Viewer, request: requests.Tables) -> Message:
    await services.recognise(viewer)
    if viewer in services.online.followers:  # Linking may have added a player.
        services.online.follow(viewer, viewer.players)
    finished, before = bool(request.finished), read_cursor(request.after)
    rows: list[queries.OwnRow] = []
    while len(rows) <= LOBBY_PAGE:
        asked = viewer.player, finished, before, LOBBY_PAGE + 1
        found = await services.store.read(queries.own_tables, *asked)
        rows += (row for row in found if services.lobby.shows(row.listing))
        if len(found) <= LOBBY_PAGE:
            break
        before = found[-1].ended_at, found[-1].number
    page = rows[:LOBBY_PAGE]
    return {
        "tables": [each for row in page for each in await _listings(services, viewer, row)],
        "next": f"{page[-1].ended_at}-{page[-1].number}" if len(rows) > LOBBY_PAGE else None,
    }


async def _listings(services: Services, viewer: Viewer, row: queries.OwnRow) -> list[OwnListing]:
    try:
        record, progress = await _record_and_progress(services, row)
    except TablesideError:  # It is still listed, so that joining it can say what is wrong.
        return [_bare(row.listing, row.changed_at)]
    if record.slow:
        now = services.clock.unix_ms()
        clocks.extend(progress, services.long_outages.lost_since(row.changed_at, now))
    return own_listings(
        row.listing, record, progress, row.changed_at, row.unseen_chat, viewer.players
    )


def _bare(listing: Listing, changed_at: int) -> OwnListing:
    return OwnListing(**msgspec.structs.asdict(listing), changed_at=changed_at)


async def _record_and_progress(services: Services, row: queries.OwnRow) -> tuple[Record, Progress]:
    if row.progress is None and (
        saved := await services.store.read(queries.load, row.listing.code)
    ):
        table = load_table(services.games, saved)  # Store format 1 did not note who is waited for.
        table.progress.waiting = table.waiting
        return table.record, table.progress
    with reading("record"):
        decode = msgspec.msgpack.decode
        return decode(row.record, type=Record), decode(row.progress or b"", type=Progress)


async def follow_mine(services: Services, viewer: Viewer, request: requests.FollowMine) -> Message:
    await services.recognise(viewer)
    services.online.follow(viewer, viewer.players if request.follow else ())
    return {}


async def seen(services: Services, viewer: Viewer, request: requests.Seen) -> Message:
    def look(table: Table, _: Audience) -> Outcome:
        if viewer.seat is None:
            return Outcome()
        last, seq = table.progress.turns[viewer.seat].last_move, table.progress.seq
        return Outcome(reply={"code": table.record.code, "seq": seq, "moved": last and last.seq})

    if not (found := await services.at_own_table(viewer, look)):
        return {"since": None}
    seq = max(0, min(request.seq, found["seq"]))
    before = await services.store.write(queries.note_seen, found["code"], viewer.player, seq)
    known = [each for each in (before, found["moved"]) if each is not None]
    return {"since": max(known, default=None)}
