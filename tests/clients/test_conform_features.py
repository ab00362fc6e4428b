"""`conform server` by feature: choosing the checks, and proof that they can fail."""

import re
from dataclasses import replace

import msgspec
import pytest

from tableside_client.address import Address
from tableside_client.conformance.fitting import fits
from tableside_client.conformance.server_features import BY_FEATURE, UNNAMED
from tableside_client.conformance.server_runner import check_server
from tableside_protocol import night_requests, requests
from tableside_server.handlers import greeting, router
from tableside_server.kit import Result, ScoreLine
from tableside_server.tables import door, outline
from tests.support import in_process
from tests.support.showdown import SHOWDOWN


@pytest.fixture
async def check(served, capsys):
    """Call it to check a server with one short game. It returns all that is printed."""
    served.games = {SHOWDOWN.id: SHOWDOWN}
    await served.restart(notify_hosts=(served.url,))

    async def run(**choice):
        passed = await check_server(Address.parse(served.url), None, **choice)
        out = capsys.readouterr().out
        assert passed == out.endswith(" 0 failed\n")
        return out

    return run


def test_every_feature_has_checks():
    assert BY_FEATURE.keys() - UNNAMED == {*greeting.FEATURES, "notify", "programs"}


async def test_features_are_chosen_and_one_that_is_missing_fails(served):
    command = ["conform", "server", served.url, "--feature", "chat", "--feature", "notify"]
    code, out, _ = await in_process.run(*command)
    assert (code, out.splitlines()[-1]) == (1, "2 passed, 1 failed")
    assert "FAIL  notify: the server has it\n" in out
    assert re.search("^skip  features that were not chosen: breakdown, careful, clock,", out, re.M)
    code, out, _ = await in_process.run(
        "conform", "server", served.url, "--core", "--only", "table"
    )
    assert (code, out.splitlines()[-1]) == (0, "2 passed, 0 failed")


@pytest.mark.parametrize("side", [["server", "127.0.0.1:1"], ["client", "true"]])
def test_an_unknown_feature_is_refused_with_the_choices(side):
    code, out, err = in_process.call("conform", *side, "--feature", "juggling")
    assert (code, out) == (1, "")
    assert re.search("no checks for 'juggling'. Choose from .*once", err)


def ignoring(kind, **fields):
    """The server takes those fields of a request to have those values, whatever was sent."""

    def breaks(monkeypatch):
        real = router.Router.start

        def start(self, viewer, request, *rest, **more):
            if isinstance(request, kind):
                request = msgspec.structs.replace(request, **fields)
            real(self, viewer, request, *rest, **more)

        monkeypatch.setattr(router.Router, "start", start)

    return breaks


def replying(kind, **fields):
    def breaks(monkeypatch):
        real = router.OTHERS[kind]

        async def handler(*args):
            return await real(*args) | fields

        monkeypatch.setitem(router.OTHERS, kind, handler)

    return breaks


def patching(module, name, value):
    return lambda monkeypatch: monkeypatch.setattr(module, name, value)


ANYTHING = {"type": "object"}
SCHEMAS = dict.fromkeys(["move_schema", "event_schema", "prompt_schema"], ANYTHING)
NO_SEATS = ANYTHING | {"properties": {"seat": {"type": "string"}}}


@pytest.mark.parametrize(
    ("feature", "breaks", "complaint"),
    [
        ("careful", ignoring(requests.Move, if_undoable=None), "A final move was made"),
        ("chat", ignoring(requests.Chat, text="Hm"), "The line came as"),
        ("clock", ignoring(requests.Pause, paused=False), "Paused, the clock is"),
        ("devices", replying(requests.Devices, has_recovery_key=False), "`has_recovery_key`"),
        ("fairness", patching(outline, "commitment", lambda _: "0" * 64), "not the one"),
        ("hints", ignoring(requests.Create, hints=True), "`hint` with {} got `ok`"),
        ("history", ignoring(requests.History, after=None), "Steps up to `after` came again"),
        ("home", replying(requests.Seen, since=None), "`since` is None"),
        ("hosting", ignoring(requests.Resize, seats=3), "`resize` with .* got `ok`"),
        ("labels", patching(outline, "labelled", list), "is blank"),
        ("moderation", ignoring(requests.FreeSeat, ban=None), "`join` with .* got `ok`"),
        ("nights", ignoring(night_requests.SetNight, open=None), "`night_patch` did not come"),
        ("notify", ignoring(requests.Notify, webhook=None), "`notify` with .* got `ok`"),
        ("once", ignoring(requests.Create, once=None), "A repeat made another table"),
        ("passwords", patching(door, "admit", lambda *_: None), "rather than `wrong_password`"),
        ("programs", ignoring(requests.OfferBot, note=None), "lists its note as"),
        ("proposals", ignoring(requests.Join, take_back=None), "`take_back: false` got"),
        ("schemas", replying(requests.Describe, **SCHEMAS), "`move_schema` allows"),
        ("schemas", replying(requests.Describe, **SCHEMAS | {"event_schema": NO_SEATS}), "refuses"),
        ("seating", patching(outline, "invited", lambda _: []), "`table.invited` lacks"),
        ("slow", ignoring(requests.Vote, agree=True), "After `agree: False`"),
        ("take_backs", ignoring(requests.Create, take_backs=True), "`propose` with .* got `ok`"),
    ],
    ids=lambda value: value if value in BY_FEATURE else "",
)
async def test_a_broken_feature_fails_its_check(check, monkeypatch, feature, breaks, complaint):
    breaks(monkeypatch)
    out = await check(features=[feature])
    assert re.search(f"FAIL  {feature}: .*\n +.*{complaint}", out), out


async def test_a_breakdown_that_does_not_add_up_fails(served, check):
    def result(state):
        return None if state.rounds_left else Result([0], [1, 0], [ScoreLine("dice", [2, 0])])

    served.games[SHOWDOWN.id] = replace(SHOWDOWN, result=result)
    out = await check(features=["breakdown"])
    assert re.search(r"FAIL  breakdown: .*\n +showdown has \[2, 0\] for \[1, 0\]", out), out


@pytest.mark.parametrize(
    ("schema", "fitting", "unfitting"),
    [
        ({"type": ["integer", "null"]}, None, True),
        ({"enum": [1]}, 1, True),
        ({"$ref": "#/$defs/a", "$defs": {"a": {"const": "x"}}}, "x", "y"),
        ({"anyOf": [{"type": "string"}, {"type": "array"}]}, [], {}),
        ({"required": ["a"]}, {"a": 1}, {}),
        ({"properties": {"a": True}, "additionalProperties": False}, {"a": 1}, {"b": 1}),
        ({"prefixItems": [{"type": "string"}], "items": {"type": "integer"}}, ["a", 1], ["a", "b"]),
    ],
)
def test_a_value_is_compared_with_a_schema(schema, fitting, unfitting):
    assert (fits(fitting, schema), fits(unfitting, schema)) == (True, False)
