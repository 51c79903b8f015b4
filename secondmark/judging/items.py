"""The three kinds of thing that a batch decides, each once however many rows share it."""

from secondmark.judging.inquiry import Inquiry
from secondmark.judging.marking import Marking, Question, mark
from secondmark.judging.policy import Policy
from secondmark.judging.solving import Exercise, Solved, solve_exercise
from secondmark.judging.work import Checked, Work, check_work

Item = Exercise | Question | Work
Outcome = Solved | Marking | Checked

# An item's id is its letter and its number in the batch.
ITEMS: dict[str, type[Item]] = {"p": Exercise, "q": Question, "w": Work}


def decide(item: Item, policy: Policy) -> Inquiry[Outcome]:
    if isinstance(item, Exercise):
        return solve_exercise(item, policy)
    if isinstance(item, Question):
        return mark(item, policy)
    return check_work(item, policy)
