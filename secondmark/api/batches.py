"""List, inspect, page through, cancel, retry and delete batches."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from pydantic import Field

from secondmark.api.failures import failures, json_response, worded
from secondmark.api.parameters import Budgets, Parameters
from secondmark.api.service import Caller
from secondmark.records.base import Record
from secondmark.records.published import GradeResult, SolveResult
from secondmark.scheduler.batch import Batch, BatchStatus, State

BatchId = Annotated[str, Path(alias="id")]

router = APIRouter(tags=["Batches"], responses=failures(422))


class Listing(Parameters):
    singles: bool = False
    """List single requests instead."""
    limit: int = Field(100, ge=1, le=1000)


class Batches(Record):
    batches: list[BatchStatus]
    """The newest first."""


class Paging(Parameters):
    cursor: int = Field(0, ge=0, le=10**12)
    """The `next` of the page before, which is the number of rows to pass over."""
    limit: int = Field(100, ge=1, le=1000)


class Page(Record):
    results: list[SolveResult | GradeResult]
    """In input order. A page ends early at the first row that is not ready, and so may be empty."""
    next: int | None
    """The cursor to ask with next; null after the last row."""
    state: State
    """If it is `paused` or `cancelled`, an empty page stays empty until the batch is retried."""


def shown(status: BatchStatus) -> BatchStatus:
    return status.model_copy(update={"cause": worded(status.cause)}) if status.cause else status


def accepted(status: BatchStatus) -> Response:
    return json_response(shown(status), 202, {"Location": f"/v1/batches/{status.id}"})


@router.get("/v1/batches")
async def list_batches(caller: Caller, query: Annotated[Listing, Query()]) -> Batches:
    """This token's batches."""
    found = await caller.service.reading(lambda: caller.client().batches(singles=query.singles, limit=query.limit))
    return Batches(batches=list(map(shown, found)))


@router.get("/v1/batches/{id}", responses=failures(404))
async def status(caller: Caller, batch_id: BatchId) -> BatchStatus:
    """How far a batch is, and why it has stalled or stopped."""
    return shown(await caller.on_batch(batch_id, Batch.status))


@router.get("/v1/batches/{id}/results", response_model=Page, responses=failures(404))
async def results(caller: Caller, batch_id: BatchId, query: Annotated[Paging, Query()]) -> Response:
    """A page of results. They can be read while the batch runs."""

    def read(batch: Batch) -> Response:
        # The state is read first, so that a stopped batch's page lacks nothing that had landed by then.
        state, page = batch.status().state, batch.page(query.cursor, query.limit)
        end = query.cursor + len(page)
        return json_response({"results": page, "next": end if end < batch.rows else None, "state": state})

    return await caller.on_batch(batch_id, read)


@router.post("/v1/batches/{id}/cancel", responses=failures(404))
async def cancel(caller: Caller, batch_id: BatchId) -> BatchStatus:
    """Make no more calls. What is finished or in flight is kept."""
    await caller.on_batch(batch_id, Batch.cancel)
    return await status(caller, batch_id)


@router.post("/v1/batches/{id}/retry", responses=failures(404, 409))
async def retry(caller: Caller, batch_id: BatchId, query: Annotated[Budgets, Query()]) -> BatchStatus:
    """Resume a paused or cancelled batch, and try its failed rows again. Budgets count from the batch's start."""
    budgets = dict(query.chosen(caller.service.settings))
    await caller.on_batch(batch_id, lambda batch: batch.retry(**budgets))
    return await status(caller, batch_id)


@router.delete("/v1/batches/{id}", status_code=204, responses=failures(404))
async def delete(caller: Caller, batch_id: BatchId) -> Response:
    """Remove a batch: its rows, its results, and the audits of its pupils' work."""
    await caller.on_batch(batch_id, Batch.delete)
    return Response(status_code=204)
