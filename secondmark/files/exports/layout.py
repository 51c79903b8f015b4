"""What every export has: columns about the pupil, and cells for each question that become a row of ours."""

import math
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from secondmark.files.checks import Checker
from secondmark.files.conversion import as_text, without_point
from secondmark.files.grids import Grid, GridRow, fitted
from secondmark.files.headers import fold, folded, listed
from secondmark.files.pupils import NAMING, Details, Register, details_in, is_only_a_name, pupil_columns
from secondmark.records.question import plain
from secondmark.records.rows import Doubt, Row
from secondmark.records.rules import CHOSEN, Rules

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
        self._register = Register(grid.place, row_each=True)

    def survey(self, again: Callable[[Grid], Grid]) -> None:
        """A pass of its own to find the pupils who share a name, if the file knows any by name alone."""
        if not self.is_long and any(is_only_a_name(self._details(cells)) for cells in self.sample()):
            self._register.survey((line, self._details(cells)) for line, cells, _ in self._attempts())
            self.grid = again(self.grid)

    def summary(self) -> list[str]:
        header, sample = self.grid.header, list(self.sample())
        filled = {
            field: [at for at in positions if any(self.detail(cells, at) for cells in sample)]
            for field, positions in self.about.items()
        }
        told_by, *others = self._register.notes(header, filled, map(self._details, sample))
        shown = listed([header[question.answer_at] for question in self.questions], 5)
        return [f"Read as {self.title}, with answers in {shown}. {told_by}", *others]

    def sample(self) -> Iterator[list[Any]]:
        """The first rows, each as wide as the header."""
        return (cells + [""] * (len(self.grid.header) - len(cells)) for cells in self.grid.sample)

    def keys_shown(self) -> list[Any]:
        return [cells[each.key_at] for cells in self.sample() for each in self.questions if each.key_at is not None]

    def rows(self, checker: Checker) -> Iterator[Row]:
        """One for each pupil and question."""
        for number, (line, cells, fault) in enumerate(self._attempts(), 1):
            attempt = self.attempt(cells, number, line)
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

    def _attempts(self) -> Iterator[GridRow]:
        needed = max(question.answer_at for question in self.questions) + 1
        return (row for row in fitted(self.grid, needed) if not self._is_decoration(row[1]))

    def _details(self, cells: list[Any]) -> Details:
        return details_in(cells, self.about, self.detail)

    def attempt(self, cells: list[Any], number: int, line: int) -> dict[str, Any]:
        """The fields that all its rows share."""
        about = self._details(cells)
        identity = self._register.student(about, line)
        student = identity.lower() if "@" in identity and not is_only_a_name(about) else identity or f"Row {number}"
        about.pop("student", None)
        fields = {"student": student, **about, "export": self.kind}
        return fields | ({} if self.is_long else {"export_row": number})

    def detail(self, cells: list[Any], at: int) -> str:
        return without_point(self.text(cells, at) if type(cells[at]) is str else as_text(cells[at]))

    def _is_decoration(self, cells: list[Any]) -> bool:
        """A row of totals, or a remark, among the pupils' rows."""
        names = {fold(as_text(cells[at])) for field in (*NAMING, "submitted") for at in self.about.get(field, ())}
        if not names or not names <= _NOT_PUPILS:
            return False
        return any(names) or not any(as_text(cells[question.answer_at]) for question in self.questions)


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
