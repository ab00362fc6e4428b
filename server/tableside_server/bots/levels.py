"""Which levels of bot a game has."""

from typing import Any

from tableside_protocol import Refused
from tableside_server.kit import Game

LEVELS = ("random", "easy", "normal", "hard")


def levels_for(game: Game[Any]) -> list[str]:
    """List the game's bot levels, weakest first."""
    return [level for level in LEVELS if game.strategy or level != "normal"]


def settle_level(game: Game[Any], level: str | None) -> str:
    """Return the level asked for, or by default the strongest that answers at once."""
    levels = levels_for(game)
    if level is None:
        return "normal" if game.strategy else "random"
    if level not in levels:
        known = ", ".join(levels)
        raise Refused("bad_request", f"{game.title} has no {level!r} bot. Levels: {known}.")
    return level


def searches(game: Game[Any], level: str | None) -> bool:
    """Say whether that bot thinks for too long to do it in the server's own process."""
    return level == "hard" or (level == "easy" and game.strategy is None)
