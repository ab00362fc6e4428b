"""Story of Stories. Rule numbers are those of `docs/games/story-of-stories.md`."""

from importlib.resources import files

from tableside_server.games.story_of_stories import (
    explaining,
    lookahead,
    prompts,
    rules,
    secrets,
    strategy,
    views,
)
from tableside_server.games.story_of_stories.state import LAST_SPACE, Pack, State
from tableside_server.kit import Easy, Game, Lookahead, Option

GAME = Game(
    id="story-of-stories",
    title="Story of Stories",
    min_seats=2,
    max_seats=4,
    options={"storm": Option("free", ("free", "action"))},
    files=files(__name__),
    pack_type=Pack,
    state_type=State,
    public_type=views.Public,
    private_type=views.Private,
    prompt_args=prompts.PROMPT_ARGS,
    set_up=rules.set_up,
    prompt=prompts.prompt,
    apply=rules.apply,
    result=rules.result,
    public=views.public,
    private=views.private,
    redeal=secrets.redeal,
    hidden=secrets.hidden,
    components=State.components,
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
