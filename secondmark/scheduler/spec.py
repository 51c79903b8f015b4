"""What a batch tells the workers, and what a worker tells the fleet. Neither holds a URL or a key."""

from collections import Counter
from functools import lru_cache
from typing import Literal, get_args

from secondmark.judging.policy import Policy
from secondmark.llm.calls import Models
from secondmark.records.base import Record
from secondmark.records.rows import Job
from secondmark.scheduler.ledger import Ledger

Queue = Literal["model", "reduce", "jail"]
QUEUES: tuple[Queue, ...] = get_args(Queue)


class Spec(Record):
    """All that a batch's results depend on, apart from its rows."""

    job: Job
    tenant: str
    source: str
    """A digest of the endpoint, or of the replies to replay; empty with neither."""
    replay: bool
    jail: str
    """A digest of the jail's limits, so that a program runs again once they change."""
    policy: Policy
    models: Models


@lru_cache(maxsize=64)
def read_spec(stored: bytes) -> Spec:
    return Spec.model_validate_json(stored)


class Presence(Record):
    name: str
    queue: Queue
    source: str | None = None
    model: str | None = None
    verifier_model: str | None = None
    auditor_model: str | None = None
    jail: str | None = None
    concurrency: int | None = None
    rpm: int | None = None
    tpm: int | None = None


def live_workers(ledger: Ledger) -> list[Presence]:
    return [Presence.model_validate_json(about) for about in ledger.do("workers") if about]


def workers_by_queue(ledger: Ledger) -> dict[Queue, int]:
    counts = Counter(worker.queue for worker in live_workers(ledger))
    return {queue: counts[queue] for queue in QUEUES}


def nobody_on(queues: list[Queue]) -> str:
    return f"No worker is listening on the {' or '.join(queues)} queue. Start `secondmark worker`."
