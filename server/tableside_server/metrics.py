"""What `/metrics` shows. Counting is done here, since the library's locks would slow each move."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sized
from itertools import accumulate

from prometheus_client import CollectorRegistry, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

_BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)


class Timings:
    def __init__(self) -> None:
        self._counts = [0] * (len(_BOUNDS) + 1)
        self._sum = 0.0

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_BOUNDS, seconds)] += 1
        self._sum += seconds

    def family(self, name: str, meaning: str) -> Metric:
        buckets = zip([*map(str, _BOUNDS), "+Inf"], accumulate(self._counts), strict=True)
        return HistogramMetricFamily(f"tableside_{name}_seconds", meaning, list(buckets), self._sum)


class Metrics:
    def __init__(self) -> None:
        self.moves = 0
        self.errors = Counter[str]()
        self.move_seconds, self.commit_seconds, self.lag_seconds = Timings(), Timings(), Timings()
        self.connections: Sized = ()
        self.tables: Sized = ()
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(namespace="tableside", registry=self._registry)

    def page(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("tableside_connections", "Open ones.", len(self.connections))
        yield GaugeMetricFamily("tableside_tables", "Those in memory.", len(self.tables))
        yield CounterMetricFamily("tableside_moves", "By people and by bots.", self.moves)
        errors = CounterMetricFamily("tableside_errors", "Refusals.", labels=["code"])
        for code, count in self.errors.items():
            errors.add_metric([code], count)
        yield errors
        yield self.move_seconds.family("move", "From reading a move to its reply.")
        yield self.commit_seconds.family("commit", "One transaction, for many tables.")
        yield self.lag_seconds.family("loop_lag", "How late a timer is, tried each second.")
