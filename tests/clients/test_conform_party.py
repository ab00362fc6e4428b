"""`conform server` on open answers and teams, with a game that has them and without."""

import re

import pytest

from tableside_client.address import Address
from tableside_client.conformance.server_runner import check_server
from tableside_protocol import requests
from tableside_server.kit import Number, Text
from tableside_server.tables import teams
from tests.clients.test_conform_features import ignoring, patching
from tests.support.parley import PARLEY
from tests.support.showdown import SHOWDOWN


async def check(served, capsys, games, *features):
    served.games.clear()
    served.games.update({game.id: game for game in games})
    await check_server(Address.parse(served.url), None, features=features)
    return capsys.readouterr().out


@pytest.mark.parametrize(("games", "passed"), [([PARLEY, SHOWDOWN], 8), ([SHOWDOWN], 3)])
async def test_it_checks_what_the_games_allow(served, capsys, games, passed):
    out = await check(served, capsys, games, "open_answers", "teams")
    assert out.endswith(f"{passed} passed, 0 failed\n"), out


@pytest.mark.parametrize(
    ("feature", "breaks", "complaint"),
    [
        ("open_answers", patching(Number, "read", lambda _, it: it), "-1.* got `ok`"),
        ("open_answers", patching(Text, "read", lambda _, it: it), "xxx.* got `ok`"),
        ("teams", ignoring(requests.SetTeam, seat=None), "`set_team` with .* got `ok`"),
        ("teams", patching(teams, "heard_by", lambda *given: given[-1]), "heard"),
    ],
)
async def test_a_broken_one_fails(served, capsys, monkeypatch, feature, breaks, complaint):
    breaks(monkeypatch)
    out = await check(served, capsys, [PARLEY], feature)
    assert re.search(f"FAIL  {feature}: .*\n +.*{complaint}", out), out
