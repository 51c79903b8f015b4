"""Moodle's Responses report."""

import re
from collections.abc import Hashable, Mapping
from typing import Any

from secondmark.errors import InputError
from secondmark.files.exports import moodle_summaries as summaries
from secondmark.files.exports.layout import Export, QuestionColumns, as_chosen, doubted, number_in
from secondmark.files.grids import Grid
from secondmark.files.headers import fold
from secondmark.files.key_file import KEY_FILE, KeyFile
from secondmark.records.rows import Row

_GRADE = re.compile(r"Grade ?/ ?(\d{1,9}(?:([.,])\d+)?)", re.IGNORECASE)
_AGAIN = "Download the Responses report again with {} ticked under Show"


def recognise(grid: Grid, columns: Mapping[str, str], keys: KeyFile | None) -> Export | None:
    at = {fold(cell): position for position, cell in enumerate(grid.header)}
    questions = [
        QuestionColumns(n, at[f"response{n}"], text_at=at.get(f"question{n}"), key_at=at.get(f"rightanswer{n}"))
        for n in (name[8:] for name in at if re.fullmatch(r"response\d+", name))
    ]
    return _Moodle(grid, questions, columns, keyed=keys is not None) if questions else None


class _Moodle(Export):
    kind = "moodle"
    title = "a Moodle Responses report"

    def __init__(self, grid: Grid, questions: list[QuestionColumns], columns: Mapping[str, str], keyed: bool) -> None:
        super().__init__(grid, questions, columns)
        self._first_seen: dict[Hashable, str] = {}
        self._grade_at, self._out_of = None, None
        for at, cell in enumerate(grid.header):
            if found := _GRADE.fullmatch(cell):
                self._grade_at, self._out_of = at, number_in(found[1])
                # Moodle heads its grade column in the site's own convention.
                self.decimal_mark = "," if found[2] == "," else None
        self._note_what_is_missing(keyed)

    def _note_what_is_missing(self, keyed: bool) -> None:
        no_text = any(question.text_at is None for question in self.questions)
        no_key = any(question.key_at is None for question in self.questions)
        if no_text and no_key and not keyed:
            raise InputError(
                "This Moodle export has responses, but neither questions nor right answers. "
                f"{_AGAIN.format('both “question text” and “right answer”')}, or give ",
                KEY_FILE,
                ".",
            )
        if no_text:
            again = _AGAIN.format("“question text”")
            self.notes.append(f"There is no question text, so no key can be checked. {again}.")
        if no_key and not keyed:
            again = _AGAIN.format("“right answer”")
            self.notes.append(f"There are no right answers, so each problem is solved. {again}.")
        if not no_key:
            check = " Attempts whose total differs from Moodle's are listed at the end." if self._out_of else ""
            self.notes.append(
                "Moodle's right answers leave out a question's margin, its other accepted answers and its marks. "
                f"A key file can give them, as `margin`, `accept` and `marks`.{check}"
            )
        if not all(any(self.was_given(each, cells) for each in self.questions) for cells in self.sample()):
            self.notes.append("Pupils who made no attempt are left out.")

    def text(self, cells: list[Any], at: int | None) -> str:
        text = super().text(cells, at)
        text = text[1:] if text.startswith(("'-", "'+", "'=", "'@")) else text
        return "" if text == "-" else text

    def was_given(self, question: QuestionColumns, cells: list[Any]) -> bool:
        if any(self.text(cells, at) for at in (question.answer_at, question.text_at, question.key_at)):
            return True
        if question.text_at is not None or question.key_at is not None:
            return False
        signs = [*self.about.get("status", ()), *self.about.get("submitted", ())]
        return not signs or any(self.text(cells, at) for at in (*signs, *(each.answer_at for each in self.questions)))

    def attempt(self, cells: list[Any], number: int, line: int) -> dict[str, Any]:
        fields = super().attempt(cells, number, line)
        if self._grade_at is not None and self._out_of:
            fields |= {"quiz_grade": number_in(cells[self._grade_at]), "quiz_out_of": self._out_of}
        return fields

    def fields(self, question: QuestionColumns, cells: list[Any]) -> dict[str, Any]:
        fields = super().fields(question, cells)
        key, answer = fields["key"], fields["answer"] = summaries.typed(fields["key"], fields["answer"])
        # Each attempt lists the options in an order of its own, and is still at the same question.
        if (unshuffled := summaries.unshuffled(fields["problem"], key, answer)) is not None:
            fields["problem"] = self._first_seen.setdefault(unshuffled, fields["problem"])
        return fields

    def settled(self, row: Row, question: QuestionColumns, cells: list[Any]) -> Row:
        fields = row.fields
        if picked := summaries.picked(fields.get("problem", ""), fields.get("key", ""), fields["answer"]):
            row = as_chosen(row, *picked)
        is_full = self._out_of and fields.get("quiz_grade") == self._out_of
        if is_full or summaries.stack_accepted(self.text(cells, question.answer_at)):
            return doubted(row, "Moodle gave it full marks, and may accept more than its right answer.", "incorrect")
        return row
