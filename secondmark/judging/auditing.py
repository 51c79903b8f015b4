"""The audit of one solution: exact step checks, then a model's reading."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from secondmark.judging.inquiry import Ask, Inquiry, finished_text
from secondmark.judging.replies.audit import read_audit
from secondmark.judging.steps import exact_steps, first_wrong, with_opinions
from secondmark.judging.votes import Votes
from secondmark.records.digests import digest
from secondmark.records.evidence import Process, Sample, Step
from secondmark.records.receipt import Receipt

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Audited:
    steps: list[Step]
    process: Process = "not_checked"
    out_of_scope: bool = False
    disagrees: bool = False
    concern: str | None = None
    """Why a person should look, in words."""


def ask_until_readable(ask: Ask, read: Callable[[str], T | None], samples: list[Sample]) -> Inquiry[T | None]:
    """An unreadable audit is asked for once more. Replies are added to `samples`."""
    for attempt in range(2):
        (reply,) = yield [replace(ask, index=attempt)]
        if reply is None:
            break
        samples.append(reply)
        if (audit := read(finished_text(reply))) is not None:
            return audit
    return None


def audit_solution(votes: Votes, position: int, receipt: Receipt | None, by_model: bool) -> Inquiry[Audited]:
    problem, text = votes.problem, votes.text(position)
    steps = exact_steps(text, problem.text)
    if wrong := first_wrong(steps):
        return Audited(steps, "invalid", concern=f"In step {wrong.step}, {wrong.reason}.")
    if not by_model:
        return Audited(steps)

    ask = Ask(role="auditor", problem=problem, about=digest(text), steps=[s.text for s in steps], receipt=receipt)
    audit = yield from ask_until_readable(ask, read_audit, votes.samples)
    if audit is None:
        return Audited(steps, concern="No readable audit was obtained.")
    steps = with_opinions(steps, audit.steps)
    if audit.verdict == "out_of_scope" and (problem.level or problem.constraint):
        return Audited(steps, audit.process, out_of_scope=True, concern=f"The method is out of scope: {audit.note}")
    if audit.process == "invalid":
        wrong = first_wrong(steps)
        where, why = (f"step {wrong.step}", wrong.reason or audit.note) if wrong else ("the reasoning", audit.note)
        concern = f"The auditor faults {where}: {why}"
        return Audited(steps, "invalid", disagrees=audit.verdict == "disagree", concern=concern)
    if audit.verdict == "disagree":
        return Audited(steps, audit.process, disagrees=True, concern=f"The auditor disagrees: {audit.note}")
    if audit.verdict != "agree":
        return Audited(steps, audit.process, concern=f"The auditor could not confirm the solution: {audit.note}")
    return Audited(steps, audit.process)
