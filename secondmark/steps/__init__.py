"""Exact checks of written work, which accuse a step only when it is surely wrong."""

import logging
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass

from secondmark.steps.chains import Finding
from secondmark.steps.work import findings_in

__all__ = ["MAX_SECONDS", "MAX_STEP_LENGTH", "MAX_WORK_LENGTH", "StepCheck", "check_steps"]

MAX_STEP_LENGTH = 4000
"""The longest step that is checked, in characters. A longer problem is read only this far."""

MAX_WORK_LENGTH = 20_000
"""Steps are checked until their lengths add up to this."""

MAX_SECONDS = 0.5
"""The CPU time after which no further line is checked. Ordinary work takes a thousandth of it."""

_DECIMAL_COMMA = re.compile(r"(?<![\d,(\[{.])(?:\d+,(?:\d\d?|\d{4,})|0,\d+)(?![\d)\]}]|[,.]\d)")
_EITHER_MARK = re.compile(r"\d,\d|\d\.\d{3}(?!\d)")


@dataclass(frozen=True, slots=True)
class StepCheck:
    step: int
    """From 1."""

    valid: bool | None
    """True: something was checked, and all of it holds. False: it is surely wrong. None: nothing could be checked."""

    reason: str


def check_steps(
    steps: Sequence[str], problem: str | None = None, *, decimal_mark: str | None = None
) -> list[StepCheck]:
    """One check for each step. `decimal_mark` is "." or ","; without it, a step is wrong only if it is so with both."""
    readable, unread = [], {}
    room = MAX_WORK_LENGTH
    for step, text in enumerate(steps, 1):
        if len(text) > MAX_STEP_LENGTH:
            unread[step] = f"not checked: it is longer than {MAX_STEP_LENGTH:,} characters"
        elif (room := room - len(text) - 1) < 0:
            unread[step] = f"not checked: the work is longer than {MAX_WORK_LENGTH:,} characters"
        if room >= 0:
            readable.append("unread" if step in unread else text)
    problem = (problem or "")[:MAX_STEP_LENGTH]
    try:
        found = _by_step(readable, problem, "," if decimal_mark == "," else ".")
        if decimal_mark is None:
            _weigh_decimal_commas(found, readable, problem)
    except Exception:
        # A fault of ours must cost neither a batch nor a pupil's mark.
        logging.getLogger(__name__).exception("The exact step checks failed")
        return [StepCheck(step, None, "not checked: the checker failed") for step in range(1, len(steps) + 1)]
    return [
        StepCheck(step, found[step].valid, found[step].reason)
        if step in found
        else StepCheck(step, None, unread.get(step, "nothing in it can be checked exactly"))
        for step in range(1, len(steps) + 1)
    ]


def _by_step(steps: list[str], problem: str, decimal_mark: str) -> dict[int, Finding]:
    """Each step's first false finding, or else its first true one."""
    found: dict[int, Finding] = {}
    for finding in findings_in(steps, problem, decimal_mark, time.thread_time() + MAX_SECONDS):
        if finding.step not in found or found[finding.step].valid > finding.valid:
            found[finding.step] = finding
    return found


def _weigh_decimal_commas(found: dict[int, Finding], steps: list[str], problem: str) -> None:
    """Reads the work again with decimal commas, where that could clear a step or is the only way to read one."""
    likely = {step for step, text in enumerate(steps, 1) if "," in text and _DECIMAL_COMMA.search(text)}
    accused = {step for step, finding in found.items() if not finding.valid}
    if not likely and not (accused and _EITHER_MARK.search(" ".join([problem, *steps]))):
        return
    for step, finding in _by_step(steps, problem, ",").items():
        # With two equals signs on a line, the comma in `3+4=7,7+1=8` may part two statements.
        is_plain = step in likely and sum(map(steps[step - 1].count, "=＝")) == 1
        if (step in accused and finding.valid) or (step not in found and (finding.valid or is_plain)):
            found[step] = finding
