"""Health and metrics."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest

from secondmark import __version__
from secondmark.api.service import Caller
from secondmark.errors import FleetError
from secondmark.records.base import Record
from secondmark.scheduler.batch import REFUSE_AT
from secondmark.scheduler.ledger import Ledger
from secondmark.scheduler.metrics import LedgerMetrics
from secondmark.scheduler.spec import Queue, nobody_on, workers_by_queue
from secondmark.settings import Settings

router = APIRouter(tags=["Monitoring"])


class Health(Record):
    status: Literal["ok"]
    version: str
    workers: dict[Queue, int]
    """Processes listening on each queue."""
    warnings: list[str]
    """The ways in which Redis is set up to lose work."""


def needed_queues(settings: Settings) -> list[Queue]:
    queues: list[Queue] = ["reduce"]
    if settings.model:
        queues += ["model"] if settings.no_verifier else ["model", "jail"]
    return queues


def _health(ledger: Ledger, settings: Settings) -> Health:
    ledger.check()  # It does not wait, as the rest would, for a Redis that has gone.
    workers = workers_by_queue(ledger)
    if absent := [queue for queue in needed_queues(settings) if not workers[queue]]:
        raise FleetError(nobody_on(absent))
    if ledger.memory_share() > REFUSE_AT:
        raise FleetError("Redis is too full to take new work. Delete finished batches, or raise its maxmemory.")
    return Health(status="ok", version=__version__, workers=workers, warnings=ledger.risks())


@router.get("/health")
async def health(caller: Caller) -> Health:
    """Whether new work can be taken and done. If not, 503 with the cause."""
    service = caller.service
    return await service.monitoring(lambda: _health(service.ledger, service.settings))


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(caller: Caller) -> PlainTextResponse:
    """The whole fleet's figures, for Prometheus. They name no tenant and no batch."""
    service = caller.service
    await service.store_counts()
    text = await service.monitoring(lambda: generate_latest(LedgerMetrics(service.ledger)))
    return PlainTextResponse(text, media_type="text/plain; version=0.0.4")
