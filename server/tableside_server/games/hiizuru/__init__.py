"""Hiizuru. Rule numbers are those of `docs/games/hiizuru.md`."""

from importlib.resources import files

from tableside_server.games.hiizuru import (
    explaining,
    lookahead,
    loops,
    rules,
    secrets,
    strategy,
    views,
)
from tableside_server.games.hiizuru.pack import DIFFICULTIES, Pack
from tableside_server.games.hiizuru.state import State
from tableside_server.kit import Easy, Game, Lookahead, Option

GAME = Game(
    id="hiizuru",
    title="Hiizuru",
    min_seats=1,
    max_seats=4,
    options={"difficulty": Option("normal", DIFFICULTIES), "notes": Option(True, (True, False))},
    files=files(__name__),
    pack_type=Pack,
    state_type=State,
    public_type=views.Public,
    private_type=views.Private,
    prompt_args=rules.PROMPT_ARGS,
    set_up=loops.set_up,
    prompt=rules.prompt,
    apply=rules.apply,
    result=loops.result,
    public=views.public,
    private=views.private,
    redeal=secrets.redeal,
    hidden=secrets.hidden,
    components=State.components,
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
