"""One row's grade, from the mark of its answer and the check of its work."""

import re

from secondmark.answers import Reference
from secondmark.judging.class_answers import NO_ANSWER, Mark
from secondmark.judging.marking import Marking
from secondmark.judging.scoring import add_score
from secondmark.judging.steps import first_wrong
from secondmark.judging.work import Checked
from secondmark.records.digests import digest
from secondmark.records.evidence import Step
from secondmark.records.published import Grade
from secondmark.records.question import Question
from secondmark.records.results import Judgement
from secondmark.records.rows import Doubt

_ONLY_WORK = Mark("needs_review", "unverifiable", "There is no final answer.")
_NUMBERS = re.compile(r"\d+(?:[./]\d+)?")
_CHINESE = re.compile(r"[\u3400-\u9fff]")


def ungraded(error: str | None, out_of: float | None = None) -> Judgement:
    return Judgement("error", out_of=out_of, reason="Not graded, because of an error.", error=error)


def grade_row(
    question: Question, marking: Marking, position: int | None, checked: Checked | None, doubt: Doubt | None
) -> Judgement:
    """`position` is the answer's in the marking, or None for a blank."""
    mark = NO_ANSWER if position is None else marking.marks[position]
    unanswered = mark.grade == "blank"
    mark = _ONLY_WORK if unanswered and checked is not None else mark
    row = Judgement(
        mark.grade,
        reference=marking.reference,
        verdict=mark.verdict,
        evidence=marking.evidence,
        process="not_provided",
        reason=mark.reason,
        answer_group=mark.group or None,
        look_at="key" if mark.doubts_key else None,
    )
    parts = mark.parts
    if mark.grade == "error":
        row.error = mark.reason
    elif mark.decision is not None:
        parts = _as_ruled(parts, mark.decision)
        row.grade = "incorrect" if set(parts) - {"correct"} else mark.decision
        what = "this answer" if set(parts) <= {mark.decision} else "what was in doubt"
        row.reason, row.look_at = f"A teacher marked {what} {mark.decision}.", None
    elif doubt is not None and _arises(doubt, mark.grade, marking):
        row.grade, row.reason, row.look_at = "needs_review", doubt.reason, "key" if doubt.about_key else "answer"
        parts = ()
    if checked is not None and checked.notes and row.grade == "correct":
        checked = checked.forgiven()
        row.reason = " ".join(
            [row.reason, *(f"In step {step}, {note}." for step, note in sorted(checked.notes.items()))]
        )
    if checked is not None and (wrong := _judge_work(row, checked, marking, unanswered)):
        row.first_wrong_step, row.misconception = wrong.step, checked.misconception
        row.hint = _safe_hint(checked.hint, wrong, marking.reference, question.problem.text)
    row.needs_review = row.grade in ("needs_review", "error")
    if row.grade == "needs_review":
        row.look_at = row.look_at or "answer"
    add_score(row, question, marking.labels, parts)
    return row


def _arises(doubt: Doubt, grade: Grade, marking: Marking) -> bool:
    return doubt.only_if in (None, grade) and not (doubt.about_key and marking.ruling.key)


def _as_ruled(parts: tuple[Grade, ...], decision: Grade) -> tuple[Grade, ...]:
    """A teacher decides the parts that were in doubt. With none in doubt, a decision that overturns ours binds all."""
    if "needs_review" in parts:
        return tuple(decision if part == "needs_review" else part for part in parts)
    return (decision,) * len(parts) if decision == "correct" or set(parts) == {"correct"} else parts


def _judge_work(row: Judgement, checked: Checked, marking: Marking, unanswered: bool) -> Step | None:
    """Let the work bear on the answer's grade, and return the wrong step to show."""
    row.process, row.steps, wrong = checked.process, checked.steps, first_wrong(checked.steps)
    if checked.error is not None:
        row.grade, row.error, row.reason = "error", checked.error, "Not graded, because the audit of the work failed."
    elif (unanswered or row.grade == "correct") and (concern := _concern(checked, wrong, unanswered)):
        row.reason = f"{row.reason} {concern}"
        # A teacher settles this piece of work alone, not everyone who gave the same answer.
        piece = f"{row.answer_group or ''} (work {digest([step.text for step in checked.steps])[:6]})".lstrip()
        if checked.certain and row.grade == "correct":
            row.grade = "process_error"
        elif (ruled := marking.ruling.works.get(piece)) is None:
            row.grade, row.answer_group, row.look_at = "needs_review", piece, "work"
        else:
            row.grade = "process_error" if ruled == "incorrect" and row.grade == "correct" else ruled
            row.reason = f"A teacher marked this work {ruled}."
            if ruled == "correct":
                row.process, wrong = "valid", None
    elif wrong is not None:
        row.reason = f"{row.reason} {_fault(wrong)}"
    elif row.grade == "incorrect" and row.process == "valid":
        # The auditor is not told the reference, and has evidently missed the slip.
        row.process, row.reason = "not_checked", f"{row.reason} The audit found no wrong step."
    return wrong


def _fault(step: Step) -> str:
    if step.checked_by == "exact":
        return f"In step {step.step}, {step.reason}."
    return f"A model faults step {step.step}, “{step.text}”: {step.reason}"


def _concern(checked: Checked, wrong: Step | None, unanswered: bool) -> str | None:
    """What keeps this work from passing, if anything does."""
    if wrong is not None:
        return _fault(wrong)
    if checked.unreadable:
        return "No readable audit of the work was obtained."
    if checked.process == "invalid":
        return "A model faults the work, without naming a step."
    return "There is written work." if unanswered else None


def _safe_hint(hint: str | None, step: Step, reference: str | None, problem: str) -> str:
    """The model's hint, unless it gives the answer away."""
    if hint and not (reference and _reveals(hint, reference, problem)):
        return hint
    if _CHINESE.search(problem):
        return f"请重新检查这一步：“{step.text}”。"
    return f"Look again at this step: “{step.text}”."


def _reveals(hint: str, reference: str, problem: str) -> bool:
    if re.search(rf"(?<![a-z\d]){re.escape(reference)}(?![a-z\d])", hint, re.IGNORECASE):
        return True
    new_numbers = set(_NUMBERS.findall(hint.replace(",", ""))) - set(_NUMBERS.findall(problem))
    judge = Reference(reference, by_value=True)
    parts = set(_NUMBERS.findall(reference.replace(",", "")))
    return any(number in parts or judge.compare(number).relation == "equal" for number in new_numbers)
