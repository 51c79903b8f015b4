"""Adding results to the fleet's running totals, which its metrics give."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress

from secondmark.errors import UnknownBatchError
from secondmark.records.results import Judgement
from secondmark.scheduler.batch import Batch
from secondmark.scheduler.ledger import Ledger

TOTALS = "sm:metrics"


def counts_of(judgements: Iterable[Judgement]) -> Counter[str]:
    """What they add to the totals."""
    counts: Counter[str] = Counter()
    for (grade, verdict, review), rows in Counter((j.grade, j.verdict, j.needs_review) for j in judgements).items():
        counts.update(
            {f"grade:{grade}" if grade else f"verdict:{verdict}": rows, "results": rows, "reviews": rows * review}
        )
    return counts


def count_ended_batches(ledger: Ledger) -> None:
    """A row's grade rests on its question and its work, which are decided apart. So grades are counted from results."""
    while batch_id := ledger.patiently(lambda: ledger.redis.spop("sm:uncounted")):
        with suppress(UnknownBatchError):
            if (batch := Batch(ledger, batch_id.decode(), None)).spec.job == "grade":
                add_counts(ledger, counts_of(result.judgement for some in batch.finished() for result in some))


def add_counts(ledger: Ledger, counts: Mapping[str, int]) -> None:
    with ledger.redis.pipeline() as pipe:
        for name, count in counts.items():
            pipe.hincrby(TOTALS, name, count)
        ledger.patiently(pipe.execute, 0)
