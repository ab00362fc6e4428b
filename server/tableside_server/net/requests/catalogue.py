"""What the server says about its games and its lobby."""

from functools import cache
from typing import Any

import msgspec

from tableside_protocol import Refused, requests
from tableside_protocol.schema import view_schema
from tableside_protocol.values import Message
from tableside_server.bots.levels import levels_for
from tableside_server.kit import Game
from tableside_server.kit.registry import find_game
from tableside_server.net import pages
from tableside_server.net.guest import Guest
from tableside_server.net.settings import LOBBY_PAGE


async def ping(guest: Guest, request: requests.Ping) -> Message:
    return {"time": guest.hall.clock.unix_ms()}


async def games(guest: Guest, request: requests.Games) -> Message:
    return {"games": [_listed(game, request.lang or "en") for game in guest.hall.games.values()]}


def _listed(game: Game[Any], lang: str) -> Message:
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
        "cover": pages.cover(game.id),
        "lesson": game.lesson is not None,
        "easy_options": dict(game.easy.options),
    }


async def describe(guest: Guest, request: requests.Describe) -> Message:
    hall = guest.hall
    game = find_game(hall.games, request.game)
    pack = game.pack
    if request.table is not None:
        async with hall.room(request.table).alone() as table:
            if table.game is not game:
                raise Refused("not_found", f"That table plays {table.game.id}, not {game.id}.")
            pack = table.pack
    return {
        "texts": game.texts(request.lang or "en"),
        "schema": _view_schema(game),
        "pack": msgspec.to_builtins(pack, str_keys=True),
        "board": pages.board_folder(game.id),
        "rulebook": msgspec.to_builtins(game.rulebook(pack, request.lang or "en")),
    }


async def lobby(guest: Guest, request: requests.Lobby) -> Message:
    (guest.hall.lobby.add if request.follow else guest.hall.lobby.discard)(guest.viewer)
    return {}


async def tables(guest: Guest, request: requests.Tables) -> Message:
    hall, after = guest.hall, request.after
    if after is not None and not (after.isascii() and after.isdigit() and len(after) < 18):
        raise Refused("bad_request", "`after` must be the `next` of an earlier reply.")
    before = None if after is None else int(after)
    rows = await hall.in_time(
        hall.store.lobby(before, LOBBY_PAGE + 1, guest.player if request.mine else None)
    )
    page = rows[:LOBBY_PAGE]
    return {
        "tables": [row.listing for row in page],
        "next": str(page[-1].number) if len(rows) > LOBBY_PAGE else None,
    }


@cache
def _view_schema(game: Game[Any]) -> Message:
    return view_schema(game.public_type, game.private_type)
