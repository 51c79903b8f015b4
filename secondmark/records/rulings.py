"""What a teacher decided."""

from typing import Literal

from secondmark.records.base import Record


class Ruling(Record):
    """A teacher's decision about one problem, from a filled-in review list."""

    key: str | None = None
    """The corrected or confirmed key. It is final: the class cannot challenge it."""
    answers: dict[str, Literal["correct", "incorrect"]] = {}
    """By `answer_group`; a decision covers every equivalent answer."""
