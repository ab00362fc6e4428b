import json

from tableside_client.address import Address
from tableside_client.loadtest.load import Load, Plan, Stats
from tableside_server.storage import queries
from tests.support import in_process


async def test_it_reports_the_moves_that_the_server_stored_and_leaves_no_game_open(served):
    flags = "--game", "showdown", "--tables", 3, "--seconds", 0.3, "--spectators", 2, "--json"
    status, out, _ = await in_process.run("loadtest", served.url, *flags)
    report = json.loads(out)
    assert (status, report["errors"], report["connections"]) == (0, 0, 12)
    assert report["moves"] == served.app.metrics.moves > 0
    assert 0 < report["p50_ms"] <= report["p99_ms"]
    assert await served.app.store.read(queries.every_table, finished_too=False) == []


async def test_a_server_that_goes_away_counts_as_errors(served):
    async with Load(Plan([Address.parse(served.url)], "showdown", 2, tables=2)) as load:
        await served.stop()
        stats = await load.play(0.2)
    assert (stats.errors.total(), stats.milliseconds(99)) == (2, None)


async def test_mistakes_get_one_line(served):
    for flags, cause in [(["--game", "chess"], "petrichor"), (["--seats", 9], "2 to 5 seats")]:
        status, _, said = await in_process.run("loadtest", served.url, *flags)
        assert (status, said.count("\n"), cause in said) == (1, 1, True)


def test_percentiles():
    stats = Stats([n / 1000 for n in range(200, 0, -1)])
    assert [stats.milliseconds(n) for n in (50, 99, 100)] == [100, 198, 200]
