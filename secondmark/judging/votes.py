"""The votes on one problem: its solutions and receipts, grouped by equivalence and ranked."""

from dataclasses import dataclass, field
from functools import lru_cache

from secondmark.answers import group, readable
from secondmark.judging.inquiry import finished_text
from secondmark.judging.receipts import objection
from secondmark.receipt import Receipt
from secondmark.records import Group, Problem, Sample


@lru_cache(maxsize=1024)
def _equivalents(answers: tuple[str, ...], problem: str, tolerance: float) -> list[list[str]]:
    # Every pass of the reducer goes through the earlier waves again, and meets the same spellings.
    return [[answers[i] for i in members] for members in group(answers, problem, tolerance=tolerance)]


@dataclass
class Votes:
    problem: Problem
    tolerance: float
    samples: list[Sample] = field(default_factory=list)
    receipts: list[Receipt] = field(default_factory=list)
    solutions: dict[int, str] = field(default_factory=dict)
    """The answer of each solution that has one, by its position in `samples`."""
    computed: dict[int, str] = field(default_factory=dict)
    """The result of each receipt that counts, by its position in `receipts`."""
    objections: list[str] = field(default_factory=list)
    """Why each of the other programs does not count."""

    def add_sample(self, sample: Sample) -> int:
        position = len(self.samples)
        self.samples.append(sample)
        if sample.role == "solver" and sample.answer is not None:
            self.solutions[position] = sample.answer
        return position

    def add_receipt(self, receipt: Receipt, source: int) -> None:
        """Record the run of the program in `samples[source]`."""
        fault = objection(receipt, self.problem.text)
        if fault is None and receipt.computed is not None and readable(receipt.computed):
            self.computed[len(self.receipts)] = receipt.computed
            self.samples[source] = self.samples[source].model_copy(update={"answer": receipt.computed})
        else:
            self.objections.append(fault or "what the program printed is not an answer")
        self.receipts.append(receipt)

    def drawn(self, *roles: str) -> int:
        return sum(sample.role in roles for sample in self.samples)

    def text(self, position: int) -> str:
        return finished_text(self.samples[position])

    def groups(self) -> list[Group]:
        """The leading group first. Receipts break ties, but programs alone never win one against a solution."""
        spellings = tuple(sorted({*self.solutions.values(), *self.computed.values()}))
        classes = _equivalents(spellings, self.problem.text, self.tolerance)
        home = {spelling: number for number, members in enumerate(classes) for spelling in members}
        solutions: list[list[int]] = [[] for _ in classes]
        receipts: list[list[int]] = [[] for _ in classes]
        for position, answer in self.solutions.items():
            solutions[home[answer]].append(position)
        for position, answer in self.computed.items():
            receipts[home[answer]].append(position)
        groups = [
            Group(answer=members[0], solutions=written, receipts=run, votes=len(written) + len(run))
            for members, written, run in zip(classes, solutions, receipts, strict=True)
        ]
        return sorted(groups, key=lambda g: (-g.votes, not g.solutions, -len(g.receipts), g.solutions, g.receipts))


def lead_of(groups: list[Group]) -> int:
    votes = [g.votes for g in groups[:2]] + [0, 0]
    return votes[0] - votes[1]
