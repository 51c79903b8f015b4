"""Solve or grade one row."""

import re
import time
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from starlette.requests import ClientDisconnect

from secondmark.api.batches import accepted
from secondmark.api.bodies import read_row
from secondmark.api.choices import Single
from secondmark.api.failures import Refusal, failures, in_api_words, json_response
from secondmark.api.service import Caller, Service
from secondmark.api.shapes import row_body
from secondmark.errors import FleetError, UnknownBatchError
from secondmark.files.tables import rows_from
from secondmark.records import GradeResult, SolveResult
from secondmark.rows import Job
from secondmark.scheduler.batch import Batch, BatchStatus
from secondmark.settings import Settings

_STALLS = ("No worker", "Redis is nearly full")
_STALL_SECONDS = 5.0
"""Long enough for a worker to be restarted."""

router = APIRouter(
    tags=["One row"],
    responses={202: {"model": BatchStatus, "description": "With `wait=false`."}} | failures(400, 413, 422),
)


@router.post("/v1/solve", response_model=SolveResult, openapi_extra=row_body("solve"))
async def solve(request: Request, caller: Caller, query: Annotated[Single, Query()]) -> Response:
    """Solve one problem, ahead of any bulk work. Sending it again costs no model call."""
    return await _one("solve", request, caller, query)


@router.post("/v1/grade", response_model=GradeResult, openapi_extra=row_body("grade"))
async def grade(request: Request, caller: Caller, query: Annotated[Single, Query()]) -> Response:
    """Grade one answer, ahead of any bulk work. With a key and no written work, no model is called."""
    return await _one("grade", request, caller, query)


async def _one(job: Job, request: Request, caller: Caller, query: Single) -> Response:
    service, row = caller.service, await read_row(request)
    _check(job, row)
    chosen = query.chosen(service.settings)
    if query.wait and (result := await service.decide(job, row, chosen)) is not None:
        return json_response(result)
    batch = await service.submitting(lambda: caller.client(chosen).submit(job, [row], single=True))
    if not query.wait:
        return accepted(await service.reading(batch.status))
    try:
        return json_response(await _result(service, batch, request))
    except (FleetError, UnknownBatchError) as error:
        raise Refusal(503, in_api_words(str(error)), batch=batch.id) from None


def _check(job: Job, row: dict[str, Any]) -> None:
    # Passed through, a setting would look as if it had been obeyed.
    if name := next((name for name in row if name in Settings.model_fields or name == "settings"), None):
        remedy = "Give it in the query" if name in Single.model_fields else "/docs lists the settings of the query"
        raise Refusal(422, f"`{name}` cannot be set in the body. {remedy}, or rename the field.", name)
    if error := next(rows_from([row], job)).error:
        cause, named = error.partition(": ")[2], re.search("`(.*?)`", error, re.DOTALL)
        raise Refusal(422, cause[0].upper() + cause[1:], named[1] if named else "problem")


async def _result(service: Service, batch: Batch, request: Request) -> dict[str, Any]:
    def look() -> tuple[BatchStatus, list[dict[str, Any]]]:
        status = batch.status()
        return status, batch.page(0, 1) if status.done >= status.items else []

    started = moving = time.monotonic()
    with service.watcher.watching(batch.id) as change:
        while True:
            status, results = await service.reading(look)
            if results:
                return results[0]
            now, cause = time.monotonic(), status.cause or ""
            if status.state != "running":
                raise FleetError(f"The request is {status.state}. {cause}")
            if not cause.startswith(_STALLS):
                moving = now
            elif now - moving > _STALL_SECONDS:
                raise FleetError(cause)
            if now - started > service.wait_seconds:
                raise FleetError(
                    f"There is no result after {service.wait_seconds:g} s. The work goes on: send the request again, "
                    f"or follow its batch. {cause}".strip()
                )
            await change()
            if await request.is_disconnected():
                raise ClientDisconnect
