"""Points, ratings and the files that hold them."""

import csv
import io
import json
from types import SimpleNamespace

import pytest

from tableside_protocol.view import Result
from tableside_server.tables.glances import _points
from tableside_server.tables.record import Record, Seat
from tests.support.nights import attendee, open_night, seat
from tests.support.served import GAMES


@pytest.mark.parametrize(
    ("game", "seats", "result", "expected"),
    [
        ("showdown", "gggg", Result([1], [5, 90, 7, 6]), [0, 100, 67, 33]),
        ("showdown", "ggg", Result([0, 1], [5, 5, 1]), [75, 75, 0]),
        ("showdown", "ggg", Result([2], [5, 5, 5]), [25, 25, 100]),
        ("showdown", "gbg", Result([1], [5, 9, 1]), [100, None, 0]),
        ("showdown", "gbb", Result([0], [9, 1, 1]), [None] * 3),
        ("showdown", "ggg", Result([1], [9, 5, 1], resigned=[0]), [0, 100, 50]),
        ("hiizuru", "ggb", Result([0, 1, 2], [3, 1, 0]), [75, 75, None]),
        ("hiizuru", "ggg", Result([], [3, 1, 0], resigned=[1]), [25, 0, 25]),
    ],
)
def test_a_game_gives_the_share_of_guests_beaten(game, seats, result, expected):
    seated = [Seat("x", guest=str(at) if kind == "g" else None) for at, kind in enumerate(seats)]
    record = Record(game, {}, False, seated, result=result)
    assert _points(GAMES[game], record, SimpleNamespace(result=result)) == expected


async def test_a_resignation_shows_and_a_game_that_was_ended_counts_for_nobody(served):
    code, olga, (ann, bo) = await open_night(served)
    await seat(olga, [ann, bo])
    await ann.ok("resign")
    table = await seat(olga, [ann, bo])
    await olga.ok("run_table", night=code, table=table, action="end")
    assert olga.night["round"] == 2
    assert olga.night["standings"] == {
        ann.guest: {"rating": 25, "games": 1, "wins": 0, "resigned": 1},
        bo.guest: {"rating": 75, "games": 1, "wins": 1, "resigned": 0},
    }


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('=HYPERLINK("x")', '\'=HYPERLINK("x")'),
        (" +1", "'+1"),
        ("\uff1d1+1", "'\uff1d1+1"),
        ("@Ann", "'@Ann"),
        ("007", "'007"),
        ("May 1", "'May 1"),
        ("true", "'true"),
        ("a;=b()", "a;'=b()"),
        ('Zoë "Z", 山田', 'Zoë "Z", 山田'),
    ],
)
async def test_a_name_stays_text_in_a_spreadsheet_and_as_it_is_in_json(served, name, cell):
    code, olga, (bo,) = await open_night(served, 1)
    await seat(olga, [await attendee(served, name, code), bo], name=name)
    await bo.ok("resign")

    async def export(kind):
        return (await bo.ok("export_night", night=code, format=kind))["text"]

    files = [(await export(kind)).encode() for kind in ("results.csv", "standings.csv")]
    results, standings = ([*csv.DictReader(io.StringIO(it.decode("utf-8-sig")))] for it in files)
    assert all(file.startswith(b"\xef\xbb\xbf") for file in files)
    assert results[0]["name"] == results[0]["table_name"] == standings[0]["name"] == cell
    assert [(row["won"], row["resigned"], row["points"]) for row in results] == [
        ("True", "False", "100"),
        ("False", "True", "0"),
    ]
    assert json.loads(await export("json"))["standings"][0]["name"] == name.strip()
