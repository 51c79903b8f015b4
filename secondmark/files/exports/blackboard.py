"""Blackboard's downloaded results, by user (a row for each attempt) or by question and user."""

import html
import re
from collections.abc import Mapping
from typing import Any

from secondmark.files.exports.blanks import spell_out_blanks
from secondmark.files.exports.layout import Export, QuestionColumns, number_in, worth
from secondmark.files.grids import Grid
from secondmark.files.headers import find, fold
from secondmark.files.key_file import KeyFile
from secondmark.records.rows import Row

_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"]*"|'[^']*'))*\s*/?"""
# Only known tags go, since an answer may well be x<b or a>2. MathML stays, and is read as maths.
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (rf"<sup{_ATTRIBUTES}>\s*(\d+)\s*</sup>", r"^\1"),
        (rf"<sup{_ATTRIBUTES}>([^<]*)</sup>", r"^(\1)"),
        (rf"<sub{_ATTRIBUTES}>([^<]*)</sub>", r"_\1"),
        (rf"</?(?:p|div|br|li|ul|ol|tr|table|tbody|h\d){_ATTRIBUTES}>", "\n"),
        (rf"</?(?:td|th|img){_ATTRIBUTES}>", " "),
        (rf"</?(?:span|strong|em|b|i|u|font|a){_ATTRIBUTES}>|<!--[^>]*-->", ""),
        (r"\s*\n\s*", "\n"),
    )
]
_HAS_MARKUP = re.compile(r"</\w+>|<br ?/?>|<img ", re.IGNORECASE)
_PICTURE = re.compile(r"<img [^>]*>", re.IGNORECASE)


def recognise(grid: Grid, columns: Mapping[str, str], keys: KeyFile | None) -> Export | None:
    at = {fold(cell): position for position, cell in enumerate(grid.header)}
    numbers = [name[6:] for name in at if re.fullmatch(r"answer\d*", name) and f"question{name[6:]}" in at]
    questions = [
        QuestionColumns(
            number,
            at[f"answer{number}"],
            text_at=at[f"question{number}"],
            key_at=find(grid.header, [f"{name}{number}" for name in ("key", "correctanswer", "rightanswer")]),
            points_at=at.get(f"possiblepoints{number}"),
        )
        for number in numbers
    ]
    if numbers == [""]:
        is_blackboards = {"questionid", "possiblepoints", "autoscore"} <= at.keys()
        return _ByQuestion(grid, questions, columns) if is_blackboards else None
    return _ByUser(grid, questions, columns) if numbers and "" not in numbers else None


class _ByUser(Export):
    kind = "blackboard"
    title = "Blackboard's layout"

    def text(self, cells: list[Any], at: int | None) -> str:
        text = super().text(cells, at)
        if _HAS_MARKUP.search(text):
            for pattern, replacement in _MARKUP:
                text = pattern.sub(replacement, text)
        return "" if text == "<Unanswered>" else html.unescape(text).strip()

    def was_given(self, question: QuestionColumns, cells: list[Any]) -> bool:
        return any(super(_ByUser, self).text(cells, at) for at in (question.text_at, question.answer_at))

    def fields(self, question: QuestionColumns, cells: list[Any]) -> dict[str, Any]:
        fields = super().fields(question, cells)
        if pictures := _PICTURE.findall(super().text(cells, question.text_at)):
            fields["image"] = "".join(pictures)
        if _PICTURE.search(raw := super().text(cells, question.answer_at)):
            fields["answer"] = raw  # A picture is not a blank, and only a person can read it.
        return fields

    def settled(self, row: Row, question: QuestionColumns, cells: list[Any]) -> Row:
        spell_out_blanks(row)
        return worth(row, number_in(self.text(cells, question.points_at)))


class _ByQuestion(_ByUser):
    is_long = True

    def __init__(self, grid: Grid, questions: list[QuestionColumns], columns: Mapping[str, str]) -> None:
        super().__init__(grid, questions, columns)
        self._id_at = find(grid.header, ["questionid"])

    def fields(self, question: QuestionColumns, cells: list[Any]) -> dict[str, Any]:
        return super().fields(question, cells) | {"question_id": self.text(cells, self._id_at)}
