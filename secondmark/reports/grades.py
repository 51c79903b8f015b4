"""The grades and marks of some rows, such as one pupil's or one question's."""

from typing import get_args

from secondmark.records.published import Grade
from secondmark.records.results import Judgement

_GRADES = get_args(Grade)


def worth(judgement: Judgement) -> float:
    """A row that could not be read counts as one mark."""
    return 1 if judgement.out_of is None else judgement.out_of


class Grades(dict[str, int]):
    """How many rows got each grade, and their marks: earned, available, and still open."""

    __slots__ = ("open", "out_of", "score")

    def __init__(self) -> None:
        super().__init__(dict.fromkeys(_GRADES, 0))
        self.score = self.out_of = self.open = 0.0

    def add(self, judgement: Judgement) -> None:
        self[judgement.outcome] += 1
        self.out_of += (out_of := worth(judgement))
        if judgement.score is None:
            self.open += out_of
        else:
            self.score += judgement.score

    @property
    def rows(self) -> int:
        return sum(self.values())

    @property
    def share(self) -> float:
        """Of the marks; or of the rows, where a question is worth none."""
        return self.score / self.out_of if self.out_of else self["correct"] / self.rows
