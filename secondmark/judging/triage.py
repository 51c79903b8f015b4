"""Decide by local rules, in English and Chinese, how much work a problem deserves."""

from dataclasses import dataclass
from typing import Literal

from secondmark.records import Problem

METHODS = ("direct", "equation", "backwards", "diagram", "estimate")


@dataclass(frozen=True, slots=True)
class Triage:
    kind: Literal["trivial", "standard", "hard"]
    missing: str | None = None
    """In words, the figure, table or earlier part that the problem cites and does not include."""
    answer: str | None = None
    """A trivial problem's exact answer."""
    solution: str | None = None


def triage(problem: Problem) -> Triage:
    return Triage("standard")
