"""Petrichor. Rule numbers are those of `docs/games/petrichor.md`."""

from tableside_server.games.petrichor import (
    explaining,
    lookahead,
    rounds,
    rules,
    scoring,
    strategy,
    supply,
    turns,
    voting,
    weather,
)
from tableside_server.games.petrichor.state import ROUNDS, State
from tableside_server.kit import Easy, Lookahead, Option, make_game

GAME = make_game(
    State,
    "Petrichor",
    seats=(2, 5),
    options={
        "length": Option("short", tuple(ROUNDS)),
        "draft": Option(False, (False, True)),
        "field": Option("random", ("random", "first_game")),
    },
    prompt_args=rules.PROMPT_ARGS,
    rules=[rounds, turns, supply, voting, weather],
    set_up=rules.set_up,
    apply=rules.apply,
    result=scoring.result,
    strategy=strategy.choose,
    lookahead=Lookahead(lookahead.far_enough, lookahead.worth),
    easy=Easy(attention=0.83),
    earnings=explaining.earnings,
    catalogue=explaining.catalogue,
    stage=lambda public: (public.round, public.rounds),
    minutes=(30, 60),
    weight=2,
)
