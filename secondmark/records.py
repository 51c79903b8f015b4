"""What a result is made of. Results files hold `SolveResult` and `GradeResult` as JSON, one to a line."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from secondmark.receipt import Receipt
from secondmark.rows import RESULTS_FORMAT

Verdict = Literal["agree", "disagree", "unverifiable", "out_of_scope"]
Evidence = Literal["exact", "executed", "model", "key", "none"]
Process = Literal["valid", "invalid", "not_provided", "not_checked"]
Grade = Literal["correct", "incorrect", "process_error", "blank", "needs_review", "error"]
Role = Literal["solver", "verifier", "repair", "auditor", "work_auditor"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, use_attribute_docstrings=True)


class Problem(Record):
    """All that a model may be told about a problem. It holds no key, id or name, so none can leak."""

    text: str
    level: str | None = None
    constraint: str | None = None
    subject: str | None = None

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> Self:
        """The problem of an input row or a result."""
        given = {name: row.get(name) or None for name in ("level", "constraint", "subject")}
        return cls(text=row.get("problem") or "", **given)


class Sample(Record):
    """One model call and its raw reply."""

    role: Role
    index: int
    """Counts the calls of this role about the same thing, from 0."""
    about: str = ""
    """A digest of the program repaired or the solution audited; "strict" for a solution drawn again within scope."""
    method: str | None = None
    model: str
    text: str
    reasoning: str | None = None
    finish_reason: str | None = None
    prompt_tokens: int = 0
    completion_tokens: int = 0
    answer: str | None = None
    """What a solution answered, or what a program computed if its receipt counts."""
    correct: bool | None = None
    """Whether `answer` equals the row's key; null without a key, and for audits."""


class Group(Record):
    """Equivalent answers and their votes."""

    answer: str
    solutions: list[int]
    """Positions in `samples`."""
    receipts: list[int]
    """Positions in `receipts`."""
    votes: int
    weight: float
    """The votes again, with doubtful ones counting half. Leads are measured in this."""


class Step(Record):
    step: int
    """From 1."""
    text: str
    valid: bool | None
    reason: str
    checked_by: Literal["exact", "model"] | None


class Usage(Record):
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Finding(Record):
    """What is known about one problem, and the evidence for it."""

    answer: str | None = None
    solution: str | None = None
    verdict: Verdict = "unverifiable"
    evidence: Evidence = "none"
    process: Process = "not_checked"
    needs_review: bool = True
    reason: str = ""
    error: str | None = None
    groups: list[Group] = []
    """The leading group first."""
    samples: list[Sample] = []
    """In the order drawn."""
    receipts: list[Receipt] = []
    steps: list[Step] = []
    usage: Usage = Usage()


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
    reference: str | None = None
    problem_id: str | None = None
    """The same for rows with the same problem text and key."""
    answer_group: str | None = None
    """The commonest spelling, in this batch, of the answers to this problem that are equivalent to this one."""
    first_wrong_step: int | None = None
    misconception: str | None = None
    hint: str | None = None


class Ruling(Record):
    """A teacher's decision about one problem, from a filled-in review list."""

    key: str | None = None
    """The corrected or confirmed key. It is final: the class cannot challenge it."""
    answers: dict[str, Literal["correct", "incorrect"]] = {}
    """By `answer_group`; a decision covers every equivalent answer."""
