"""A result as users get it. Results files hold these as JSON, one to a line."""

from typing import Literal

from pydantic import ConfigDict

from secondmark.records.base import Record
from secondmark.records.evidence import Finding
from secondmark.records.rows import RESULTS_FORMAT

Grade = Literal["correct", "incorrect", "process_error", "blank", "needs_review", "error"]


Subject = Literal["answer", "work", "key"]


class PartResult(Record):
    part: str
    """Its label: `a`, `ii`, `2`."""
    grade: Grade
    score: int | float | None
    """Null under review, and where the question has no `marks`."""
    out_of: int | float | None


class SolveResult(Finding):
    """One row, solved. The row's other fields pass through; one that shares a result's name gets `input_` before it."""

    model_config = ConfigDict(extra="allow")

    format: int = RESULTS_FORMAT
    id: str | int
    problem: str | None = None
    key: str | None = None
    correct: bool | None = None
    """Whether `answer` equals `key`; null without a key."""


class GradeResult(Finding):
    """One row, graded. `answer` is the pupil's, and `steps` and `process` are about the pupil's work.

    A problem's `solution`, `groups`, `samples`, `receipts` and `usage` stand on its first row only, and the audit of
    a piece of work on the first row that has it. Files leave these fields and `steps` out where they are empty.
    """

    model_config = ConfigDict(extra="allow")

    format: int = RESULTS_FORMAT
    id: str | int
    problem: str | None = None
    key: str | None = None
    student: str | None = None
    work: str | None = None
    grade: Grade
    score: int | float | None = None
    """The marks earned; null under review or in error."""
    out_of: int | float | None = None
    parts: list[PartResult] | None = None
    """Where the key has several."""
    look_at: Subject | None = None
    """What a person should look at. On an `incorrect` row, `key` only says that many pupils gave this answer."""
    reference: str | None = None
    problem_id: str | None = None
    """The same for rows with the same problem text, key, image and rules."""
    answer_group: str | None = None
    """The commonest spelling, in this batch, of the answers to this problem that are equivalent to this one."""
    first_wrong_step: int | None = None
    misconception: str | None = None
    hint: str | None = None
