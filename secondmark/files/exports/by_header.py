"""A form's responses, or a teacher's own sheet: a row for each pupil, and one column for each question."""

import re
from collections.abc import Mapping
from typing import Any

from secondmark.errors import InputError
from secondmark.files.conversion import as_text
from secondmark.files.exports.layout import Export, QuestionColumns
from secondmark.files.grids import Grid
from secondmark.files.headers import NAMES, find, fold, folded, listed
from secondmark.files.key_file import KeyFile
from secondmark.files.labels import is_label, lookup_form, numbered
from secondmark.files.pupils import pupil_columns

_NOT_QUESTIONS = frozenset(
    folded(
        "id|score|marks|total score|total points|total|start time|completion time|last modified time|quiz feedback|"
        "grade posted time|language|date|分数"
    )
)
_FORMS_EXTRA = re.compile(r".*\[(?:Score|Feedback)]|(?:Points|Feedback) - .*", re.DOTALL | re.IGNORECASE)
_ENDS_IN_NUMBER = re.compile(r"(\D+)(\d+)")


def recognise(grid: Grid, columns: Mapping[str, str], keys: KeyFile | None) -> Export | None:
    header = grid.header
    is_form = find(header, folded("timestamp|completion time|时间戳记")) is not None
    if find(header, NAMES["problem"] + NAMES["key"]) is not None or not (is_form or keys):
        return None
    about = {at for positions in pupil_columns(header, columns).values() for at in positions}
    questions, left_out = [], []
    for at, cell in enumerate(header):
        if not cell or at in about or fold(cell) in _NOT_QUESTIONS or _FORMS_EXTRA.fullmatch(cell):
            continue
        number, text = (cell, "") if is_label(cell) else numbered(cell)
        # A form's other columns are all questions. In a teacher's own sheet, only those with a number or a key are.
        if is_form or number or (keys and keys.match(text)):
            questions.append(QuestionColumns(number, at, text))
        else:
            left_out.append(cell)
    if not questions:
        return None
    _refuse_groups(grid, questions, left_out)
    export = (_Form if is_form else _OwnSheet)(grid, _with_ids(questions, keys), columns)
    if left_out:
        export.notes.append(f"These columns have no key, and are not graded: {listed(left_out)}.")
    return export


def _with_ids(questions: list[QuestionColumns], keys: KeyFile | None) -> list[QuestionColumns]:
    # One column that is no question would shift every key by one, so position counts only where the numbers tally.
    by_position = not any(question.id for question in questions) and (keys is None or keys.size == len(questions))
    return [
        question._replace(id=question.id or (str(position) if by_position else f"column{question.answer_at + 1}"))
        for position, question in enumerate(questions, 1)
    ]


def _refuse_groups(grid: Grid, questions: list[QuestionColumns], others: list[str]) -> None:
    """An unknown system may give each question several columns, and `Question 1` then holds its text."""
    siblings = {found[2] for cell in others if (found := _ENDS_IN_NUMBER.fullmatch(cell))}
    seen: dict[str, str] = {}
    for question in questions:
        if question.text:
            continue
        header, number = grid.header[question.answer_at], lookup_form(question.id)
        cells = [text for cells in grid.sample for cell in cells[question.answer_at :][:1] if (text := as_text(cell))]
        is_repeated = len(cells) > 1 and len(set(cells)) == 1 and len(cells[0].split()) > 2
        asks = len(cells) > 0 and all(cell.endswith(("?", "？")) and len(cell.split()) > 2 for cell in cells)
        if number in seen:
            cause = f"both {seen[number]!r} and {header!r} could hold the answers to one question"
        elif asks or (is_repeated and number in siblings):
            cause = f"{header!r} seems to hold a question's text, and not answers"
        else:
            seen[number] = header
            continue
        raise InputError(
            f"This layout is not one that Secondmark knows: {cause}. "
            "Head each question's columns `Question 1` and `Answer 1`, and so on."
        )


class _OwnSheet(Export):
    kind = "wide"
    title = "one row a pupil"


class _Form(Export):
    kind = "forms"
    title = "a form's responses"

    def detail(self, cells: list[Any], at: int) -> str:
        text = super().detail(cells, at)
        # Microsoft Forms gives everyone who did not sign in the address "anonymous", in the form's language.
        return "" if at in self.about.get("email", ()) and "@" not in text else text

    def fields(self, question: QuestionColumns, cells: list[Any]) -> dict[str, Any]:
        fields = super().fields(question, cells)
        if fields["answer"].endswith(";"):  # Microsoft Forms ends each ticked option so.
            fields["answer"] = "; ".join(fields["answer"].split(";")[:-1])
        return fields
