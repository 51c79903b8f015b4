"""Checking a pupil's written work. The key plays no part, so correcting a key repeats no call."""

import re
from collections.abc import Iterable

from secondmark.digests import digest
from secondmark.judging.auditing import ask_until_readable
from secondmark.judging.inquiry import Ask, Inquiry, UnobtainableError
from secondmark.judging.policy import Policy
from secondmark.judging.replies import read_work_audit
from secondmark.judging.steps import exact_steps, first_wrong, with_opinions
from secondmark.records import Problem, Process, Record, Sample, Step

# Shorter words and numbers are more likely to be maths than a name.
_NAME_PARTS = re.compile(r"[^\W\d_]{3,}|[\u3400-\u9fff]{2}|\d{5,}")


class Work(Record):
    problem: Problem
    text: str
    answer: str
    decimal_mark: str | None = None
    names: list[str] = []
    """What names the pupil in the text, and is hidden from the model."""


class Checked(Record):
    steps: list[Step] = []
    process: Process = "not_checked"
    certain: bool = False
    """Whether an exact check, and not only a model, found a step false."""
    unreadable: bool = False
    misconception: str | None = None
    hint: str | None = None
    samples: list[Sample] = []
    error: str | None = None


def _pattern(names: Iterable[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![a-z\d\\])(?:{choices})(?![a-z\d])", re.IGNORECASE)


def names_in(text: str, identities: Iterable[str], problem: str) -> list[str]:
    """Those of a pupil's names and ids that stand in their own text, unless the problem uses the same word."""
    candidates = set()
    for identity in identities:
        candidates.update(_NAME_PARTS.findall(identity.partition("@")[0]))
        if len(identity) >= 3 and not identity.isdigit():
            candidates.add(identity)
    text, problem = text.lower(), problem.lower()
    return sorted(name for name in candidates if name.lower() in text and name.lower() not in problem)


def check_work(work: Work, policy: Policy) -> Inquiry[Checked]:
    steps = exact_steps(work.text, work.problem.text, work.decimal_mark)
    certain = first_wrong(steps) is not None
    exactly = Checked(steps=steps, process="invalid" if certain else "not_checked", certain=certain)
    if not policy.audit or not work.problem.text or not steps:
        return exactly

    texts = [work.answer, *(step.text for step in steps)]
    answer, *shown = [_pattern(work.names).sub("[pupil]", text) for text in texts] if work.names else texts
    ask = Ask(role="work_auditor", problem=work.problem, about=digest(shown, answer), steps=shown, answer=answer)
    samples: list[Sample] = []
    try:
        audit = yield from ask_until_readable(ask, lambda text: read_work_audit(text, shown), samples)
    except UnobtainableError as error:
        return exactly.model_copy(update={"samples": samples, "error": str(error)})
    if audit is None:
        return exactly.model_copy(update={"samples": samples, "unreadable": True})

    if audit.first_wrong_step is not None:
        steps = with_opinions(steps, {audit.first_wrong_step: (False, audit.why)})
    wrong = first_wrong(steps)
    # What the model says about a later step would mislead about the first.
    explained = wrong is not None and wrong.step == audit.first_wrong_step
    return Checked(
        steps=steps,
        process="invalid" if wrong else audit.process,
        certain=certain,
        misconception=audit.misconception if explained else None,
        hint=audit.hint if explained else None,
        samples=samples,
    )
