"""Story of Stories. Rule numbers are those of `docs/games/story-of-stories.md`."""

from tableside_server.games.story_of_stories import (
    explaining,
    lookahead,
    prompts,
    rules,
    secrets,
    strategy,
)
from tableside_server.games.story_of_stories.state import LAST_SPACE, State
from tableside_server.kit import Easy, Lookahead, Option, make_game

GAME = make_game(
    State,
    "Story of Stories",
    seats=(2, 4),
    options={"storm": Option("free", ("free", "action"))},
    prompt_args=prompts.PROMPT_ARGS,
    set_up=rules.set_up,
    prompt=prompts.prompt,
    apply=rules.apply,
    result=rules.result,
    redeal=secrets.redeal,
    strategy=strategy.choose,
    takes_offer=strategy.wants_storm,
    lookahead=Lookahead(lookahead.far_enough, lookahead.worth),
    easy=Easy(attention=0.6),
    earnings=explaining.earnings,
    catalogue=explaining.catalogue,
    stage=lambda public: (min(public.space, LAST_SPACE), LAST_SPACE),
    minutes=(15, 30),
    weight=1,
)
