"""What every export has: columns about the pupil, and cells for each question that become a row of ours."""

import math
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from secondmark.files.checks import Checker
from secondmark.files.conversion import as_text, without_point
from secondmark.files.grids import Grid, fitted
from secondmark.files.headers import chosen, fold, folded, listed
from secondmark.records.question import plain
from secondmark.records.rows import Doubt, Row
from secondmark.records.rules import CHOSEN, Rules

_ABOUT_PUPIL = {
    "email": folded("email address|email|e-mail|your email|your email address|电子邮件地址|邮箱"),
    "username": folded("username|login"),
    "id_number": folded("id number|student id|pupil id|student number|sis id|学号"),
    "name": folded(
        "name|student|pupil|student name|pupil name|full name|your name|your full name|what is your name|"
        "what is your full name|enter your name|first and last name|player|姓名|学生"
    ),
    "first_name": folded("first name|given name|forename|your first name"),
    "last_name": folded("last name|surname|family name|your last name"),
    "section": folded("section|class|group|form|tutor group|your class|what is your class|class period|period|班级"),
    "attempt": folded("attempt"),
    "submitted": folded("submitted|started|started on|timestamp|completion time|时间戳记"),
    "status": folded("status|state"),
}
_IDENTITIES = ("student", "canvas_id", "email", "username", "id_number", "name")
_NAMING = (*_IDENTITIES, "last_name", "first_name")
_NOT_PUPILS = frozenset(
    folded("|total|totals|sum|average|overall average|group average|mean|points possible|合计|平均")
)


class QuestionColumns(NamedTuple):
    id: str
    answer_at: int
    text: str = ""
    text_at: int | None = None
    key_at: int | None = None
    points_at: int | None = None


class Export:
    """One row for each attempt. A system's own class says how its cells are written."""

    kind: str
    """Results give it as `export`."""
    title: str
    is_long: ClassVar[bool] = False
    """Whether it has a row for each answer instead."""

    def __init__(self, grid: Grid, questions: list[QuestionColumns], columns: Mapping[str, str]) -> None:
        self.grid, self.questions = grid, questions
        self.notes: list[str] = []
        self.decimal_mark: str | None = None
        """As the file states it, and later as it is read."""
        self.about = pupil_columns(grid.header, columns)

    def summary(self) -> str:
        header = self.grid.header
        naming = (at for field in _NAMING for at in self.about.get(field, ()))
        filled = (at for at in naming if any(self.detail(cells, at) for cells in self.sample()))
        pupil = next((header[at] for at in filled), None)
        told_by = f"Pupils are told apart by {pupil!r}." if pupil else "No column names the pupil, so each row is one."
        shown = listed([header[question.answer_at] for question in self.questions], 5)
        return f"Read as {self.title}, with answers in {shown}. {told_by}"

    def sample(self) -> Iterator[list[Any]]:
        """The first rows, each as wide as the header."""
        return (cells + [""] * (len(self.grid.header) - len(cells)) for cells in self.grid.sample)

    def keys_shown(self) -> list[Any]:
        return [cells[each.key_at] for cells in self.sample() for each in self.questions if each.key_at is not None]

    def rows(self, checker: Checker) -> Iterator[Row]:
        """One for each pupil and question."""
        needed = max(question.answer_at for question in self.questions) + 1
        attempts = (row for row in fitted(self.grid, needed) if not self._is_decoration(row[1]))
        for number, (line, cells, fault) in enumerate(attempts, 1):
            attempt = self.attempt(cells, number)
            for question in self.questions:
                if fault or self.was_given(question, cells):
                    fields = {"id": number if self.is_long else f"{number}-{question.id}", **attempt}
                    row = checker.row(line, fields | self.fields(question, cells), fault)
                    yield row if row.error else self.settled(row, question, cells)

    def text(self, cells: list[Any], at: int | None) -> str:
        return "" if at is None else as_text(cells[at], self.decimal_mark)

    def was_given(self, question: QuestionColumns, cells: list[Any]) -> bool:
        return True

    def fields(self, question: QuestionColumns, cells: list[Any]) -> dict[str, Any]:
        """Before the key file is looked at."""
        return {
            "question_id": question.id,
            "problem": question.text or self.text(cells, question.text_at),
            "key": self.text(cells, question.key_at),
            "answer": self.text(cells, question.answer_at),
        }

    def settled(self, row: Row, question: QuestionColumns, cells: list[Any]) -> Row:
        """The row once its key is known."""
        return row

    def attempt(self, cells: list[Any], number: int) -> dict[str, Any]:
        """The fields that all its rows share."""
        about = {}
        for field, positions in self.about.items():
            if text := next(filter(None, (self.detail(cells, at) for at in positions)), None):
                about[field] = text
        identity = next((about[field] for field in _IDENTITIES if field in about), None)
        identity = identity or " ".join(about[field] for field in ("first_name", "last_name") if field in about)
        student = identity.lower() if "@" in identity else identity or f"Row {number}"
        return {"student": student, **about, "export": self.kind} | ({} if self.is_long else {"export_row": number})

    def detail(self, cells: list[Any], at: int) -> str:
        return without_point(self.text(cells, at) if type(cells[at]) is str else as_text(cells[at]))

    def _is_decoration(self, cells: list[Any]) -> bool:
        """A row of totals, or a remark, among the pupils' rows."""
        names = {fold(as_text(cells[at])) for field in (*_NAMING, "submitted") for at in self.about.get(field, ())}
        if not names or not names <= _NOT_PUPILS:
            return False
        return any(names) or not any(as_text(cells[question.answer_at]) for question in self.questions)


def pupil_columns(header: list[str], columns: Mapping[str, str]) -> dict[str, list[int]]:
    """Each fact's columns, best first. A form may ask for a name beside its own empty `Name`, and head that `Name2`."""
    have = [fold(cell) for cell in header]
    about = {
        field: [at for name in names for at, cell in enumerate(have) if cell in (name, f"{name}1", f"{name}2")]
        for field, names in _ABOUT_PUPIL.items()
    }
    about |= {field: [at] for field, at in chosen(header, "grade", columns).items() if field == "student"}
    return {field: positions for field, positions in about.items() if positions}


def number_in(cell: Any) -> float | None:
    """The points in a cell, if it holds any."""
    try:
        number = float(unicodedata.normalize("NFKC", as_text(cell)).replace(",", "."))
    except ValueError:
        return None
    return plain(number) if 0 <= number < math.inf else None


def worth(row: Row, points: float | None) -> Row:
    """The row with the quiz's points as its marks, unless the key file gives some."""
    return row if points is None else row._replace(rules=row.rules.over(Rules(marks=(points,))))


def as_chosen(row: Row, key: str, answer: str) -> Row:
    """The row of a pupil who picked from options, each of which is itself and not its value."""
    row.fields.update(key=key, answer=answer)
    return row._replace(rules=row.rules._replace(form=CHOSEN), parts=())


def in_parts(texts: Sequence[str]) -> str:
    """What was typed into several boxes, as one answer that keeps their order."""
    if len(texts) < 2 or not any(texts):
        return "".join(texts)
    if len(texts) > 8:  # Past the last label of a part.
        return " ".join(f"{{{text}}}" for text in texts)
    return " ".join(f"({label}) {text}".rstrip() for label, text in zip("abcdefgh", texts, strict=False))


def doubted(row: Row, reason: str, only_if: Literal["correct", "incorrect"]) -> Row:
    """The row, to be reviewed if its grade contradicts the quiz's own mark."""
    return row if row.doubt or not row.fields["answer"] else row._replace(doubt=Doubt(reason, only_if=only_if))
