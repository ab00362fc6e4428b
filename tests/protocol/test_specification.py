"""The specification, checked against the running server."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from tableside_protocol.errors import ErrorCode
from tableside_protocol.messages import PUSHES, REPLIES, Ok
from tableside_protocol.requests import REQUEST_TYPES
from tableside_protocol.view import TableView
from tableside_server.bots.simulation import play_games
from tableside_server.handlers.greeting import FEATURES
from tableside_server.kit.registry import installed_games
from tests.support.showdown import SHOWDOWN

ROOT = Path(__file__).resolve().parents[2]
CORE = (ROOT / "protocol" / "README.md").read_text("utf-8")
FEATURE_PAGES = sorted(ROOT.glob("protocol/features/*.md"))
PAGES = [*ROOT.glob("protocol/*.md"), *FEATURE_PAGES]
SPECIFICATION = "\n".join(page.read_text("utf-8") for page in PAGES)
REQUEST_TABLES = "".join(re.findall(r"Its `ok` carries \|\n((?:\|.*\n)+)", SPECIFICATION))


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
    lines = re.search(r"```jsonl\n(.*?)```", CORE, re.DOTALL)[1].splitlines()
    assert len(lines) > 10
    for line in lines:
        if line.startswith(">"):
            await peer.socket.send(line[2:])
        elif line.startswith("<"):
            shown = json.loads(line[2:])
            assert elided(await peer.receive(), shown) == shown


def rows_of(kind, column):
    """A request's fields (0) or its reply's (1), as a list for each page that gives some."""
    rows = re.findall(rf"^\| `{kind}` \|([^|\n]*)\|([^|\n]*)\|$", REQUEST_TABLES, re.MULTILINE)
    assert rows, kind
    return [re.findall(r"\w+", row[column]) for row in rows]


def assert_each_is_listed_once_and_in_order(rows, fields):
    assert sorted(name for row in rows for name in row) == sorted(fields)
    for row in rows:
        assert row == [name for name in fields if name in row]


def test_every_request_is_listed_with_its_fields_and_every_error_code_too():
    assert set(re.findall(r"^\| `(\w+)`", REQUEST_TABLES, re.MULTILINE)) == set(REQUEST_TYPES)
    for kind, request in REQUEST_TYPES.items():
        rows = [["id", "once"], *rows_of(kind, 0)]
        assert_each_is_listed_once_and_in_order(rows, request.__struct_fields__)
    for code in get_args(ErrorCode):
        assert f"| `{code}` |" in SPECIFICATION


def test_every_reply_and_push_is_listed_with_its_fields():
    for kind in REQUEST_TYPES:
        rows = [["type", "id"], *rows_of(kind, 1)]
        assert_each_is_listed_once_and_in_order(rows, REPLIES.get(kind, Ok).__struct_fields__)
    for kind, push in PUSHES.items():
        assert f'| `{{type: "{kind}", {", ".join(push.__struct_fields__)}}}` |' in SPECIFICATION


def test_every_field_of_a_table_and_each_of_its_own_events_is_there():
    for field in TableView.__struct_fields__:
        assert re.search(rf"`table\.{field}`|^\{{table: .*\b{field}\b", SPECIFICATION, re.M), field
    for key in SHOWDOWN.texts():
        kind, _, name = key.partition(".")
        if kind == "event" and name not in SHOWDOWN.own_events:
            assert re.search(rf"`{name}[` ]", SPECIFICATION), name


def test_every_feature_has_a_page_and_the_core_lists_them_all():
    pages = {page.stem for page in FEATURE_PAGES}
    assert {*FEATURES, "notify", "programs"} <= pages
    assert set(re.findall(r"^\| \[.*\]\(features/(\w+)\.md\) \|", CORE, re.MULTILINE)) == pages


def test_every_link_within_or_into_the_specification_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *PAGES]:
        for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
            target = (page.parent / path).resolve() if path else page
            if page in PAGES or target.is_relative_to(ROOT / "protocol"):
                assert target.exists(), (page, path)
                assert not anchor or anchor in anchors(target), (page, path, anchor)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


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
