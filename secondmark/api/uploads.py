"""Start a batch from an upload."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import orjson
from fastapi import APIRouter, Header, Query, Request, Response

from secondmark.api.batches import accepted, shown
from secondmark.api.bodies import Spooled, spool
from secondmark.api.failures import Refusal, failures, refusal_of, worded
from secondmark.api.parameters import Upload
from secondmark.api.request_schemas import upload_body
from secondmark.api.service import Caller
from secondmark.client import Client
from secondmark.errors import ConflictError, InputError, blaming
from secondmark.files.headers import named_columns
from secondmark.files.review import read_rulings
from secondmark.scheduler.batch import BatchStatus

router = APIRouter(tags=["Batches"])

_KEY = Header(
    alias="Idempotency-Key",
    min_length=1,
    max_length=255,
    description="Sent again with the same rows and settings, it only finds the first batch; with others, 409.",
)


class Submitted(BatchStatus):
    notes: list[str]
    """How the file was read: which columns were taken for what."""


@router.post(
    "/v1/batches",
    status_code=202,
    response_model=Submitted,
    responses=failures(400, 409, 413, 422),
    openapi_extra=upload_body(),
)
async def submit(
    request: Request, caller: Caller, query: Annotated[Upload, Query()], key: Annotated[str | None, _KEY] = None
) -> Response:
    """Start a batch from a JSON array of rows, or a file: JSON Lines, CSV, TSV, XLSX, or a quiz's export.

    A form carries the `file` with, for grading, a `key` file and a filled-in review list as `rulings`.
    A row that cannot be used gets an error result; the others go on.
    """
    service = caller.service
    client = caller.client(query.chosen(service.settings))
    with TemporaryDirectory(prefix="secondmark-upload-") as folder:
        parts = await spool(request, Path(folder), service.upload_bytes)
        try:
            return accepted(await service.files(lambda: _start(client, parts, query, key)))
        except ConflictError as error:
            raise refusal_of(error, "Idempotency-Key") from None
        except InputError as error:
            raise refusal_of(error, "file") from None


def _start(client: Client, parts: dict[str, Spooled], query: Upload, key: str | None) -> Submitted:
    if query.job == "solve" and (name := min(parts.keys() - {"file"}, default=None)):
        raise Refusal(422, f"A `{name}` file goes with job=grade. To score solutions, add a key column.", name)
    _refuse_settings(parts["file"].path)
    with blaming("rulings"):
        rulings = read_rulings(parts["rulings"]) if "rulings" in parts else None
    notes: list[str] = []
    batch = client.submit(
        query.job,
        parts["file"],
        rulings=rulings,
        idempotency_key=key,
        on_note=notes.append,
        columns=named_columns(query.column),
        key_file=parts.get("key"),
        **query.model_dump(include={"decimal_mark", "encoding", "sheet"}),
    )
    return Submitted(**dict(shown(batch.status())), notes=list(map(worded, notes)))


def _refuse_settings(file: Path) -> None:
    """The reader takes the rows out of {"rows": [...], "budget_calls": 9}, and would pass over the budget."""
    with file.open("rb") as stream, suppress(orjson.JSONDecodeError):
        if file.suffix == ".json" and stream.peek().lstrip().startswith(b"{"):
            wrapper = orjson.loads(stream.read())
            if isinstance(wrapper.get("rows"), list) and (name := min(wrapper.keys() - {"rows"}, default=None)):
                raise Refusal(422, f"`{name}` cannot be set in the body. Settings go in the query.", name)
