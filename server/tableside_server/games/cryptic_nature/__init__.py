"""Cryptic Nature. Rule numbers are those of `docs/games/cryptic-nature.md`."""

from tableside_server.games.cryptic_nature import (
    explaining,
    lookahead,
    rounds,
    rules,
    scoring,
    secrets,
    strategy,
)
from tableside_server.games.cryptic_nature.state import State
from tableside_server.kit import Easy, Lookahead, make_game

GAME = make_game(
    State,
    "Cryptic Nature",
    seats=(2, 4),
    prompt_args=rules.PROMPT_ARGS,
    rules=rules.MODULES,
    set_up=rounds.new_game,
    carry_on=rules.carry_on,
    prompt=rules.prompt,
    result=scoring.result,
    redeal=secrets.redeal,
    hidden=secrets.hidden,
    strategy=strategy.choose,
    lookahead=Lookahead(lookahead.far_enough, lookahead.worth),
    easy=Easy(attention=0.82),
    earnings=explaining.earnings,
    catalogue=explaining.catalogue,
    stage=lambda public: (public.round, public.last_round),
    minutes=(45, 90),
    weight=3,
)
