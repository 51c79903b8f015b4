"""A batch's server-sent events."""

import time
from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated

import orjson
from fastapi import APIRouter, Header
from fastapi.responses import StreamingResponse

from secondmark.api.batches import BatchId, shown
from secondmark.api.failures import failures, refusal_of
from secondmark.api.service import Caller, Service
from secondmark.errors import SecondmarkError
from secondmark.scheduler.batch import Batch, BatchStatus

_KEEP_ALIVE_SECONDS = 10.0
_MEDIA_TYPE = "text/event-stream"
_LAST = Header(alias="Last-Event-ID", pattern=r"^([0-9]{1,18}-[0-9]{1,18})?$", description="Go on after this event.")

router = APIRouter(tags=["Batches"])


@router.get(
    "/v1/batches/{id}/events",
    response_class=StreamingResponse,
    responses={200: {"content": {_MEDIA_TYPE: {}}}} | failures(404, 422),
)
async def events(caller: Caller, batch_id: BatchId, last: Annotated[str, _LAST] = "") -> StreamingResponse:
    """Each `sample` and `receipt` as it lands, and the `status` as it changes.

    The last event is `end`, with the status, when the batch is done, paused or cancelled; or else `error`.
    """
    batch = await caller.on_batch(batch_id, lambda batch: batch)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(_stream(caller.service, batch, last or "0"), headers=headers, media_type=_MEDIA_TYPE)


async def _stream(service: Service, batch: Batch, cursor: str) -> AsyncIterator[bytes]:
    told, told_at = None, 0.0
    with service.watcher.watching(batch.id) as change:
        try:
            while True:
                status, cursor, text = await service.reading(partial(_look, batch, cursor))
                if status.state not in ("loading", "running"):
                    yield text + _event("end", status.model_dump(mode="json"), cursor)
                    return
                if status != told or time.monotonic() - told_at > _KEEP_ALIVE_SECONDS:
                    told, told_at = status, time.monotonic()
                    text += _event("status", status.model_dump(mode="json"), cursor)
                if text:
                    yield text
                await change()
        except SecondmarkError as error:
            yield _event("error", refusal_of(error).body(), cursor)


def _look(batch: Batch, cursor: str) -> tuple[BatchStatus, str, bytes]:
    """The status is read first, so that everything which led to it is among the events."""
    status, lines, deadline = shown(batch.status()), [], time.monotonic() + 1
    while found := batch.events(cursor, 0):
        cursor = found[-1][0]
        lines += [_event(e["type"], e, at) for at, e in found if e["type"] in ("sample", "receipt")]
        if status.state == "running" and time.monotonic() > deadline:
            break  # A large fleet may write events faster than they are read.
    return status, cursor, b"".join(lines)


def _event(name: str, data: object, cursor: str) -> bytes:
    label = "" if cursor == "0" else f"id: {cursor}\n"
    return f"event: {name}\n{label}data: ".encode() + orjson.dumps(data) + b"\n\n"
