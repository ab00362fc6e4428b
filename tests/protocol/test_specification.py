"""The specification, checked against the running server."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from tableside_protocol.errors import ErrorCode
from tableside_protocol.messages import PUSHES, REPLIES, Ok
from tableside_protocol.requests import REQUEST_TYPES
from tableside_server.bots.simulation import play_games
from tableside_server.kit.registry import installed_games

ROOT = Path(__file__).parents[2]
SPECIFICATION = (ROOT / "protocol" / "README.md").read_text("utf-8")


def elided(actual, shown):
    """`actual`, with "…" wherever the specification has it."""
    if isinstance(actual, dict) and isinstance(shown, dict):
        return {key: elided(value, shown.get(key)) for key, value in actual.items()}
    if isinstance(actual, list) and isinstance(shown, list) and len(actual) == len(shown):
        return [elided(*pair) for pair in zip(actual, shown, strict=True)]
    return "…" if shown == "…" else actual


async def test_the_exchange_is_real(served, use_seed):
    use_seed(3)  # One where seat 0 leads.
    peer = await served.connect("json")
    lines = re.search(r"```jsonl\n(.*?)```", SPECIFICATION, re.DOTALL)[1].splitlines()
    assert len(lines) > 10
    for line in lines:
        if line.startswith(">"):
            await peer.socket.send(line[2:])
        elif line.startswith("<"):
            shown = json.loads(line[2:])
            assert elided(await peer.receive(), shown) == shown


def test_every_request_is_listed_with_its_fields_and_every_error_code_too():
    for kind, request in REQUEST_TYPES.items():
        fields = re.search(rf"^\| `{kind}` \|([^|]*)\|", SPECIFICATION, re.MULTILINE)[1]
        assert ["id", *re.findall(r"\w+", fields), "once"] == list(request.__struct_fields__)
    for code in get_args(ErrorCode):
        assert f"| `{code}` |" in SPECIFICATION


def test_every_reply_and_push_is_listed_with_its_fields():
    for kind in REQUEST_TYPES:
        carried = re.search(rf"^\| `{kind}` \|[^|]*\|([^|]*)\|", SPECIFICATION, re.MULTILINE)[1]
        assert ("type", "id", *re.findall(r"\w+", carried)) == REPLIES.get(
            kind, Ok
        ).__struct_fields__
    for kind, push in PUSHES.items():
        assert f'| `{{type: "{kind}", {", ".join(push.__struct_fields__)}}}` |' in SPECIFICATION


@pytest.mark.parametrize("game", installed_games().values(), ids=installed_games())
def test_a_games_page_has_its_views_prompts_moves_and_events(game):
    page = (ROOT / "docs" / "games" / f"{game.id}.md").read_text("utf-8")
    page = page.partition("## For client authors")[2]
    for field in game.public_type.__struct_fields__ + game.private_type.__struct_fields__:
        assert re.search(rf"[{{ ]{field}[,:}}]", page), field
    for kind, _, name in (key.partition(".") for key in game.texts()):
        if kind in ("prompt", "move") or (kind == "event" and name in game.own_events):
            assert re.search(rf"`{name}[` ]", page), name
    for played in play_games(game, 3, ["random"], 3, seed=2):
        for event in played.events:
            if event["event"] in game.own_events:
                listed = re.findall(rf"`{event['event']}\b ?{{?([\w, ]*)}}?`", page)[-1]
                assert event.keys() <= {"event", *listed.split(", ")}, event
