"""One row's grade, from the mark of its answer and the check of its work."""

import re
from typing import Any

from secondmark.answers import Reference
from secondmark.judging.marking import Marking, work_name
from secondmark.judging.steps import first_wrong
from secondmark.judging.work import Checked
from secondmark.records.evidence import Process, Step
from secondmark.records.results import Grade
from secondmark.records.rows import DOUBTED_KEY

_NUMBERS = re.compile(r"\d+(?:[./]\d+)?")
_CHINESE = re.compile(r"[\u3400-\u9fff]")


def grade_row(
    marking: Marking, position: int | None, checked: Checked | None, doubt: str | None, problem: str
) -> dict[str, Any]:
    """The judged fields of a grading result. `position` is the answer's in the marking, or None for a blank."""
    grade: Grade
    if position is not None:
        grade, verdict, reason, name, decision = marking.marks[position]
    elif checked is None:
        grade, verdict, reason, name, decision = "blank", "unverifiable", "No answer was given.", "", None
    else:
        grade, verdict, reason, name, decision = "needs_review", "unverifiable", "There is no final answer.", "", None
    error = reason if grade == "error" else None
    # A corrected key answers the doubt about the old one.
    if doubt is not None and error is None and not (marking.ruling.key and doubt.startswith(DOUBTED_KEY)):
        grade, reason = "needs_review", doubt
    if decision is not None and error is None:
        grade, reason = decision, f"A teacher marked this answer {decision}."

    process: Process = "not_provided"
    wrong = None
    if checked is not None:
        process, wrong = checked.process, first_wrong(checked.steps)
        if checked.error is not None:
            grade, error, reason = "error", checked.error, "Not graded, because the audit of the work failed."
        elif (position is None or grade == "correct") and (concern := _concern(checked, wrong, position is None)):
            reason = f"{reason} {concern}"
            if checked.certain and grade == "correct":
                grade = "process_error"
            else:
                # A teacher settles this piece of work alone, not everyone who gave the same answer.
                piece = work_name(name, [step.text for step in checked.steps])
                if (ruled := marking.ruling.answers.get(piece)) is None:
                    grade, name = "needs_review", piece
                else:
                    grade = "process_error" if ruled == "incorrect" and grade == "correct" else ruled
                    reason = f"A teacher marked this work {ruled}."
                    process, wrong = ("valid", None) if ruled == "correct" else (process, wrong)
        elif wrong is not None:
            reason = f"{reason} {_fault(wrong)}"
        elif grade == "incorrect" and process == "valid":
            # The auditor is not told the reference, and has evidently missed the slip.
            process, reason = "not_checked", f"{reason} The audit found no wrong step."

    result: dict[str, Any] = {
        "grade": grade,
        "reference": marking.reference,
        "verdict": verdict,
        "evidence": marking.evidence,
        "process": process,
        "needs_review": grade in ("needs_review", "error"),
        "reason": reason,
        "error": error,
        "answer_group": name or None,
        "first_wrong_step": None,
        "misconception": None,
        "hint": None,
    }
    if checked is not None:
        result["steps"] = [dict(step) for step in checked.steps]
        if wrong is not None:
            result["first_wrong_step"] = wrong.step
            result["misconception"] = checked.misconception
            result["hint"] = _safe_hint(checked.hint, wrong, marking.reference, problem)
    return result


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
    judge = Reference(reference)
    parts = set(_NUMBERS.findall(reference.replace(",", "")))
    return any(number in parts or judge.compare(number).relation == "equal" for number in new_numbers)
