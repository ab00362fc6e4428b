"""Petrichor. Rule numbers are those of `docs/games/petrichor.md`."""

from importlib.resources import files

from tableside_server.games.petrichor import (
    explaining,
    lookahead,
    rules,
    scoring,
    secrets,
    strategy,
    views,
)
from tableside_server.games.petrichor.pack import Pack
from tableside_server.games.petrichor.state import ROUNDS, State
from tableside_server.kit import Easy, Game, Lookahead, Option

GAME = Game(
    id="petrichor",
    title="Petrichor",
    min_seats=2,
    max_seats=5,
    options={
        "length": Option("short", tuple(ROUNDS)),
        "draft": Option(False, (False, True)),
        "field": Option("random", ("random", "first_game")),
    },
    files=files(__name__),
    pack_type=Pack,
    state_type=State,
    public_type=views.Public,
    private_type=views.Private,
    prompt_args=rules.PROMPT_ARGS,
    set_up=rules.set_up,
    prompt=rules.prompt,
    apply=rules.apply,
    result=scoring.result,
    public=views.public,
    private=views.private,
    redeal=secrets.redeal,
    hidden=secrets.hidden,
    components=State.components,
    strategy=strategy.choose,
    lookahead=Lookahead(lookahead.far_enough, lookahead.worth),
    easy=Easy(attention=0.83),
    earnings=explaining.earnings,
    catalogue=explaining.catalogue,
    stage=lambda public: (public.round, public.rounds),
    minutes=(30, 60),
    weight=2,
)
