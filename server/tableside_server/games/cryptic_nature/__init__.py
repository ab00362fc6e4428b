"""Cryptic Nature. Rule numbers are those of `docs/games/cryptic-nature.md`."""

from importlib.resources import files

from tableside_server.games.cryptic_nature import (
    explaining,
    lookahead,
    rules,
    scoring,
    secrets,
    strategy,
    views,
)
from tableside_server.games.cryptic_nature.pack import Pack
from tableside_server.games.cryptic_nature.state import State
from tableside_server.kit import Easy, Game, Lookahead

GAME = Game(
    id="cryptic-nature",
    title="Cryptic Nature",
    min_seats=2,
    max_seats=4,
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
    easy=Easy(attention=0.82),
    earnings=explaining.earnings,
    catalogue=explaining.catalogue,
    stage=lambda public: (public.round, public.last_round),
    minutes=(45, 90),
    weight=3,
)
