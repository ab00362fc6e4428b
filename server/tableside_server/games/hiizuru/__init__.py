"""Hiizuru. Rule numbers are those of `docs/games/hiizuru.md`."""

from tableside_server.games.hiizuru import (
    explaining,
    exploring,
    fighting,
    lookahead,
    loops,
    secrets,
    strategy,
)
from tableside_server.games.hiizuru.pack import DIFFICULTIES
from tableside_server.games.hiizuru.state import State
from tableside_server.kit import Easy, Lookahead, Option, make_game

GAME = make_game(
    State,
    "Hiizuru",
    seats=(1, 4),
    options={"difficulty": Option("normal", DIFFICULTIES), "notes": Option(True, (True, False))},
    rules=[loops, exploring, fighting],
    prompt_args={
        "die": {"kb": int},
        "move": {"face": int},
        "attack": {"oni": str, "strength": int, "number": int},
    },
    set_up=loops.set_up,
    result=loops.result,
    redeal=secrets.redeal,
    hidden=secrets.hidden,
    strategy=strategy.choose,
    lookahead=Lookahead(lookahead.far_enough, lookahead.worth),
    # The bots are team-mates, so a weaker one would make the game harder.
    easy=Easy(attention=1, options={"difficulty": "easy"}),
    earnings=explaining.earnings,
    catalogue=explaining.catalogue,
    stage=lambda public: (public.round, None),
    cooperative=True,
    minutes=(20, 40),
    weight=1,
)
