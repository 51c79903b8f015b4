"""The part of the tally that counts the steps at which written work first went wrong."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from secondmark.records.results import Result
from secondmark.reports.wording import clipped


class WrongStep(NamedTuple):
    problem: str
    text: str
    checked_by: str


@dataclass
class WrongSteps:
    """How often each step was the first wrong one, and the first misconception that a model saw in it."""

    counts: Counter[WrongStep] = field(default_factory=Counter)
    misconceptions: dict[WrongStep, str] = field(default_factory=dict)

    def add(self, result: Result) -> None:
        judgement = result.judgement
        for step in judgement.steps or ():
            if step.step == judgement.first_wrong_step and judgement.error is None:
                wrong = WrongStep(clipped(result.problem.text, 90), clipped(step.text), step.checked_by or "model")
                self.counts[wrong] += 1
                if judgement.misconception:
                    self.misconceptions.setdefault(wrong, judgement.misconception)
