"""Marking a class's answers to one question: which reference they are held to, and when that reference is in doubt."""

from secondmark.answers import Reference
from secondmark.judging.class_answers import Answered, ClassAnswers, Crowd, Mark
from secondmark.judging.inquiry import Inquiry
from secondmark.judging.policy import LEAD_TO_MARK_WRONG, Policy
from secondmark.judging.solving import solve
from secondmark.judging.trivial import solve_trivial
from secondmark.judging.votes import lead_of
from secondmark.records.base import Record
from secondmark.records.evidence import Evidence, Finding
from secondmark.records.rulings import Ruling


class Marking(Record):
    reference: str | None
    evidence: Evidence
    marks: list[Mark]
    """One for each of the question's answers."""
    labels: list[str] = []
    """Those of the reference's parts."""
    finding: Finding | None = None
    """The solving of the problem, if there was any."""
    ruling: Ruling = Ruling()


def mark(question: Answered, policy: Policy) -> Inquiry[Marking]:
    key, given = question.ruling.key or question.key, ClassAnswers(question, policy)
    if not question.answers:
        return Marking(reference=key, evidence="none" if key is None else "key", marks=[])
    if key is None:
        marking = yield from _against_solved(question, given, policy)
    elif fault := given.against(key).fault:
        return Marking(reference=key, evidence="key", marks=given.unjudged("error", fault))
    elif question.ruling.key is not None:
        marking = Marking(reference=key, evidence="key", marks=given.marks(key, {}))
    else:
        marking = yield from _against_key(question, key, given, policy)
    labels = given.against(marking.reference).labels if marking.reference else []
    return marking.model_copy(update={"ruling": question.ruling, "labels": labels})


def _confident(finding: Finding) -> bool:
    return not finding.needs_review and (finding.evidence == "exact" or lead_of(finding.groups) >= LEAD_TO_MARK_WRONG)


def _relation_to_key(solved: str, key: str, question: Answered, given: ClassAnswers, policy: Policy) -> str:
    text, mark = question.problem.text, question.decimal_mark
    judge = Reference(solved, text, tolerance=policy.tolerance, decimal_mark=mark, computed=True, by_value=True)
    if (relation := judge.compare(key).relation) == "equal":
        return relation
    scheme, rules = given.scheme(key, text, question.rules.accept, by_value=True), question.rules
    if scheme.is_plain and not (rules.margin or rules.tolerance):
        return relation
    return scheme.compare(solved.replace(".", ",") if mark == "," and "," not in solved else solved).relation


def _against_key(question: Answered, key: str, given: ClassAnswers, policy: Policy) -> Inquiry[Marking]:
    text = "" if question.image else question.problem.text
    trivial = solve_trivial(text) if text else None
    exact = trivial.answer if trivial else None
    if exact is not None and (relation := _relation_to_key(exact, key, question, given, policy)) != "undecided":
        mismatch = f"The key is {key}, but the problem comes to exactly {exact}."
        doubts = {} if relation == "equal" else dict.fromkeys(range(len(question.answers)), mismatch)
        return Marking(reference=key, evidence="key", marks=given.marks(key, doubts, about_key=True))

    crowds, finding = given.crowds(key), None
    if crowds and policy.can_solve and text:
        finding = yield from solve(question.problem, policy, lambda _: max(policy.lead, LEAD_TO_MARK_WRONG))
    solved = finding.answer if finding else None
    relation = "undecided" if solved is None else _relation_to_key(solved, key, question, given, policy)
    if not crowds or (finding and relation == "equal" and _confident(finding)):
        return Marking(reference=key, evidence="key", marks=given.marks(key, {}), finding=finding)

    largest = max(crowds, key=lambda crowd: crowd.pupils)
    popular = {i for crowd in crowds for i in crowd.positions}
    like_solved = given.like(solved) if solved and relation != "equal" else set()
    # An unsettled answer that nobody else gave is only the model's trouble.
    contradicted = relation == "different" and finding and (not finding.needs_review or popular & like_solved)
    if not contradicted and largest.pupils <= largest.agreeing:
        marks = given.marks(key, {})
        for i in popular:
            marks[i] = marks[i]._replace(doubts_key=True)
        return Marking(reference=key, evidence="key", marks=marks, finding=finding)

    outcome = "Solving the problem did not confirm the key." if finding else "The key could not be checked by solving."
    outcome = f"Solving the problem gives {solved}, not the key." if relation == "different" else outcome
    reason = f"The key is in dispute. {_in_words(largest, question, key)} {outcome}"
    judged = given.against(key)
    waiting = {i for i, comparison in enumerate(judged.whole) if comparison.relation != "different"}
    waiting.update(popular, like_solved, given.like(question.answers[largest.positions[0]]))
    if question.rules.marks:  # Any part's key may be the wrong one, so no score is known.
        waiting.update(judged.parts)
    marks = given.marks(key, dict.fromkeys(waiting, reason), about_key=True)
    return Marking(reference=key, evidence="key", marks=marks, finding=finding)


def _in_words(crowd: Crowd, question: Answered, reference: str) -> str:
    answer = question.answers[max(crowd.positions, key=question.pupils.__getitem__)]
    return f"{crowd.pupils} pupils gave {answer[:200]} and {crowd.agreeing} gave {reference}."


def _against_solved(question: Answered, given: ClassAnswers, policy: Policy) -> Inquiry[Marking]:
    def differing(answer: str) -> list[int]:
        compared = given.against(answer, by_value=True).whole[: len(question.answers)]
        return [i for i, comparison in enumerate(compared) if comparison.relation == "different"]

    def lead_for(answer: str) -> int:
        return max(policy.lead, LEAD_TO_MARK_WRONG) if differing(answer) else policy.lead

    finding = yield from solve(question.problem, policy, lead_for, has_image=bool(question.image))
    reference = finding.answer
    if finding.error is not None:
        return Marking(reference=None, evidence="none", marks=given.unjudged("error", finding.error), finding=finding)
    unsettled = f"There is no key, and the solved answer is under review. {finding.reason}"
    if reference is None:
        marks = given.unjudged("needs_review", unsettled)
        return Marking(reference=None, evidence="none", marks=marks, finding=finding)

    doubts: dict[int, str] = {}
    if not _confident(finding):
        weak = f"It differs from the solved answer, {reference}, whose lead is too small to mark a pupil wrong."
        doubts = dict.fromkeys(differing(reference), weak)
    for crowd in given.crowds(reference) if finding.evidence != "exact" else ():
        if crowd.pupils > crowd.agreeing:
            challenge = f"The class challenges the solved answer. {_in_words(crowd, question, reference)}"
            doubts |= dict.fromkeys(crowd.positions, challenge)
    if finding.needs_review:
        doubts = dict.fromkeys(range(len(question.answers)), unsettled)
    marks = given.marks(reference, doubts)
    return Marking(reference=reference, evidence=finding.evidence, marks=marks, finding=finding)
