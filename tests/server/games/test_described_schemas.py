"""What real clients are sent in whole games fits the schemas that `describe` gives them."""

import json
from random import Random

import pytest
from jsonschema import Draft202012Validator

from tableside_server.kit.registry import installed_games
from tableside_server.kit.schemas import event_schema, move_schema, prompt_schema
from tests.support.peer import catch_up

OURS = ["cryptic-nature", "hiizuru", "petrichor", "story-of-stories"]
WHISPERERS = ["petrichor", "story-of-stories"]
OPTIONS = {"petrichor": {"draft": True}}


def check(schema, tag, values):
    """Validate each against its own branch, since trying every branch takes many times longer."""
    branches = {}
    for choice in schema["anyOf"]:
        (name,) = schema["$defs"][choice["$ref"].rpartition("/")[2]]["properties"][tag]["enum"]
        branches[name] = Draft202012Validator(choice | {"$defs": schema["$defs"]})
    for value in {json.dumps(value): value for value in values}.values():
        branches[value[tag]].validate(value)

    whole, fullest = Draft202012Validator(schema), max(values, key=len)
    whole.validate(fullest)
    assert not whole.is_valid(fullest | {tag: "made_up"})
    assert not whole.is_valid(fullest | {"extra": 1})
    for name in fullest.keys() - {"only_for"}:
        assert not whole.is_valid({key: it for key, it in fullest.items() if key != name})


@pytest.mark.parametrize("game", OURS)
async def test_a_whole_game_fits_what_describe_says(served, game):
    players = await served.started_table(game, 2, options=OPTIONS.get(game, {}))
    described, rng = await players[0].ok("describe", game=game), Random(1)
    prompts = []
    while waiting := players[0].table["waiting"]:
        prompts += [dict(player.prompt) for player in players if player.prompt]
        mover = players[waiting[0]]
        await mover.ok("move", **mover.answer(rng.randrange(len(mover.prompt["moves"]))))
        await catch_up([player for player in players if player is not mover])
    patches = [patch for player in players for patch in player.pushes("patch")]
    events = [event for patch in patches for event in patch["events"]]
    assert events[-1] == {"event": "finished"}
    revealed = await players[0].ok("history", everything=True)
    events += [event for step in revealed["steps"] for event in step["events"]]
    assert any("only_for" in event for event in events) == (game in WHISPERERS)

    check(described["event_schema"], "event", events)
    check(described["move_schema"], "action", [it for each in prompts for it in each["moves"]])
    shortened = {repr(it["args"]) + it["key"]: it | {"moves": it["moves"][:1]} for it in prompts}
    check(described["prompt_schema"], "key", shortened.values())


@pytest.mark.parametrize("game", OURS)
def test_our_games_leave_nothing_undeclared(game):
    for build in move_schema, event_schema, prompt_schema:
        assert '"additionalProperties": true' not in json.dumps(build(installed_games()[game]))
