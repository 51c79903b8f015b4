"""What the routes share: the clients, the pools, and the counts of what was decided in this process."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Annotated, Any, NamedTuple, TypeVar

from fastapi import Depends, Request

from secondmark.api.parameters import Chosen
from secondmark.api.thread_pools import ThreadPool
from secondmark.api.watching import Watcher
from secondmark.client import Client
from secondmark.errors import FleetError
from secondmark.records.results import Result
from secondmark.records.rows import Job
from secondmark.scheduler.batch import Batch
from secondmark.scheduler.totals import add_counts, counts_of

T = TypeVar("T")

_QUEUE_SECONDS = 5.0
_COUNTING_SECONDS = 5.0


class Service:
    def __init__(self, client: Client, *, upload_bytes: int, wait_seconds: float) -> None:
        self.settings, self.ledger = client.settings, client.fleet.ledger
        self.upload_bytes, self.wait_seconds = upload_bytes, wait_seconds
        self._pools = (
            ThreadPool("deciding", 16),
            ThreadPool("reading", 16, _QUEUE_SECONDS),
            ThreadPool("submitting", 16, _QUEUE_SECONDS),
            ThreadPool("monitoring", 4, _QUEUE_SECONDS),
            ThreadPool("files", 2),
            ThreadPool("watching", 1),
        )
        self.deciding, self.reading, self.submitting, self.monitoring, self.files, watching = self._pools
        self.watcher = Watcher(self.ledger, watching)
        self._counts: Counter[str] = Counter()
        # Checking settings takes several times as long as a keyed grade.
        self.client = lru_cache(1024)(lambda tenant, chosen=(): client.using(tenant=tenant, **dict(chosen)))

    async def decide(self, job: Job, row: Mapping[str, Any], chosen: Chosen) -> Result | None:
        """The row's result if it needs no model. Redis is not touched."""
        result: Result | None = await self.deciding(lambda: self.client(None, chosen).unaided(job, row))
        if result is not None:
            self._counts.update(counts_of([result.judgement]))
        return result

    async def store_counts(self) -> None:
        """Add them to the fleet's, so that every server reports the same totals."""
        counts, self._counts = self._counts, Counter()
        try:
            if counts:
                await self.monitoring(partial(add_counts, self.ledger, counts))
        except FleetError:
            self._counts.update(counts)

    async def keep_counting(self) -> None:
        with suppress(asyncio.CancelledError):
            while True:
                await asyncio.sleep(_COUNTING_SECONDS)
                await self.store_counts()
        await self.store_counts()

    def close(self) -> None:
        for pool in self._pools:
            pool.close()


class _Caller(NamedTuple):
    service: Service
    tenant: str

    def client(self, chosen: Chosen = ()) -> Client:
        return self.service.client(self.tenant, chosen)

    async def on_batch(self, batch_id: str, action: Callable[[Batch], T], pool: ThreadPool | None = None) -> T:
        """Raises UnknownBatchError unless the batch is this tenant's."""
        return await (pool or self.service.reading)(lambda: action(self.client().batch(batch_id)))


async def _caller(request: Request) -> _Caller:
    return _Caller(request.app.state.service, request.user)


Caller = Annotated[_Caller, Depends(_caller)]
