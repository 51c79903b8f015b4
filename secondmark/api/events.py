"""A batch's server-sent events."""

import time
from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from secondmark.api.batches import BatchId, shown
from secondmark.api.failures import failures, refusal_of
from secondmark.api.service import Caller
from secondmark.errors import SecondmarkError
from secondmark.scheduler.batch import Batch, BatchStatus

_STATUS_SECONDS = 10.0
_LAST = Header(alias="Last-Event-ID", pattern=r"^([0-9]{1,18}-[0-9]{1,18})?$", description="Go on after this event.")

router = APIRouter(tags=["Batches"])


async def _batch(caller: Caller, batch_id: BatchId, response: Response) -> Batch:
    """Found before the stream opens, while a 404 can still be sent."""
    response.headers["Cache-Control"] = "no-store"
    return await caller.on_batch(batch_id, lambda batch: batch)


@router.get("/v1/batches/{id}/events", response_class=EventSourceResponse, responses=failures(404, 422))
async def events(
    caller: Caller, batch: Annotated[Batch, Depends(_batch)], last: Annotated[str, _LAST] = ""
) -> AsyncIterator[ServerSentEvent]:
    """Each `sample` and `receipt` as it lands, and the `status` as it changes.

    The last event is `end`, with the status, when the batch is done, paused or cancelled; or else `error`.
    """
    cursor, told, told_at = last or None, None, 0.0
    with caller.service.watcher.watching(batch.id) as change:
        try:
            while True:
                status, cursor, landed = await caller.service.reading(partial(_look, batch, cursor))
                for event in landed:
                    yield event
                if status.state not in ("loading", "running"):
                    yield ServerSentEvent(event="end", data=status, id=cursor)
                    return
                if status != told or time.monotonic() - told_at > _STATUS_SECONDS:
                    told, told_at = status, time.monotonic()
                    yield ServerSentEvent(event="status", data=status, id=cursor)
                await change()
        except SecondmarkError as error:
            yield ServerSentEvent(event="error", data=refusal_of(error).body(), id=cursor)


def _look(batch: Batch, cursor: str | None) -> tuple[BatchStatus, str | None, list[ServerSentEvent]]:
    """The status is read first, so that everything which led to it is among the events."""
    status, landed, deadline = shown(batch.status()), [], time.monotonic() + 1
    while found := batch.events(cursor or "0"):
        cursor = found[-1][0]
        for at, event in found:
            if event["type"] in ("sample", "receipt"):
                landed.append(ServerSentEvent(event=event["type"], data=event, id=at))
        if status.state == "running" and time.monotonic() > deadline:
            break  # A large fleet may write events faster than they are read.
    return status, cursor, landed
