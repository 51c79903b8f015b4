"""A batch as a file: the report, the results, the gradebook or the review list."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, StreamingResponse

from secondmark.api.batches import BatchId
from secondmark.api.bodies import FILE_TYPES
from secondmark.api.failures import Refusal, failures
from secondmark.api.service import Caller
from secondmark.files.results import ResultsWriter
from secondmark.reports.gradebook import Gradebook
from secondmark.reports.page import render_report
from secondmark.reports.review_list import ReviewList
from secondmark.reports.tally import Tally
from secondmark.scheduler.batch import Batch

Name = Literal[
    "results.jsonl",
    "results.json",
    "results.csv",
    "results.tsv",
    "results.xlsx",
    "gradebook.csv",
    "gradebook.xlsx",
    "review.csv",
    "review.xlsx",
]

_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
# The page's own policy pins its script by hash, and a browser applies both. The sandbox denies it this origin.
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; sandbox allow-scripts allow-modals"
)

router = APIRouter(tags=["Batches"])


@router.get(
    "/v1/batches/{id}/report",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/html": {}}}} | failures(404, 422),
)
async def report(caller: Caller, batch_id: BatchId) -> HTMLResponse:
    """One self-contained HTML page, of the results that are ready. A browser asks for the token as a password."""

    def render(batch: Batch) -> HTMLResponse:
        state = batch.status().state
        title = f"Batch {batch.id}" + ("" if state == "done" else f" ({state}: not all of its {batch.rows:,} rows)")
        page = render_report(chain.from_iterable(batch.finished()), title)
        return HTMLResponse(page, headers=_PRIVATE | {"Content-Security-Policy": _REPORT_POLICY})

    return await caller.on_batch(batch_id, render, caller.service.files)


@router.get(
    "/v1/batches/{id}/files/{name}",
    response_class=StreamingResponse,
    responses={200: {"content": {kind: {} for kind in FILE_TYPES.values()}}} | failures(404, 409, 422),
)
async def download(caller: Caller, batch_id: BatchId, name: Name) -> StreamingResponse:
    """The results that are ready, or a finished grading batch's gradebook or review list.

    The header `Batch-State` says whether the batch was `done`, and so whether the results are all there.
    With a gradebook, `Pupils-Left-Out` counts the pupils under review whom Moodle's omits, and `Pupils-Repeated`
    those with several answers to a question and no sign of a further attempt, of which the last counts.
    """
    return await caller.on_batch(batch_id, lambda batch: _download(batch, name), caller.service.files)


def _download(batch: Batch, name: str) -> StreamingResponse:
    state, job = batch.status().state, batch.spec.job
    with TemporaryDirectory(prefix="secondmark-download-") as folder:
        path = Path(folder, name)
        if path.stem != "results" and (job, state) != ("grade", "done"):
            raise Refusal(409, f"Only a finished grading batch has a {name}. This {job} batch is {state}.", "name")
        about_file = _write(batch, path)
        headers = _PRIVATE | {
            **about_file,
            "Content-Disposition": f'attachment; filename="{batch.id}-{name}"',
            "Content-Length": str(path.stat().st_size),
            "Batch-State": state,
        }
        # The file outlives its folder only while it is open, so no pupil's data stays on disk however this ends.
        return StreamingResponse(_blocks(path.open("rb")), headers=headers, media_type=FILE_TYPES[path.suffix])


def _write(batch: Batch, path: Path) -> dict[str, str]:
    """Returns the headers that say what the file lacks."""
    if path.stem == "results":
        with ResultsWriter(path, batch.spec.job) as writer:
            for results in batch.finished():
                writer.write(results)
        return {}
    tally = Tally("grade")
    with Gradebook(path, tally) if path.stem == "gradebook" else ReviewList(path, tally) as file:
        for results in batch.finished():
            tally.write(results)
    if isinstance(file, Gradebook):
        return {"Pupils-Left-Out": str(len(file.left_out())), "Pupils-Repeated": str(len(file.repeated()))}
    return {}


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while block := file.read(1 << 20):
            yield block
