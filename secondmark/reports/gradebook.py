"""The gradebook: one row for each pupil, laid out for the system that the answers came from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from secondmark.files.sheets import SHEETS, OutputFile, open_sheet

_SCORES = {"correct": 1, "incorrect": 0, "process_error": 0, "blank": 0}
_UNFINISHED = frozenset({"in progress", "overdue", "never submitted"})
_IDENTITY = {
    "moodle": {
        "last_name": "Last name",
        "first_name": "First name",
        "email": "Email address",
        "username": "Username",
        "id_number": "ID number",
    },
    "canvas": {"name": "Student", "canvas_id": "ID", "section": "Section"},
    "other": {"student": "Student", "name": "Name", "last_name": "Last name", "first_name": "First name"},
}
# Past either, only totals are given.
_MAX_QUESTIONS = 16_000
_MAX_CELLS = 50_000_000

_Attempt = tuple[bool, float, str]
"""Whether it was finished, its number, and its time as the file wrote it."""
_ONLY_ATTEMPT: _Attempt = (True, 0, "")


@dataclass(slots=True)
class _Pupil:
    about: dict[str, Any]
    export_row: Any = None
    scores: dict[int, float | None] = field(default_factory=dict)
    """By column; None while under review or in error."""
    attempts: dict[int | None, _Attempt] = field(default_factory=dict)
    """By column, or under None where an attempt is a whole row of an export."""

    def is_latest(self, column: int | None, attempt: _Attempt) -> bool:
        """Notes the attempt, unless a later one is already known."""
        earlier = self.attempts.get(column, _ONLY_ATTEMPT)
        if attempt == earlier:
            return True
        if (self.scores if column is None else column in self.scores) and _before(attempt, earlier):
            return False
        self.attempts[column] = attempt
        return True


class Gradebook(OutputFile):
    def __init__(self, path: Path, *, inputs: Sequence[Path] = ()) -> None:
        super().__init__(path, SHEETS, inputs)
        self._pupils: dict[Any, _Pupil] = {}
        self._columns: dict[Any, int] = {}
        self._labels: list[str] = []
        self._points: list[float] = []
        self._layout = "other"

    def write(self, results: list[dict[str, Any]]) -> None:
        for result in results:
            student = " ".join((result.get("student") or f"Row {result['id']}").split())
            student = student.lower() if "@" in student else student
            pupil = self._pupils.get(student) or self._add_pupil(student, result)
            column = self._column(result)
            attempt = _attempt(result) if "attempt" in result or "submitted" in result else _ONLY_ATTEMPT
            if (export_row := result.get("export_row")) is None:
                if not pupil.is_latest(column, attempt):
                    continue
            elif export_row != pupil.export_row:
                if not pupil.is_latest(None, attempt):
                    continue
                pupil.export_row, pupil.scores = export_row, {}
            score = _SCORES.get(result.get("grade", "error"))
            pupil.scores[column] = score and self._points[column]

    def _add_pupil(self, student: Any, result: dict[str, Any]) -> _Pupil:
        if "export_row" in result and result.get("export") in ("moodle", "canvas"):
            self._layout = result["export"]
        about = {name: str(result[name]) for name in _IDENTITY[self._layout] if result.get(name)}
        pupil = self._pupils[student] = _Pupil(about | {"student": student})
        return pupil

    def _column(self, result: dict[str, Any]) -> int:
        question_id, problem = result.get("question_id"), result.get("problem")
        if "export_row" in result:
            question = question_id
        else:
            # Only its text and key tell question 1 of one quiz from question 1 of the next.
            question = (question_id, problem, result.get("key")) if question_id or problem else (None, result["id"])
        column = self._columns.get(question)
        if column is None:
            column = self._columns[question] = len(self._labels)
            numbered = f"Question {question_id}" if question_id and question_id.isdigit() else question_id
            label = numbered if self._layout == "moodle" else problem or numbered
            self._labels.append(" ".join((label or f"Row {result['id']}")[:250].split()))
            points = result.get("points", 1) if self._layout == "canvas" else 1
            self._points.append(_plain(points))
        return column

    def _finish(self) -> None:
        rows = self._for_canvas() if self._layout == "canvas" else self._by_question()
        sheet = open_sheet(self._output.file, self._kind, "Gradebook", next(rows))
        sheet.add(rows)
        sheet.finish()
        self._output.commit()

    def _for_canvas(self) -> Iterator[list[Any]]:
        """Canvas makes an assignment of every further column, so there is one, named after the file."""
        pupils = self._pupils.values()
        yield [*_IDENTITY["canvas"].values(), self.path.stem if self.path else "Secondmark"]
        yield ["Points Possible", None, None, max(self._out_of(pupil) for pupil in pupils)]
        for pupil in pupils:
            yield [*map(pupil.about.get, _IDENTITY["canvas"]), _total(pupil)]

    def _by_question(self) -> Iterator[list[Any]]:
        pupils = self._pupils.values()
        names = {
            name: header
            for name, header in _IDENTITY[self._layout].items()
            if name == "student" or any(pupil.about.get(name) for pupil in pupils)
        }
        if all(pupil.about.get("name") == pupil.about["student"] for pupil in pupils):
            names.pop("name", None)
        names = names or {"student": "Student"}
        fits = len(self._labels) <= _MAX_QUESTIONS and len(self._labels) * len(pupils) <= _MAX_CELLS
        columns = range(len(self._labels) if fits else 0)
        yield [*names.values(), *self._labels[: len(columns)], "Total", "Out of"]
        for pupil in pupils:
            yield [*map(pupil.about.get, names), *map(pupil.scores.get, columns), _total(pupil), self._out_of(pupil)]

    def _out_of(self, pupil: _Pupil) -> float:
        return _plain(sum(self._points[column] for column in pupil.scores))


def _total(pupil: _Pupil) -> float | None:
    scores = [score for score in pupil.scores.values() if score is not None]
    return _plain(sum(scores)) if len(scores) == len(pupil.scores) else None


def _plain(number: float) -> float:
    return int(number) if number == int(number) else round(number, 6)


def _attempt(result: dict[str, Any]) -> _Attempt:
    number = re.fullmatch(r"\d+(?:\.0*)?", str(result.get("attempt")))
    finished = str(result.get("status")).lower() not in _UNFINISHED
    return finished, float(number[0]) if number else 0, str(result.get("submitted") or "")


def _before(attempt: _Attempt, other: _Attempt) -> bool:
    """Where times cannot be read, or 3/4 and 4/3 would put them in different orders, the later row is the later."""
    if attempt[:2] != other[:2]:
        return attempt[:2] < other[:2]
    readings = [(_time(attempt[2], day_first), _time(other[2], day_first)) for day_first in (False, True)]
    return all(one is not None and two is not None and one < two for one, two in readings)


def _time(text: str, day_first: bool) -> datetime | None:
    from dateutil.parser import parse

    try:
        time: datetime = parse(text, dayfirst=day_first and not text[:4].isdigit(), ignoretz=True)
    except (ValueError, OverflowError):
        return None
    return time
