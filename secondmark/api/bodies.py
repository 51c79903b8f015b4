"""Request bodies, read under a limit: one row of JSON, or files spooled to a private folder."""

import json
import shutil
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path, PurePath
from typing import Any

from anyio import open_file, to_thread
from fastapi import Request
from starlette.datastructures import UploadFile
from starlette.types import Message

from secondmark.api.failures import Refusal

ROW_BYTES = 1_000_000
PARTS = ("file", "key", "rulings")
FILE_TYPES = {
    ".json": "application/json",
    ".jsonl": "application/x-ndjson",
    ".csv": "text/csv",
    ".tsv": "text/tab-separated-values",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@dataclass(frozen=True)
class Spooled:
    """An uploaded file's path. A message calls it by its name alone, since the folder is no business of a caller's."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.path.name


def _limited(request: Request, most: int) -> Request:
    """The same request, refused as soon as it has promised or sent too much."""
    received = 0

    def check(size: int) -> None:
        if size > most:
            raise Refusal(413, f"The body is over this route's limit of {most / 1e6:g} MB.", "body")

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    check(int(request.headers.get("content-length", 0)))
    return Request(request.scope, receive)


async def read_row(request: Request) -> dict[str, Any]:
    body = await _limited(request, ROW_BYTES).body()
    try:
        # A pupil's 0.10 has two decimal places, which a float would forget.
        row = json.loads(body, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise Refusal(400, f"The body cannot be read as JSON: {error}", "body") from None
    if not isinstance(row, dict):
        raise Refusal(422, 'The body must be one JSON object, such as {"problem": "..."}.', "body")
    return row


async def spool(request: Request, folder: Path, most: int) -> dict[str, Spooled]:
    """By part. A body that is not a form is the `file`. Nothing of a caller's file name is kept but a known ending."""
    request = _limited(request, most)
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    try:
        if kind == "multipart/form-data":
            return await _spool_form(request, folder)
        path = folder / ("file" + next((suffix for suffix, known in FILE_TYPES.items() if known == kind), ""))
        async with await open_file(path, "wb") as file:
            async for chunk in request.stream():
                await file.write(chunk)
    except OSError as error:
        raise Refusal(503, f"The server cannot store the upload: {error.strerror}.") from None
    return {"file": Spooled(path)}


async def _spool_form(request: Request, folder: Path) -> dict[str, Spooled]:
    paths = {}
    async with request.form(max_files=len(PARTS), max_fields=20) as form:
        for name, part in form.multi_items():
            if name not in PARTS or name in paths:
                raise Refusal(422, f"A form takes one each of {', '.join(PARTS)}. Settings go in the query.", name)
            if not isinstance(part, UploadFile):
                if not part:
                    continue  # How a page sends a file field that was left empty.
                raise Refusal(422, f"`{name}` must be sent as a file, as curl does with -F {name}=@PATH.", name)
            if part.size or part.filename:
                suffix = PurePath(part.filename or "").suffix.lower()
                paths[name] = Spooled(folder / (name + suffix * (suffix in FILE_TYPES)))
                with paths[name].path.open("wb") as file:
                    await to_thread.run_sync(shutil.copyfileobj, part.file, file)
    if "file" not in paths:
        raise Refusal(422, "The form has no `file`.", "file")
    return paths
