"""How the ledger holds a batch's rows and questions: as compressed JSON, each record a list of its fields."""

from collections.abc import Container
from itertools import starmap
from typing import Any, NamedTuple

import orjson

from secondmark.records import format1
from secondmark.records.question import Problem, Question
from secondmark.records.rows import Doubt
from secondmark.scheduler.ledger import unpack

CHUNK_ROWS = 1000
FIRST_OF_PROBLEM, FIRST_OF_WORK = 1, 2


class StoredRow(NamedTuple):
    fields: dict[str, Any]
    """When grading, without the text and key, which its question holds."""
    error: str | None = None
    doubt: Doubt | None = None
    item: str | None = None
    """Its problem or question; None with an error."""
    position: int | None = None
    """That of its answer among the question's; None for a blank."""
    work_item: str | None = None
    first: int = 0
    """FIRST_OF_PROBLEM and FIRST_OF_WORK, for the row that shows their evidence."""

    def needs(self, items: Container[str]) -> bool:
        return self.item in items or self.work_item in items


def as_stored(value: object) -> bytes:
    return orjson.dumps(value, default=lambda record: tuple(record) if isinstance(record, tuple) else dict(record))


def read_rows(chunk: bytes) -> list[StoredRow]:
    return [row if row.doubt is None else _with_doubt(row, row.doubt) for row in starmap(StoredRow, unpack(chunk))]


def _with_doubt(row: StoredRow, stored: Any) -> StoredRow:
    return row._replace(doubt=Doubt(stored, format1.doubts_key(stored)) if isinstance(stored, str) else Doubt(*stored))


def read_question(stored: bytes) -> tuple[Question, int]:
    """With the number of its rows."""
    *question, rows = unpack(stored)
    if len(question) == 1:
        return Question.model_validate(question[0]), rows
    text, key, problem_id = question  # Format 1.
    return Question(problem=Problem(text=text or ""), key=key, id=problem_id), rows
