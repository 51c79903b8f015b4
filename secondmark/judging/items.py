"""The three kinds of thing that a batch decides, each once however many rows share it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from secondmark.judging.class_answers import Answered
from secondmark.judging.inquiry import Inquiry
from secondmark.judging.marking import Marking, mark
from secondmark.judging.policy import Policy
from secondmark.judging.solving import Solved, solve_question
from secondmark.judging.work import Checked, Work, check_work
from secondmark.records.question import Question

Item = Question | Answered | Work
Outcome = Solved | Marking | Checked


class Kind(NamedTuple):
    item: type[Item]
    decide: Callable[[Any, Policy], Inquiry[Outcome]]
    outcome: type[Outcome]


KINDS = {
    "p": Kind(Question, solve_question, Solved),
    "q": Kind(Answered, mark, Marking),
    "w": Kind(Work, check_work, Checked),
}
"""An item's id is its kind's letter and its number in the batch."""
_DECISIONS = {kind.item: kind.decide for kind in KINDS.values()}


def decide(item: Item, policy: Policy) -> Inquiry[Outcome]:
    return _DECISIONS[type(item)](item, policy)
