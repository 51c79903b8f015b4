"""From stored rows and decided items to results, in input order."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from secondmark.errors import UnknownBatchError
from secondmark.judging.grading import grade_row
from secondmark.judging.inquiry import usage_of
from secondmark.judging.marking import Marking
from secondmark.judging.solving import Solved, failed
from secondmark.judging.work import Checked
from secondmark.records.results import GradeResult, SolveResult
from secondmark.records.rows import RESULTS_FORMAT, Job
from secondmark.scheduler.ledger import unpack
from secondmark.scheduler.plan import CHUNK_ROWS, FIRST_OF_PROBLEM, FIRST_OF_WORK

Fetch = Callable[[str, list[str]], list[bytes | None]]
"""Given a part of the batch ("rows" or "out") and names, what is stored under each."""

_INPUTS = {"solve": {"id", "problem", "key"}, "grade": {"id", "problem", "key", "student", "answer", "work"}}
_TAKEN = {
    "solve": SolveResult.model_fields.keys() - _INPUTS["solve"],
    "grade": GradeResult.model_fields.keys() - _INPUTS["grade"],
}
_UNGRADED = {
    "grade": "error",
    "reference": None,
    "verdict": "unverifiable",
    "evidence": "none",
    "process": "not_checked",
    "needs_review": True,
    "reason": "Not graded, because of an error.",
    **dict.fromkeys(("error", "answer_group", "first_wrong_step", "misconception", "hint")),
}


@dataclass(slots=True)
class _Shared:
    """What the rows of one question have in common."""

    fields: dict[str, Any]
    problem_id: str
    rows_left: int


class ResultReader:
    def __init__(self, job: Job, rows: int, fetch: Fetch) -> None:
        self._job, self._rows, self._fetch = job, rows, fetch
        self._taken = _TAKEN[job]
        self._outcomes: dict[str, Any] = {}
        self._shared: dict[str, _Shared] = {}

    def read(self, start: int = 0, wait: Callable[[], bool] | None = None) -> Iterator[list[dict[str, Any]]]:
        """Results from row `start` on, some at a time.

        At an unfinished row, `wait` is called: it returns true to look again and false to end there. With no `wait`,
        unfinished rows are passed over.
        """
        for number in range(start // CHUNK_ROWS, -(-self._rows // CHUNK_ROWS)):
            (chunk,) = self._fetch("rows", [str(number)])
            if chunk is None:
                raise UnknownBatchError("The batch was deleted while it was being read.")
            rows = unpack(chunk)[max(start - number * CHUNK_ROWS, 0) :]
            while rows:
                lacking = self._load(rows)
                end = len(rows)
                if lacking and wait is None:
                    rows = [row for row in rows if lacking.isdisjoint(row[3::2])]
                elif lacking:
                    end = next(i for i, row in enumerate(rows) if not lacking.isdisjoint(row[3::2]))
                build = self._solved if self._job == "solve" else self._graded
                if results := [build(*row) for row in rows[:end]]:
                    yield results
                rows = rows[end:]
                if rows and wait is not None and not wait():
                    return
            # A question's rows may be anywhere in the file, so its marking is kept until the last of them.
            self._outcomes = {item: outcome for item, outcome in self._outcomes.items() if item in self._shared}

    def _load(self, rows: list[list[Any]]) -> set[str]:
        """Fetch the items that these rows need, and return those that are not decided yet."""
        wanted = [item for item in {item for row in rows for item in row[3::2]} if item and item not in self._outcomes]
        if not wanted:
            return set()
        for item, stored in zip(wanted, self._fetch("out", wanted), strict=True):
            if stored is not None:
                self._outcomes[item] = _decode(item, stored)
        if questions := [item for item in wanted if item[0] == "q" and item in self._outcomes]:
            for item, stored in zip(questions, self._fetch("rows", questions), strict=True):
                if stored is None:
                    raise UnknownBatchError("The batch was deleted while it was being read.")
                text, key, problem_id, count = unpack(stored)
                self._shared[item] = _Shared({"problem": text, "key": key}, problem_id, count)
        return {item for item in wanted if item not in self._outcomes}

    def _own(self, fields: dict[str, Any]) -> dict[str, Any]:
        """A row's fields, with those that a result would overwrite renamed."""
        if self._taken.isdisjoint(fields):
            return fields
        renamed = {}
        for name, value in fields.items():
            if name in self._taken:
                while (name := f"input_{name}") in fields:
                    pass
            renamed[name] = value
        return renamed

    def _solved(self, fields: dict[str, Any], error: str | None, doubt: str | None, item: str | None) -> dict[str, Any]:
        outcome: Any = error if item is None else self._outcomes[item]
        if isinstance(outcome, str):
            outcome = Solved(**dict(failed(outcome))).model_dump()
        result = {"format": RESULTS_FORMAT, "id": fields["id"], **self._own(fields), **outcome}
        if doubt is not None:
            result |= {"needs_review": True, "reason": f"{result['reason']} {doubt}"}
        return result

    def _graded(
        self,
        fields: dict[str, Any],
        error: str | None,
        doubt: str | None,
        item: str | None,
        position: int | None = None,
        work_item: str | None = None,
        first: int = 0,
    ) -> dict[str, Any]:
        result = {"format": RESULTS_FORMAT, "id": fields["id"], "answer": None, **self._own(fields)}
        if item is None:
            return result | _UNGRADED | {"error": error}
        shared, marking = self._shared[item], self._outcomes[item]
        checked = self._outcomes[work_item] if work_item else None
        shared.rows_left -= 1
        if shared.rows_left == 0:
            del self._shared[item]
        result |= shared.fields
        result["problem_id"] = shared.problem_id
        for outcome in (marking, checked):
            if isinstance(outcome, str):
                return result | _UNGRADED | {"error": outcome}
        result |= grade_row(marking, position, checked, doubt, shared.fields["problem"] or "")

        if first:
            samples = []
            if first & FIRST_OF_PROBLEM and marking.finding is not None:
                samples += marking.finding.samples
                result |= marking.finding.model_dump(include={"solution", "groups", "receipts"})
            if first & FIRST_OF_WORK and checked is not None:
                samples += checked.samples
            if samples:
                result |= {"samples": [dict(sample) for sample in samples], "usage": dict(usage_of(samples))}
        return result


def _decode(item: str, stored: bytes) -> Any:
    """An item's outcome, or as text the error that stands in its place."""
    if stored.startswith(b"!"):
        return stored[1:].decode()
    if item[0] == "p":
        return unpack(stored)
    return (Marking if item[0] == "q" else Checked).model_validate_json(zlib.decompress(stored))
