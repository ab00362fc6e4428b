"""The installed games. Any package can add one under the `tableside.games` entry point."""

import sys
import traceback
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import msgspec

from tableside_protocol import Refused
from tableside_server.kit.game import Game


def installed_games() -> dict[str, Game[Any]]:
    games = [game for entry in entry_points(group="tableside.games") if (game := _load(entry))]
    return {game.id: game for game in sorted(games, key=lambda game: game.title)}


def _load(entry: EntryPoint) -> Game[Any] | None:
    """One broken plug-in must not stop the other games."""
    try:
        game: Game[Any] = entry.load()
        if not entry.module.startswith("tableside_server."):
            _ = game.pack, game.lesson, game.rulebook(game.pack)
    except Exception as error:
        where = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__}: {error} ({where.filename}, line {where.lineno})"
        print(f"tableside: the game {entry.name} is left out. {cause}", file=sys.stderr)
        return None
    return game


def find_game(games: Mapping[str, Game[Any]], game_id: str) -> Game[Any]:
    if game_id not in games:
        raise Refused("not_found", f"There is no game {game_id!r}. Games: {', '.join(games)}.")
    return games[game_id]


@lru_cache(8)
def game_with(game_id: str, pack: bytes) -> Game[Any]:
    """Rebuild a game in another process, which is sent the game's id and its encoded pack."""
    game = installed_games()[game_id]
    return replace(game, chosen_pack=msgspec.msgpack.decode(pack, type=game.pack_type))
