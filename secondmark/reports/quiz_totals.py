"""The part of the tally that holds each attempt's total against the grade that Moodle gave it."""

from dataclasses import dataclass
from typing import NamedTuple

from secondmark.records.question import plain
from secondmark.records.results import Result
from secondmark.reports.pupils import name_of

_MOST = 1000


def quiz_scale(result: Result) -> float | None:
    """What the quiz that the row came from is out of."""
    scale = result.given.get("quiz_out_of")
    return scale if isinstance(scale, int | float) else None


def scaled(score: float, out_of: float, scale: float) -> float:
    """To two places, as Moodle shows a grade."""
    return plain(round(score / out_of * scale, 2)) if out_of else 0


class Difference(NamedTuple):
    pupil: str
    submitted: str
    ours: float
    theirs: float
    scale: float


@dataclass
class _Attempt:
    first: Result
    score: float | None = 0
    out_of: float = 0

    def difference(self) -> Difference | None:
        theirs, scale = self.first.given.get("quiz_grade"), quiz_scale(self.first)
        if self.score is None or not scale or not isinstance(theirs, int | float):
            return None
        ours = scaled(self.score, self.out_of, scale)
        # A quiz may be set to show fewer places.
        places = len(str(float(theirs)).partition(".")[2].rstrip("0"))
        if abs(ours - theirs) <= min(0.5 * 10**-places, 0.005 * scale) + 0.005:
            return None
        return Difference(name_of(self.first), str(self.first.given.get("submitted") or ""), ours, theirs, scale)


class QuizTotals:
    """An attempt's rows come one after another. One that is still open is not compared."""

    def __init__(self) -> None:
        self._found: list[Difference] = []
        self._count = 0
        self._attempt: _Attempt | None = None

    def add(self, result: Result) -> None:
        attempt = self._attempt
        if attempt is None or attempt.first.given.get("export_row") != result.given.get("export_row"):
            self._found, self._count = self.differences(), self.count
            attempt = self._attempt = _Attempt(result)
        score = result.judgement.score
        attempt.score = None if attempt.score is None or score is None else attempt.score + score
        attempt.out_of += result.judgement.out_of or 0

    def differences(self) -> list[Difference]:
        """The first thousand."""
        last = self._attempt.difference() if self._attempt and len(self._found) < _MOST else None
        return [*self._found, last] if last else self._found

    @property
    def count(self) -> int:
        return self._count + bool(self._attempt and self._attempt.difference())
