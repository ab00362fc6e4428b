"""What the server says about its games and its lobby."""

from functools import cache
from typing import Any

import msgspec

from tableside_protocol import Refused, requests
from tableside_protocol.schema import view_schema
from tableside_protocol.values import Message
from tableside_server.bots.levels import levels_for
from tableside_server.handlers import home, programs
from tableside_server.handlers.services import Services
from tableside_server.kit import Game
from tableside_server.kit.registry import find_game
from tableside_server.kit.schemas import event_schema, move_schema, prompt_schema
from tableside_server.rooms.audience import Audience
from tableside_server.rooms.jobs import Job, Outcome
from tableside_server.rooms.viewer import Viewer
from tableside_server.settings import LOBBY_PAGE
from tableside_server.storage import queries
from tableside_server.storage.programs import Offer
from tableside_server.tables import door
from tableside_server.tables.table import Table
from tableside_server.transport import static_files


async def games(services: Services, viewer: Viewer, request: requests.Games) -> Message:
    lang, offers = request.lang or "en", await programs.on_offer(services)
    return {"games": [_listed(game, lang, offers) for game in services.games.values()]}


def _listed(game: Game[Any], lang: str, offers: list[Offer]) -> Message:
    texts = game.texts(lang)
    return {
        "id": game.id,
        "title": texts.get("game.title", game.title),
        "min_seats": game.min_seats,
        "max_seats": game.max_seats,
        "options": msgspec.to_builtins(dict(game.options)),
        "bots": levels_for(game),
        "blurb": texts.get("game.blurb", ""),
        "minutes": game.minutes and list(game.minutes),
        "weight": game.weight,
        "cover": static_files.cover(game.id),
        "lesson": game.lesson is not None,
        "easy_options": dict(game.easy.options),
        "cooperative": game.cooperative,
        "teams": msgspec.to_builtins(game.teams),
        "programs": [
            {"name": it.name, "note": it.program.note} for it in offers if game.id in it.games
        ],
    }


async def describe(services: Services, viewer: Viewer, request: requests.Describe) -> Message:
    game = find_game(services.games, request.game)

    def pack_of(table: Table, audience: Audience) -> Outcome:
        if viewer not in audience.viewers:
            door.admit(table.record, viewer.players, request.password)
        if table.game.id != game.id:
            raise Refused("not_found", f"That table plays {table.game.id}, not {game.id}.")
        return Outcome(reply={"pack": table.pack})

    if (code := request.table) is not None:
        await services.recognise(viewer)
    pack = game.pack if code is None else (await services.rooms.run(code, Job(pack_of)))["pack"]
    return {
        "texts": game.texts(request.lang or "en"),
        **_schemas(game),
        "pack": msgspec.to_builtins(pack, str_keys=True),
        "board": static_files.board_folder(game.id),
        "rulebook": msgspec.to_builtins(game.rulebook(pack, request.lang or "en")),
    }


async def lobby(services: Services, viewer: Viewer, request: requests.Lobby) -> Message:
    followers = services.lobby.followers
    (followers.add if request.follow else followers.discard)(viewer)
    return {}


async def tables(services: Services, viewer: Viewer, request: requests.Tables) -> Message:
    if request.mine or request.finished:
        return await home.own_tables(services, viewer, request)
    _, before = home.read_cursor(request.after)
    rows: list[queries.TableRow] = []
    while len(rows) <= LOBBY_PAGE:
        found = await services.store.read(queries.lobby, before, LOBBY_PAGE + 1)
        rows += (row for row in found if services.lobby.shows(row.listing))
        if len(found) <= LOBBY_PAGE:
            break
        before = found[-1].number
    page = rows[:LOBBY_PAGE]
    return {
        "tables": [row.listing for row in page],
        "next": str(page[-1].number) if len(rows) > LOBBY_PAGE else None,
    }


@cache
def _schemas(game: Game[Any]) -> Message:
    return {
        "schema": view_schema(game.public_type, game.private_type),
        "move_schema": move_schema(game),
        "event_schema": event_schema(game),
        "prompt_schema": prompt_schema(game),
    }
