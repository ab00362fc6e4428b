from random import Random

from prometheus_client.parser import text_string_to_metric_families

from tests.support.peer import finish


async def test_metrics_count_what_happened(served):
    players = await served.started_table()
    await players[0].refused("move", prompt=players[0].prompt["id"], move={"action": "fly"})
    await finish(players, Random(1))
    await served.wait(1)
    status, page = await served.get("/metrics")
    samples = [each for family in text_string_to_metric_families(page) for each in family.samples]
    assert status == 200
    assert all(sample.name.startswith("tableside_") for sample in samples)
    shown = {(s.name.removeprefix("tableside_"), *s.labels.values()): s.value for s in samples}
    assert shown["commit_seconds_count",] >= 6
    assert shown.items() >= {
        (("connections",), 3),
        (("tables",), 1),
        (("moves_total",), 6),
        (("errors_total", "illegal_move"), 1),
        (("move_seconds_bucket", "+Inf"), 6),
        (("loop_lag_seconds_count",), 1),
    }
