"""Marking a class's distinct answers to one problem, against its key or a solved reference."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from secondmark.answers import Comparison, Reference, group
from secondmark.judging.inquiry import Inquiry
from secondmark.judging.policy import CHALLENGERS, LEAD_TO_MARK_WRONG, Policy
from secondmark.judging.solving import solve
from secondmark.judging.triage import triage
from secondmark.judging.votes import lead_of
from secondmark.records.base import Record
from secondmark.records.evidence import Evidence, Finding, Verdict
from secondmark.records.published import Grade
from secondmark.records.question import Problem, Question
from secondmark.records.rulings import Decision, Ruling

_VERDICTS: dict[str, Verdict] = {"equal": "agree", "different": "disagree", "undecided": "unverifiable"}


class Answered(Question):
    """A question with its class's answers."""

    answers: list[str]
    """Each spelling once, and no blank."""
    pupils: list[int]
    """How many pupils gave each."""
    ruling: Ruling = Ruling()


class Mark(NamedTuple):
    """What one spelling of an answer earns, before any written work is looked at."""

    grade: Grade
    verdict: Verdict
    reason: str
    group: str = ""
    decision: Decision | None = None
    """A teacher's, about that group."""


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


class _Answers:
    """The class's answers, grouped, and judged once against each reference that comes up."""

    def __init__(self, question: Answered, policy: Policy) -> None:
        self._question, self._rules = question, question.rules.over(policy.rules)
        self._tolerance = self._rules.tolerance or 0.0
        self._judged: dict[str, list[Comparison]] = {}
        answers, pupils = question.answers, question.pupils
        ruled = question.ruling.answers
        spellings = answers + sorted(ruled.keys() - set(answers)) if ruled else answers
        self.names = list(answers)
        self.decisions: list[Decision | None] = [None] * len(answers)
        self.crowds: list[list[int]] = []
        if len(spellings) == 1:
            groups = [[0]]
        else:
            groups = group(
                spellings, question.problem.text or None, tolerance=self._tolerance, decimal_mark=question.decimal_mark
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
            question = self._question
            judge = Reference(
                reference,
                question.problem.text or None,
                tolerance=self._tolerance,
                require_unit=bool(self._rules.require_unit),
                form=self._rules.form,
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
            marks.append(Mark(grade, _VERDICTS[relation], reason, self.names[i], self.decisions[i]))
        return marks

    def unjudged(self, grade: Grade, reason: str) -> list[Mark]:
        return [Mark(grade, "unverifiable", reason, *named) for named in zip(self.names, self.decisions, strict=True)]


def mark(question: Answered, policy: Policy) -> Inquiry[Marking]:
    ruling = question.ruling
    key = ruling.key or question.key
    if not question.answers:
        return Marking(reference=key, evidence="none" if key is None else "key", marks=[])
    given = _Answers(question, policy)
    if ruling.key is not None:
        return Marking(reference=ruling.key, evidence="key", marks=given.marks(ruling.key), ruling=ruling)
    if key is None:
        marking = yield from _against_solved(question, given, policy)
    else:
        marking = yield from _against_key(question.problem, key, question.decimal_mark, given, policy)
    return marking.model_copy(update={"ruling": ruling})


def _confident(finding: Finding) -> bool:
    return not finding.needs_review and (finding.evidence == "exact" or lead_of(finding.groups) >= LEAD_TO_MARK_WRONG)


def _against_key(
    problem: Problem, key: str, decimal_mark: str | None, given: _Answers, policy: Policy
) -> Inquiry[Marking]:
    def relation_to_key(solved: str) -> str:
        judge = Reference(solved, problem.text, tolerance=policy.tolerance, decimal_mark=decimal_mark, computed=True)
        return judge.compare(key).relation

    exact = triage(Problem(text=problem.text)).answer if problem.text else None
    if exact is not None and (relation := relation_to_key(exact)) != "undecided":
        if relation == "equal":
            return Marking(reference=key, evidence="key", marks=given.marks(key))
        mismatch = f"The key is {key}, but the problem comes to exactly {exact}."
        return Marking(reference=key, evidence="key", marks=given.marks(key, lambda *_: mismatch))

    doubts = given.challengers(key)
    finding, outcome = None, "The key could not be checked by solving."
    if doubts and policy.can_solve and problem.text:
        finding = yield from solve(problem, policy, lambda _: max(policy.lead, LEAD_TO_MARK_WRONG))
        if finding.answer is not None and relation_to_key(finding.answer) != "equal":
            outcome = f"Solving the problem gives {finding.answer}, not the key."
            for i, comparison in enumerate(given.against(finding.answer)):
                if comparison.relation == "equal":
                    doubts.setdefault(i, "")
        elif finding.answer is not None and _confident(finding):
            doubts = {}
        else:
            outcome = "Solving the problem did not confirm the key."

    def doubt(i: int, relation: str) -> str | None:
        return f"The class challenges the key. {doubts[i]} {outcome}" if i in doubts and relation != "equal" else None

    return Marking(reference=key, evidence="key", marks=given.marks(key, doubt), finding=finding)


def _against_solved(question: Answered, given: _Answers, policy: Policy) -> Inquiry[Marking]:
    def lead_for(answer: str) -> int:
        marks_wrong = any(comparison.relation == "different" for comparison in given.against(answer))
        return max(policy.lead, LEAD_TO_MARK_WRONG) if marks_wrong else policy.lead

    finding = yield from solve(question.problem, policy, lead_for)
    reference = finding.answer
    if finding.error is not None:
        return Marking(reference=None, evidence="none", marks=given.unjudged("error", finding.error), finding=finding)
    unsettled = f"There is no key, and the solved answer is under review. {finding.reason}"
    if reference is None:
        return Marking(
            reference=None, evidence="none", marks=given.unjudged("needs_review", unsettled), finding=finding
        )
    doubts = {} if finding.evidence == "exact" else given.challengers(reference)
    confident = _confident(finding)

    def doubt(i: int, relation: str) -> str | None:
        if finding.needs_review:
            return unsettled
        if i in doubts:
            return f"The class challenges the solved answer. {doubts[i]}"
        if relation == "different" and not confident:
            return f"It differs from the solved answer, {reference}, whose lead is too small to mark a pupil wrong."
        return None

    return Marking(reference=reference, evidence=finding.evidence, marks=given.marks(reference, doubt), finding=finding)
