"""Outside bots: offering one, and adding one to a table."""

import secrets
from contextlib import suppress

from tableside_protocol import Refused, requests
from tableside_protocol.labels import legible
from tableside_protocol.values import Message
from tableside_server.bots.levels import LEVELS
from tableside_server.handlers.services import Services, as_host
from tableside_server.kit.registry import find_game
from tableside_server.limits.admission import THIS_MACHINE
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.settings import PROGRAM_SECONDS, OutsideBots
from tableside_server.storage import programs
from tableside_server.storage.database import StoreError
from tableside_server.storage.programs import Offer
from tableside_server.tables import hosting
from tableside_server.tables.hosting import Offered
from tableside_server.tables.record import Program
from tableside_server.tables.table import Table


async def offer_bot(services: Services, viewer: Viewer, request: requests.OfferBot) -> Message:
    allowed, name = services.settings.outside_bots, legible(viewer.name)
    if allowed is OutsideBots.off:
        raise Refused("not_allowed", "This server does not allow outside bots.")
    if allowed is OutsideBots.local and viewer.address not in THIS_MACHINE:
        raise Refused("not_allowed", "This server allows outside bots only from its own machine.")
    games = [find_game(services.games, game).id for game in request.games or services.games]
    program = Program(viewer.player, legible(request.note or ""))
    offer = Offer(name, program, games, secrets.token_bytes(8))
    if programs.key(name) in ("", *LEVELS) or not await services.offers.make(viewer, offer):
        raise Refused("not_allowed", "A bot can't be offered here under that name. Try another.")
    await services.recognise(viewer)
    services.online.follow(viewer, viewer.players)
    return {"seconds": PROGRAM_SECONDS, "pause_ms": services.settings.bot_delay_ms}


async def add_bot(services: Services, viewer: Viewer, request: requests.AddBot) -> Message:
    def add(table: Table, _: Audience) -> Outcome:
        seat, change = hosting.add_bot(table, as_host(viewer), request.level, offered)
        return Outcome(change, {"seat": seat})

    offered = await look_up(services, request.level)
    return await services.at_own_table(viewer, add, request)


async def look_up(services: Services, level: str | None) -> Offered | None:
    """Find the program that a `level` names, if it names one."""
    if level is None or level in LEVELS:
        return None
    named = (it for it in await on_offer(services) if programs.key(it.name) == programs.key(level))
    return next((Offered(it.name, it.program, it.games) for it in named), None)


async def on_offer(services: Services) -> list[Offer]:
    is_off = services.settings.outside_bots is OutsideBots.off
    with suppress(StoreError):  # The list of games must not depend on the store.
        return [] if is_off else await services.offers.everywhere()
    return []
