"""Marking a class's distinct answers to one problem, against its key or a solved reference."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from secondmark.answers import Comparison, Reference, group
from secondmark.judging.inquiry import Inquiry
from secondmark.judging.policy import CHALLENGERS, LEAD_TO_MARK_WRONG, Policy
from secondmark.judging.solving import solve
from secondmark.judging.triage import triage
from secondmark.judging.votes import lead_of
from secondmark.records.base import Record
from secondmark.records.digests import digest
from secondmark.records.evidence import Evidence, Finding, Verdict
from secondmark.records.question import Problem
from secondmark.records.results import Grade
from secondmark.records.rulings import Ruling

Decision = Literal["correct", "incorrect"]
Mark = tuple[Grade, Verdict, str, str, Decision | None]
"""Grade, verdict, reason, the answer's group, and a teacher's decision about that group."""

_VERDICTS: dict[str, Verdict] = {"equal": "agree", "different": "disagree", "undecided": "unverifiable"}
_WORK_NAME = re.compile(r"\(work [0-9a-f]{6}\)$")


def work_name(answer_group: str, steps: list[str]) -> str:
    """What stands for one piece of work in the review list, in place of its answer's group."""
    return f"{answer_group} (work {digest(steps)[:6]})".lstrip()


class Question(Record):
    problem: Problem
    key: str | None = None
    decimal_mark: str | None = None
    answers: list[str]
    """Each spelling once, and no blank."""
    pupils: list[int]
    """How many pupils gave each."""
    ruling: Ruling = Ruling()


class Marking(Record):
    reference: str | None
    evidence: Evidence
    marks: list[Mark]
    """One for each of the question's answers."""
    finding: Finding | None = None
    """The solving of the problem, if there was any."""
    ruling: Ruling = Ruling()


@lru_cache(maxsize=256)
def _as_sentence(reason: str) -> str:
    return f"{reason[:1].upper()}{reason[1:]}."


class _Tally:
    """The class's answers, grouped, and judged once against each reference that comes up."""

    def __init__(self, question: Question, policy: Policy) -> None:
        self._question, self._policy = question, policy
        self._judged: dict[str, list[Comparison]] = {}
        answers, pupils = question.answers, question.pupils
        ruled = {name: decision for name, decision in question.ruling.answers.items() if not _WORK_NAME.search(name)}
        spellings = answers + sorted(ruled.keys() - set(answers)) if ruled else answers
        self.names = list(answers)
        self.decisions: list[Decision | None] = [None] * len(answers)
        self.crowds: list[list[int]] = []
        if len(spellings) == 1:
            groups = [[0]]
        else:
            groups = group(
                spellings, question.problem.text or None, tolerance=policy.tolerance, decimal_mark=question.decimal_mark
            )
        for members in groups:
            given = [i for i in members if i < len(answers)]
            if len(given) > 1:
                name = min((-pupils[i], answers[i]) for i in given)[1]
                for i in given:
                    self.names[i] = name
            if ruled:
                decided = {ruled[spellings[i]] for i in members if spellings[i] in ruled}
                for i in given:
                    self.decisions[i] = next(iter(decided)) if len(decided) == 1 else ruled.get(self.names[i])
            if sum(pupils[i] for i in given) >= CHALLENGERS:
                self.crowds.append(given)

    def against(self, reference: str) -> list[Comparison]:
        if reference not in self._judged:
            question, policy = self._question, self._policy
            judge = Reference(
                reference,
                question.problem.text or None,
                tolerance=policy.tolerance,
                require_unit=policy.require_unit,
                form=policy.form,
                decimal_mark=question.decimal_mark,
                computed=reference not in (question.key, question.ruling.key),
            )
            self._judged[reference] = [judge.compare(answer) for answer in question.answers]
        return self._judged[reference]

    def challengers(self, reference: str) -> dict[int, str]:
        """The answers that challenge this reference, each with the count in words."""
        judged, pupils = self.against(reference), self._question.pupils
        agreeing = sum(n for n, comparison in zip(pupils, judged, strict=True) if comparison.relation == "equal")
        found: dict[int, str] = {}
        for crowd in self.crowds:
            differing = [i for i in crowd if judged[i].relation == "different"]
            count = sum(pupils[i] for i in differing)
            if count >= CHALLENGERS and count > agreeing:
                found |= dict.fromkeys(differing, f"{count} pupils gave this answer and {agreeing} gave {reference}.")
        return found

    def marks(self, reference: str, doubt: Callable[[int, str], str | None] = lambda *_: None) -> list[Mark]:
        """`doubt` gives, for an answer's position and relation, the reason to send it to review."""
        marks: list[Mark] = []
        for i, comparison in enumerate(self.against(reference)):
            relation, reason = comparison.relation, _as_sentence(comparison.reason)
            grade: Grade = "needs_review"
            if why := doubt(i, relation):
                reason = why
            elif relation != "undecided":
                grade = "correct" if relation == "equal" else "incorrect"
            marks.append((grade, _VERDICTS[relation], reason, self.names[i], self.decisions[i]))
        return marks

    def unjudged(self, grade: Grade, reason: str) -> list[Mark]:
        return [(grade, "unverifiable", reason, *named) for named in zip(self.names, self.decisions, strict=True)]


def mark(question: Question, policy: Policy) -> Inquiry[Marking]:
    ruling = question.ruling
    key = ruling.key or question.key
    if not question.answers:
        return Marking(reference=key, evidence="none" if key is None else "key", marks=[])
    tally = _Tally(question, policy)
    if ruling.key is not None:
        return Marking(reference=ruling.key, evidence="key", marks=tally.marks(ruling.key), ruling=ruling)
    if key is None:
        marking = yield from _against_solved(question, tally, policy)
    else:
        marking = yield from _against_key(question.problem, key, question.decimal_mark, tally, policy)
    return marking.model_copy(update={"ruling": ruling})


def _confident(finding: Finding) -> bool:
    return not finding.needs_review and (finding.evidence == "exact" or lead_of(finding.groups) >= LEAD_TO_MARK_WRONG)


def _against_key(
    problem: Problem, key: str, decimal_mark: str | None, tally: _Tally, policy: Policy
) -> Inquiry[Marking]:
    def relation_to_key(solved: str) -> str:
        judge = Reference(solved, problem.text, tolerance=policy.tolerance, decimal_mark=decimal_mark, computed=True)
        return judge.compare(key).relation

    exact = triage(Problem(text=problem.text)).answer if problem.text else None
    if exact is not None and (relation := relation_to_key(exact)) != "undecided":
        if relation == "equal":
            return Marking(reference=key, evidence="key", marks=tally.marks(key))
        mismatch = f"The key is {key}, but the problem comes to exactly {exact}."
        return Marking(reference=key, evidence="key", marks=tally.marks(key, lambda *_: mismatch))

    doubts = tally.challengers(key)
    finding, outcome = None, "The key could not be checked by solving."
    if doubts and policy.can_solve and problem.text:
        finding = yield from solve(problem, policy, lambda _: max(policy.lead, LEAD_TO_MARK_WRONG))
        if finding.answer is not None and relation_to_key(finding.answer) != "equal":
            outcome = f"Solving the problem gives {finding.answer}, not the key."
            for i, comparison in enumerate(tally.against(finding.answer)):
                if comparison.relation == "equal":
                    doubts.setdefault(i, "")
        elif finding.answer is not None and _confident(finding):
            doubts = {}
        else:
            outcome = "Solving the problem did not confirm the key."

    def doubt(i: int, relation: str) -> str | None:
        return f"The class challenges the key. {doubts[i]} {outcome}" if i in doubts and relation != "equal" else None

    return Marking(reference=key, evidence="key", marks=tally.marks(key, doubt), finding=finding)


def _against_solved(question: Question, tally: _Tally, policy: Policy) -> Inquiry[Marking]:
    def lead_for(answer: str) -> int:
        marks_wrong = any(comparison.relation == "different" for comparison in tally.against(answer))
        return max(policy.lead, LEAD_TO_MARK_WRONG) if marks_wrong else policy.lead

    finding = yield from solve(question.problem, policy, lead_for)
    reference = finding.answer
    if finding.error is not None:
        return Marking(reference=None, evidence="none", marks=tally.unjudged("error", finding.error), finding=finding)
    unsettled = f"There is no key, and the solved answer is under review. {finding.reason}"
    if reference is None:
        return Marking(
            reference=None, evidence="none", marks=tally.unjudged("needs_review", unsettled), finding=finding
        )
    doubts = {} if finding.evidence == "exact" else tally.challengers(reference)
    confident = _confident(finding)

    def doubt(i: int, relation: str) -> str | None:
        if finding.needs_review:
            return unsettled
        if i in doubts:
            return f"The class challenges the solved answer. {doubts[i]}"
        if relation == "different" and not confident:
            return f"It differs from the solved answer, {reference}, whose lead is too small to mark a pupil wrong."
        return None

    return Marking(reference=reference, evidence=finding.evidence, marks=tally.marks(reference, doubt), finding=finding)
