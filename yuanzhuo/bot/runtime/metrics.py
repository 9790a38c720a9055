"""The counters and the queues in Prometheus's text format."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from yuanzhuo.bot.runtime.counters import Counters
from yuanzhuo.storage.backlogs import Queue


@dataclass(eq=False)
class Reading(Collector):
    counters: Counters
    model_counts: Mapping[str, int]
    queues: Mapping[str, Queue]

    def page(self) -> tuple[bytes, str]:
        """With its content type."""
        registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)
        return generate_latest(registry), CONTENT_TYPE_LATEST

    def collect(self) -> Iterator[Metric]:
        counts = asdict(self.counters)
        yield GaugeMetricFamily(
            "yuanzhuo_last_poll_timestamp_seconds", "last poll", counts.pop("last_poll_at")
        )
        for name, count in {**counts, **self.model_counts}.items():
            yield CounterMetricFamily(f"yuanzhuo_{name}", name.replace("_", " "), count)
        for name, (waiting, oldest_at) in self.queues.items():
            yield GaugeMetricFamily(f"yuanzhuo_{name}_waiting", f"rows waiting in the {name}", waiting)
            age = time.time() - oldest_at if oldest_at else 0
            yield GaugeMetricFamily(f"yuanzhuo_{name}_oldest_seconds", f"longest wait in the {name}", age)
