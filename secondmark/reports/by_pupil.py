"""The part of the tally that holds each pupil's grades."""

import math
from dataclasses import dataclass, field

from secondmark.records.results import Result
from secondmark.reports.grades import Grades
from secondmark.reports.pupils import name_of, pupil_of


@dataclass
class ByPupil:
    """The name and the grades of each pupil whom the rows name, over all their attempts."""

    most: float = math.inf
    pupils: dict[str, tuple[str, Grades]] = field(default_factory=dict)
    overflowed: bool = False

    def add(self, result: Result) -> None:
        if not (student := result.student):
            return
        if (pupil := self.pupils.get(student) or self.pupils.get(pupil_of(result))) is None:
            if len(self.pupils) >= self.most:
                self.overflowed = True
                return
            pupil = self.pupils[pupil_of(result)] = name_of(result), Grades()
        pupil[1].add(result.judgement)

    def by_name(self) -> list[tuple[str, Grades]]:
        return sorted(self.pupils.values(), key=lambda pupil: pupil[0].casefold())
