"""The ledger's figures, for Prometheus."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from secondmark.records.evidence import Verdict
from secondmark.records.published import Grade
from secondmark.scheduler.ledger import Ledger, batch_key
from secondmark.scheduler.spec import QUEUES, workers_by_queue
from secondmark.scheduler.totals import TOTALS

_COUNTERS = {
    "calls": "Model calls paid for.",
    "retries": "Model calls that failed and were put off for another try.",
    "jail_failures": "Runs that failed through a fault of the jail, not of the program.",
    "results": "Distinct problems solved, and answers graded.",
    "reviews": "Results that need a person's review.",
}


class LedgerMetrics(Collector):
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def collect(self) -> list[Metric]:
        """Raises FleetError at once if Redis is away, so that a scrape fails and does not time out."""
        return self._ledger.patiently(lambda: [*self._totals(), *self._queues(), *self._fleet()], 0)

    def _totals(self) -> Iterator[Metric]:
        totals = Counter({name.decode(): int(count) for name, count in self._ledger.redis.hgetall(TOTALS).items()})
        for name, meaning in _COUNTERS.items():
            yield CounterMetricFamily(f"secondmark_{name}", meaning, totals[name])
        labelled = {
            ("tokens", "kind", "Tokens paid for."): {kind: f"{kind}_tokens" for kind in ("prompt", "completion")},
            ("verdicts", "verdict", "Distinct problems solved."): {v: f"verdict:{v}" for v in get_args(Verdict)},
            ("grades", "grade", "Answers graded."): {grade: f"grade:{grade}" for grade in get_args(Grade)},
        }
        for (name, label, meaning), fields in labelled.items():
            family = CounterMetricFamily(f"secondmark_{name}", meaning, labels=[label])
            for value, field in fields.items():
                family.add_metric([value], totals[field])
            yield family
        yield _gauge("review_rate", "Reviews over results, in all.", totals["reviews"] / (totals["results"] or 1))

    def _queues(self) -> Iterator[Metric]:
        redis = self._ledger.redis
        lengths: dict[str, float] = dict.fromkeys(QUEUES, 0)
        ages = dict(lengths)
        seconds, microseconds = redis.time()
        for name in map(bytes.decode, redis.hkeys("sm:passed")):
            queue, sent = name.partition(":")[0].split(".")[1], f"sm:sent:{name}"
            lengths[queue] += redis.zcard(sent)
            for _, oldest in redis.zrange(sent, 0, 0, withscores=True):
                ages[queue] = max(ages[queue], seconds + microseconds / 1e6 - oldest)
        yield _by_queue("queue_length", "Tasks sent that no worker has taken.", lengths)
        yield _by_queue("queue_age_seconds", "How long the oldest of them has waited since it was last sent.", ages)

    def _fleet(self) -> Iterator[Metric]:
        ledger, redis = self._ledger, self._ledger.redis
        running, sources = ([name.decode() for name in redis.smembers(key)] for key in ("sm:running", "sm:sources"))

        def total(command: str, keys: list[str]) -> int:
            with redis.pipeline(transaction=False) as pipe:
                for key in keys:
                    pipe.execute_command(command, key)
                return sum(pipe.execute())

        yield _gauge("batches_running", "Batches and single requests that are running.", len(running))
        for name, part, meaning in (
            ("jobs_pending", "pending", "Problems, or chunks of them, that running batches have yet to begin."),
            ("calls_waiting", "ready", "Model calls waiting for room under the fleet's limits."),
        ):
            yield _gauge(name, meaning, total("ZCARD", [batch_key(batch, part) for batch in running]))
        flying = total("SCARD", [f"sm:s:{source}:flying" for source in sources])
        yield _gauge("calls_in_flight", "Model calls in flight.", flying)
        yield _by_queue("workers", "Worker processes.", workers_by_queue(ledger))
        yield _gauge("redis_memory_ratio", "The share of maxmemory in use; 0 if there is none.", ledger.memory_share())


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"secondmark_{name}", meaning, value)


def _by_queue(name: str, meaning: str, values: Mapping[Any, float]) -> Metric:
    family = GaugeMetricFamily(f"secondmark_{name}", meaning, labels=["queue"])
    for queue, value in values.items():
        family.add_metric([queue], value)
    return family
