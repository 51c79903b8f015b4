"""The review list: a line for each distinct answer that needs a person."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from secondmark.files.review import ReviewLine, ReviewSheet, line_id
from secondmark.reports.by_question import ByQuestion
from secondmark.reports.tally import Tally


class ReviewList(ReviewSheet):
    def __init__(self, path: Path, tally: Tally, *, inputs: Sequence[Path] = ()) -> None:
        super().__init__(path, inputs)
        self._doubts = tally.gather(ByQuestion(only="needs_review"))

    def _lines(self) -> Iterator[ReviewLine]:
        """The most pupils first, with each question's lines together."""
        for question in self._doubts.largest_first():
            for _, group, rows, answer in question.commonest():
                yield ReviewLine(
                    question=self._kept(question.number),
                    problem=question.text,
                    reference=self._kept(question.reference),
                    answer=self._kept(answer.text),
                    count=rows,
                    reason=answer.reason,
                    work=answer.work,
                    pupils=answer.who(rows, "; "),
                    line_id=line_id(question.id, group, answer.about_work),
                )
