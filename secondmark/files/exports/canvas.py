"""The Student Analysis of Canvas's Classic Quizzes."""

import re
from collections.abc import Mapping
from typing import Any

from secondmark.errors import InputError
from secondmark.files.exports.blanks import key_pieces, pieces_of, spell_out_blanks
from secondmark.files.exports.layout import Export, QuestionColumns, as_chosen, doubted, number_in, worth
from secondmark.files.grids import Grid
from secondmark.files.headers import find, listed
from secondmark.files.key_file import KeyFile
from secondmark.records.rows import Row

_QUESTION = re.compile(r"(\d+): ?(.*)", re.DOTALL)
_POINTS = re.compile(r"(\d{1,9}(?:[.,]\d+)?)(?:\.\d+)?")  # pandas numbers a repeated header: 1.0, 1.0.1.
_VARIABLE = re.compile(r"([^\W\d][\w ]*)=>(-?[\d.]+(?:e-?\d+)?)")


def recognise(grid: Grid, columns: Mapping[str, str], keys: KeyFile | None) -> Export | None:
    header = grid.header
    texts, points = ([pattern.fullmatch(cell) for cell in header] for pattern in (_QUESTION, _POINTS))
    questions, unpaired, worths = [], [], {}
    for at, (text, most) in enumerate(zip(texts, [*points[1:], None], strict=False)):
        if text and most:
            questions.append(QuestionColumns(text[1], at, text[2].strip(), points_at=at + 1))
            worths[text[1]] = number_in(most[1])
        elif text or most:
            unpaired.append(at)
    if questions and unpaired:
        at = unpaired[0]
        raise InputError(
            f"Canvas heads each question with `id: text` and then its points, but columns {at + 1} and {at + 2} are "
            f"headed {listed(header[at : at + 2])}. Restore them, or download the Student Analysis again."
        )
    return _Canvas(grid, questions, columns, worths) if questions else None


class _Canvas(Export):
    kind = "canvas"
    title = "a Canvas Student Analysis"

    def __init__(
        self, grid: Grid, questions: list[QuestionColumns], columns: Mapping[str, str], points: dict[str, float | None]
    ) -> None:
        super().__init__(grid, questions, columns)
        if (canvas_id := find(grid.header, ["id"])) is not None:
            self.about["canvas_id"] = [canvas_id]
        self._points = points
        # A question that is marked by hand shows 0 for everyone until it has been.
        self._marked = {each.id for each in questions if any(self._awarded(each, cells) for cells in self.sample())}

    def _awarded(self, question: QuestionColumns, cells: list[Any]) -> float | None:
        return number_in(self.text(cells, question.points_at))

    def was_given(self, question: QuestionColumns, cells: list[Any]) -> bool:
        return bool(self.text(cells, question.answer_at) or self.text(cells, question.points_at))

    def fields(self, question: QuestionColumns, cells: list[Any]) -> dict[str, Any]:
        fields = super().fields(question, cells)
        fields["points"] = self._points[question.id]
        # A formula question gives each pupil's own numbers, and then the answer: a=>6,b=>2,36.
        *given, answer = pieces_of(fields["answer"])
        variables = [found for piece in given if (found := _VARIABLE.fullmatch(piece))]
        if given and len(variables) == len(given) and "=>" not in answer:
            fields |= {"problem": _with_numbers(question.text, variables), "answer": answer}
        return fields

    def settled(self, row: Row, question: QuestionColumns, cells: list[Any]) -> Row:
        points, awarded = self._points[question.id], self._awarded(question, cells)
        row = worth(_by_kind(row), points)
        key, answer = row.fields.get("key"), row.fields["answer"]
        cause = "The key may be wrong." if key else "Its export drops powers and pictures from a question's text."
        if points and awarded is not None and awarded >= points:
            return doubted(row, f"Canvas gave this answer full points, and we would not. {cause}", "incorrect")
        # Canvas matches text, so against a key its 0 says nothing of an answer that is only spelt in another way.
        if awarded == 0 and question.id in self._marked and key in (None, answer):
            return doubted(row, f"Canvas gave this answer no points, and we would. {cause}", "correct")
        return row


def _with_numbers(text: str, variables: list[re.Match[str]]) -> str:
    unplaced = []
    for name, number in (variable.groups() for variable in variables):
        number = number.removesuffix(".0")
        if f"[{name}]" not in text:
            unplaced.append(f"{name} = {number}")
        text = text.replace(f"[{name}]", f"({number})" if number.startswith("-") else number)
    return f"{text} ({', '.join(unplaced)})" if unplaced else text


def _by_kind(row: Row) -> Row:
    """Spells out the answer to a question of blanks, of matching, or of ticks."""
    if spell_out_blanks(row):
        return row
    fields = row.fields
    key, pieces = fields.get("key", ""), pieces_of(fields["answer"])
    if len(pieces) > 1 and all("=>" in piece for piece in pieces):
        pairs = key_pieces(key.replace("->", "=>"), len(pieces))
        if not pairs or not all("=>" in pair for pair in pairs):
            return doubted(row, "This question is one of matching. Write its key as a=>1; b=>2.", "incorrect")
        return as_chosen(row, _matches(pairs), _matches(pieces))
    if "\\," in fields["answer"] and "\\" not in "".join(pieces):
        fields["answer"] = "; ".join(pieces)
    return row


def _matches(pairs: list[str]) -> str:
    sides = (pair.partition("=>") for pair in pairs)
    return "; ".join(sorted(f"{left.strip()} -> {right.strip()}" for left, _, right in sides if right.strip()))
