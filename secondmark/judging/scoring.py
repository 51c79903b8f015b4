"""What a row's grade is worth, in all and part by part."""

from secondmark.records.published import Grade, PartResult
from secondmark.records.question import Question, plain
from secondmark.records.results import Judgement

_OPEN = ("needs_review", "error")


def add_score(row: Judgement, question: Question, labels: list[str], parts: tuple[Grade, ...]) -> None:
    """`parts` are the grades of the answer's parts. What decided the row since then binds them too."""
    row.out_of = question.out_of
    row.score = None if row.grade in _OPEN else row.out_of if row.grade == "correct" else 0
    if not labels or row.grade is None:
        return
    if not parts or (row.grade != "incorrect" and "needs_review" not in parts):
        parts = tuple(row.grade if part == "correct" else part for part in parts) or (row.grade,) * len(labels)
    marks = question.rules.marks
    if not marks:
        row.parts = tuple(
            PartResult(part=label, grade=grade, score=None, out_of=None)
            for label, grade in zip(labels, parts, strict=True)
        )
        return
    worth = marks if len(marks) == len(labels) else (sum(marks) / len(labels),) * len(labels)
    row.parts = tuple(
        PartResult(
            part=label,
            grade=grade,
            score=None if grade in _OPEN else plain(most * (grade == "correct")),
            out_of=plain(most),
        )
        for label, grade, most in zip(labels, parts, worth, strict=True)
    )
    if row.grade == "incorrect":
        row.score = plain(sum(most for grade, most in zip(parts, worth, strict=True) if grade == "correct"))
