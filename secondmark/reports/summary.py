"""The totals of a run, and its closing lines for a terminal."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from secondmark.records.rows import Job
from secondmark.reports.scores import Scores

OUTCOMES: dict[Job, tuple[str, ...]] = {
    "grade": ("correct", "incorrect", "process_error", "blank", "needs_review", "error"),
    "solve": ("agree", "disagree", "unverifiable", "out_of_scope", "error"),
}
EVIDENCE = ("exact", "executed", "key", "model", "none")
_SHOWN_ERRORS = 5
# A row's text must not move the cursor or retitle the window.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Summary:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.rows = self.errors = self.review = self.calls = self.tokens = 0
        self.outcomes: Counter[str] = Counter()
        """By grade or by verdict; a row in error is "error"."""
        self.evidence: Counter[str] = Counter()
        self.scores = Scores()
        self._first_errors: list[str] = []

    def write(self, results: Iterable[dict[str, Any]]) -> None:
        outcome = "grade" if self.job == "grade" else "verdict"
        for result in results:
            self.rows += 1
            if usage := result.get("usage"):
                self.calls += usage.get("calls", 0)
                self.tokens += usage.get("prompt_tokens", 0) + usage.get("completion_tokens", 0)
            if result.get("error") or result.get("grade") == "error":
                self._add_error(result)
                continue
            self.outcomes[result[outcome]] += 1
            self.evidence[result.get("evidence", "none")] += 1
            self.review += bool(result.get("needs_review"))
            if outcome == "verdict" and result.get("key") is not None:
                self.scores.add(result)

    def _add_error(self, result: dict[str, Any]) -> None:
        self.errors += 1
        self.outcomes["error"] += 1
        if self.errors <= _SHOWN_ERRORS:
            line = _CONTROLS.sub(" ", f"id {result.get('id')}: {result.get('error') or result.get('reason')}")
            self._first_errors.append(line if len(line) <= 300 else line[:299] + "…")

    def lines(self) -> list[str]:
        if not self.rows:
            return ["There were no rows."]
        done = "Graded" if self.job == "grade" else "Solved"
        lines = [f"{done} {counted(self.rows, 'row')}: {_tally(self.outcomes, OUTCOMES[self.job])}."]
        if self.job == "solve" and self.evidence:
            lines.append(f"Evidence: {_tally(self.evidence, EVIDENCE)}.")
        if self.review:
            lines.append(f"{counted(self.review, 'row')} {'needs' if self.review == 1 else 'need'} review.")
        if self.scores.rows:
            lines += self._score_lines()
        if self.errors:
            lines.append(f"{counted(self.errors, 'row')} in error:")
            lines += (f"  {error}" for error in self._first_errors)
            if self.errors > _SHOWN_ERRORS:
                lines.append(f"  and {self.errors - _SHOWN_ERRORS:,} more, each with its `error` in the results.")
        return lines

    def _score_lines(self) -> list[str]:
        scores = self.scores
        lines = [
            f"Accuracy: {scores.accuracy} on {counted(scores.rows, 'row')} with a key, "
            f"at {scores.calls / scores.rows:,.2f} calls and {scores.tokens / scores.rows:,.0f} tokens a row. "
            "Intervals are 95%."
        ]
        if curve := scores.curve():
            lines.append(f"  {'k (calls)':>9}  {'tokens':>9}  {'pass@k':<27}majority@k")
            lines += (f"  {p.k:>9,}  {p.tokens:>9,.0f}  {p.pass_at_k!s:<27}{p.majority_at_k}" for p in curve)
            lines.append(scores.replies_line())
        return lines + scores.caveats()


def _tally(counts: Counter[str], order: tuple[str, ...]) -> str:
    return ", ".join(f"{counts[name]:,} {name}" for name in order if counts[name])
